package stability

import "github.com/manifestlint/manifestlint/lint"

// Workers is the rule unstable-workers.
var Workers = lint.Rule{
	ID:       "unstable-workers",
	Severity: lint.Warning,
	Summary:  "the placement of the workers, or another of their values, differs between generations",
	Why: "Two clusters from one install-config then get workers in different zones, so that capacity, cost and " +
		"zonal volumes cannot be planned.",
	Fix:         "Name the compute pool's zones in the install-config.",
	Notes:       masking + " Which file a MachineSet is written to does not count.",
	Auxiliary:   true,
	CheckSeries: reportThose(func(v lint.Variation) bool { return v.Workers && !v.OrderOnly }),
}
