package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// ControlPlane is the rule unstable-control-plane.
var ControlPlane = lint.Rule{
	ID:       "unstable-control-plane",
	Severity: lint.Error,
	Summary:  "a value in the masters or the ControlPlaneMachineSet differs between generations",
	Why: "The layers are written by separate code, so whatever is left to chance can come out differently in each. " +
		"A run in which they agree was only lucky.",
	Fix:         "Set the value in the install-config. In the installer, look for a map or an API reply that is used unsorted.",
	Notes:       masking + " The bootstrap machine is no master, and the order of a list is left to unstable-manifest.",
	Auxiliary:   true,
	CheckSeries: checkControlPlane,
}

func checkControlPlane(p *lint.Pass, series *diff.Series) {
	for _, v := range variationsOf(p, series) {
		if v.ControlPlane && !v.OrderOnly {
			p.Report(findingOf(v))
		}
	}
}
