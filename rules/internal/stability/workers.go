package stability

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// Workers is the rule unstable-workers.
var Workers = lint.Rule{
	ID:       "unstable-workers",
	Severity: lint.Warning,
	Summary:  "the placement of the workers, or another of their values, differs between generations",
	Why:      "Two clusters from one install-config then get different workers, so that capacity and cost cannot be planned.",
	Fix: "Set the value in the install-config's compute pool. In the installer, look for a map or an API reply that is used " +
		"unsorted.",
	Notes:       masking + " Which file a MachineSet is written to does not count.",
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
