package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// Workers is the rule unstable-workers.
var Workers = lint.Rule{
	ID:       "unstable-workers",
	Severity: lint.Warning,
	Summary:  "the workers' zones, or another of their settings, differ between installer runs with the same install-config",
	Why:      "Two clusters installed from one install-config get different workers, which makes capacity and cost hard to plan.",
	Fix: "In pkg/asset/machines/worker.go of the installer, look for a Go map or a cloud API response that is used without " +
		"sorting. As a workaround, set the value in the install-config's compute pool.",
	Notes:       masking + " It does not matter which file a MachineSet is written to.",
	Auxiliary:   true,
	CheckSeries: checkWorkers,
}

func checkWorkers(p *lint.Pass, series *diff.Series) {
	for _, v := range variationsOf(p, series) {
		if v.Workers && !v.OrderOnly {
			p.Report(findingOf(v))
		}
	}
}
