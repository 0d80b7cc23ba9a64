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

// Contrast describes a difference, given the names of its two sides:
// `Cluster API has tenancy "host", but Machine API uses the default "default"`.
func Contrast(d drift.Difference, have, want string) string {
	// "does not" needs a clause before it that says what the other side has.
	if onlyLacksItems(d.Have) {
		return fmt.Sprintf("%s %s, but %s %s", want, firstClause(d.Name, d.Want), have, secondClause(d.Have))
	}
	return fmt.Sprintf("%s %s, but %s %s", have, firstClause(d.Name, d.Have), want, secondClause(d.Want))
}

// firstClause describes one side of a difference, and names the setting.
func firstClause(setting string, side drift.Side) string {
	text := side.String()
	switch {
	case text != "" && side.Omitted:
		return fmt.Sprintf("does not set %s (default %q)", setting, text)
	case text != "":
		return fmt.Sprintf("has %s %q", setting, text)
	case isEmptyString(side):
		return fmt.Sprintf("sets %s to an empty string", setting)
	default:
		return "does not set " + setting
	}
}

// secondClause describes the other side, after the setting has been named.
func secondClause(side drift.Side) string {
	text := side.String()
	switch {
	case text != "" && side.Omitted:
		return fmt.Sprintf("uses the default %q", text)
	case text != "":
		return fmt.Sprintf("has %q", text)
	case isEmptyString(side):
		return "has an empty string"
	case onlyLacksItems(side):
		return "does not"
	default:
		return "does not set it"
	}
}

func isEmptyString(side drift.Side) bool {
	return !side.Omitted && side.Node.IsScalar() && side.Node.IsEmpty()
}

// onlyLacksItems reports whether a side is a list or a map that lacks some of the other's items, and has none of its own.
func onlyLacksItems(side drift.Side) bool {
	return side.Several && !side.Omitted && side.String() == "" && !isEmptyString(side)
}
