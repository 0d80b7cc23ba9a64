package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// These limit the lists in a report.
const (
	// MaxListed is how many items of a list are enough to show what is wrong, without --verbose.
	MaxListed = 12
	// MaxRelated is the same for the related places of one subject.
	MaxRelated = 4
	// MaxOnPage is how many items of a list the HTML page shows.
	MaxOnPage = 50
	// maxValueLength is how many characters of a value from a manifest are shown, without --verbose.
	maxValueLength = 200
)

// Plural returns a count with its noun: "1 file", "2 files".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Percent returns a share as a percentage, without the sign. It adds decimals where rounding could suggest never or always.
func Percent(share float64) string {
	nearZero := share > 0 && share < 0.01
	nearOne := share > 0.99 && share < 1
	if nearZero || nearOne {
		return fmt.Sprintf("%.2f", share*100)
	}
	return fmt.Sprintf("%.0f", share*100)
}

// Abridge joins at most limit items, and counts the rest.
func Abridge(items []string, separator string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], separator), len(items)-limit)
}

// Shorten cuts text after limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit]) + "…"
}

// baseNames lists generations by the last element of their paths.
func baseNames(paths []string) string {
	const maxNames = 20
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	return Abridge(names, " ", maxNames)
}

// DescribeRelated returns a related place and its message on one line.
func DescribeRelated(related lint.Related) string {
	return strings.TrimSpace(related.Place() + "  " + related.Message)
}

// describeMissing returns the remark that follows a source line if the value is not there.
func describeMissing(source manifest.SourceLine) string {
	if source.Missing == "" {
		return ""
	}
	return "  (" + source.Missing + " is not set)"
}
