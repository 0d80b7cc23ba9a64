// Package compared has what the rules do with a [cluster.Comparison].
package compared

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/drift"
)

// Differences records how much was compared, and gives what differs.
func Differences(p *lint.Pass, comparison drift.Comparison) []drift.Difference {
	for _, reason := range comparison.Unknown {
		p.Skip(reason)
	}
	if comparison.Compared > 0 {
		p.Checked()
	}
	return comparison.Differences
}

// Says words one side, to follow "the Machine".
func Says(s drift.Side) string {
	switch {
	case s.Omitted && s.String() != "":
		return fmt.Sprintf("omits it, meaning %q", s.String())
	case s.String() == "" && !s.Omitted && s.Node.IsScalar() && s.Node.IsEmpty():
		return "has an empty text"
	case s.Omitted || s.String() == "" && !s.Several:
		return "omits it"
	case s.String() == "":
		return "lacks what the other has"
	case s.Several:
		return fmt.Sprintf("has %q", s.String())
	}
	return fmt.Sprintf("says %q", s.String())
}
