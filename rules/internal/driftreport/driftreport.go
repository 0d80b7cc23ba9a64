// Package driftreport helps rules to report the comparisons of package drift.
package driftreport

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/drift"
)

// Differences returns what differs in a comparison, and records in the pass what was compared and what was skipped.
func Differences(p *lint.Pass, comparison drift.Comparison) []drift.Difference {
	for _, reason := range comparison.Unknown {
		p.Skip(reason)
	}
	if comparison.Compared > 0 {
		p.Checked()
	}
	return comparison.Differences
}

// Describe returns the words for one side of a difference. They follow a subject such as "the Machine".
func Describe(side drift.Side) string {
	text := side.String()
	switch {
	case side.Omitted && text != "":
		return fmt.Sprintf("omits it, meaning %q", text)
	case side.Omitted:
		return "omits it"
	case text != "" && side.Several:
		return fmt.Sprintf("has %q", text)
	case text != "":
		return fmt.Sprintf("says %q", text)
	case side.Node.IsScalar() && side.Node.IsEmpty():
		return "has an empty text"
	case side.Several:
		return "lacks what the other has"
	default:
		return "omits it"
	}
}
