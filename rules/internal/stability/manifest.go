package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// Manifest is the rule unstable-manifest.
var Manifest = lint.Rule{
	ID:       "unstable-manifest",
	Severity: lint.Info,
	Summary: "a value outside the masters and workers, or the order of any list, differs between installer runs with the same " +
		"install-config",
	Why: "This is usually harmless, but it makes the output harder to compare, and shows where the installer is not " +
		"deterministic.",
	Fix: "No action is needed to install. To make the output deterministic, look in the installer for a Go map or a cloud API " +
		"response that is used without sorting.",
	Notes:       masking,
	Auxiliary:   true,
	CheckSeries: checkOtherManifests,
}

func checkOtherManifests(p *lint.Pass, series *diff.Series) {
	for _, v := range variationsOf(p, series) {
		isOfMachines := v.ControlPlane || v.Workers
		if !isOfMachines || v.OrderOnly {
			finding := findingOf(v)
			finding.NeedsNoAction = true
			p.Report(finding)
		}
	}
}
