package knownbug

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/release"
)

const introduction = `# Known installer bugs

manifestlint has found these %d bugs, by running [the matrix](offline.md#the-matrix) and [hunt](hunt.md) against mock cloud APIs. None has been
tried on a real cloud. A finding that matches a row says so, gives the workaround, and has the row's ID as ` + "`knownBug`" + ` in JSON.
The periodic jobs have a [baseline of those in the newest installer](../scripts/prow/known-faults.yaml).

Each release was tested with one installer commit: %s. Its other patch releases may differ.
"No" includes a release that lacks the setting. **For %s, and wherever the table has "?", it is unknown.** Source paths are below ` + "`pkg/`" + `.
`

// Describe returns the page of the manual that lists the bugs.
func Describe() string {
	var commits, headings, untested []string
	for _, build := range tested {
		commits = append(commits, build.commit+" for "+build.release)
		headings = append(headings, build.release)
	}
	for _, version := range release.Supported {
		if !slices.Contains(headings, version.String()) {
			untested = append(untested, version.String())
		}
	}
	var page strings.Builder
	fmt.Fprintf(&page, introduction, len(All()), strings.Join(commits, ", "), strings.Join(untested, ", "))

	bugs := slices.Clone(All())
	slices.SortStableFunc(bugs, func(a, b *Bug) int { return strings.Compare(a.section(), b.section()) })
	for i, bug := range bugs {
		if i == 0 || bugs[i-1].section() != bug.section() {
			fmt.Fprintf(&page, "\n## %s\n\n", cmp.Or(bug.section(), "Several platforms"))
			fmt.Fprintf(&page, "| ID and rules | Bug | Workaround | %s |\n", strings.Join(headings, " | "))
			fmt.Fprintf(&page, "|%s\n", strings.Repeat("---|", 3+len(headings)))
		}
		page.WriteString(bug.tableRow(headings))
	}
	return page.String()
}

// section returns the bug's platform, or "" if it has several.
func (b *Bug) section() string {
	if len(b.Platforms) != 1 {
		return ""
	}
	return platform.Named(b.Platforms[0]).Name
}

func (b *Bug) tableRow(releases []string) string {
	summary := strings.ReplaceAll(b.Summary, "<", "&lt;")
	cells := []string{"**" + b.ID + "**: `" + strings.Join(b.Rules(), "`, `") + "`", summary + " (`" + b.Source + "`)", b.Workaround}
	for _, version := range releases {
		switch {
		case slices.Contains(strings.Fields(b.Affected), version):
			cells = append(cells, "**yes**")
		case slices.Contains(strings.Fields(b.Unaffected), version):
			cells = append(cells, "no")
		default:
			cells = append(cells, "?")
		}
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}
