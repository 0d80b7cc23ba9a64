package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// ControlPlane is the rule unstable-control-plane.
var ControlPlane = lint.Rule{
	ID:       "unstable-control-plane",
	Severity: lint.Error,
	Summary:  "a value in the masters or the ControlPlaneMachineSet differs between installer runs with the same install-config",
	Why: "The installer generates Cluster API and Machine API manifests in separate code. A value that is not deterministic can " +
		"differ between the two, even if some runs happen to agree.",
	Fix: "In pkg/asset/machines/ of the installer, look for a Go map or a cloud API response that is used without sorting. As a " +
		"workaround, set the value in the install-config.",
	Notes: masking + " The bootstrap machine does not count as a master. If only the order of a list differs, unstable-manifest " +
		"reports it instead.",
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
