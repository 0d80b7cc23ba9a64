package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// Manifest is the rule unstable-manifest.
var Manifest = lint.Rule{
	ID:       "unstable-manifest",
	Severity: lint.Info,
	Summary:  "any other value, or only the order of a list, differs between generations",
	Why: "This is mostly harmless, but it makes the output harder to review, and shows where the installer leaves things to " +
		"chance.",
	Fix:         "Nothing is needed to install. In the installer, look for a map or an API reply that is used unsorted.",
	Notes:       masking,
	Auxiliary:   true,
	CheckSeries: checkOtherManifests,
}

func checkOtherManifests(p *lint.Pass, series *diff.Series) {
	for _, v := range variationsOf(p, series) {
		isOfMachines := v.ControlPlane || v.Workers
		if !isOfMachines || v.OrderOnly {
			p.Report(findingOf(v))
		}
	}
}
