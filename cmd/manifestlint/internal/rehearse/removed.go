package rehearse

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// RemovedRule is the rule for what the new installer no longer writes.
const RemovedRule = "output-removed"

// findRemovals returns a finding for each thing that one config's output has lost. Each counts as a finding
// of every new round, so it is tested against chance like any other, and goes away if a further round has the thing.
func findRemovals(before, after *diff.Series) []lint.Finding {
	var findings []lint.Finding
	for _, group := range groupByCause(diff.FindRemovals(before, after)) {
		findings = append(findings, removalFinding(group))
	}
	// A unit usually goes together with the script that it is named after.
	removed := diff.CompareIgnition([]*diff.Series{before}, []*diff.Series{after}).Removals()
	for _, items := range report.GroupBy(removed, stemOf) {
		var names []string
		for _, item := range items {
			names = append(names, item.String())
		}
		findings = append(findings, lint.Finding{
			Stage:   input.StageIgnition,
			Subject: cmp.Or(items[0].Name, items[0].Config),
			Message: strings.Join(names, " and ") + " is no longer written, or is empty",
		})
	}
	return findings
}

func stemOf(item diff.IgnitionItem) string {
	stem, _, _ := strings.Cut(path.Base(cmp.Or(item.Name, item.Config)), ".")
	return stem
}

// groupByCause puts together the removals that are probably one change: those of one value or of one field, in whichever layers,
// and those of the fields of one inner object.
// A removed object comes first in its group, before the references to it.
func groupByCause(removals []diff.Removal) [][]diff.Removal {
	slices.SortStableFunc(removals, func(a, b diff.Removal) int { return min(len(a.Field), 1) - min(len(b.Field), 1) })
	var groups [][]diff.Removal
	for _, removal := range removals {
		if index := indexOfCause(groups, removal); index >= 0 {
			groups[index] = append(groups[index], removal)
		} else {
			groups = append(groups, []diff.Removal{removal})
		}
	}
	return groups
}

func indexOfCause(groups [][]diff.Removal, removal diff.Removal) int {
	for i, group := range groups {
		for _, other := range group {
			if haveOneCause(removal, other) {
				return i
			}
		}
	}
	return -1
}

func haveOneCause(a, b diff.Removal) bool {
	switch {
	case a.Field == "" && b.Field == "":
		// Objects go together if they are the several machines of one pool, or describe the same one.
		isAlike := a.Object.Kind == b.Object.Kind && lint.WithoutIndexOrZone(a.Object.Name) == lint.WithoutIndexOrZone(b.Object.Name)
		return isAlike || a.Object.Name == b.Object.Name && a.Object.InMachineGroup() && b.Object.InMachineGroup()
	case diff.IsDistinctive(b.Value) && (a.Value == b.Value || b.Field == "" && strings.Contains(a.Value, b.Value)):
		return true
	case a.Object == b.Object && a.Part == "" && b.Part == "" && parentOf(a.Field) == parentOf(b.Field) && parentOf(a.Field) != ".spec":
		return true
	default:
		isSameField := shortField(a.Field) == shortField(b.Field) && a.Name == b.Name
		return isSameField || strings.EqualFold(a.Name, b.Name) && a.Value == b.Value
	}
}

func parentOf(field string) string {
	path := fieldpath.Parse(field)
	return path[:max(len(path)-1, 0)].String()
}

func removalFinding(group []diff.Removal) lint.Finding {
	const longestValue = 120
	first := group[0]
	label := first.Object.Label
	field := strings.TrimPrefix(first.Field, ".")
	finding := lint.Finding{Subject: label, Location: removalLocation(first)}
	switch {
	case first.Field == "":
		finding.Message = label + " is no longer written"
		// Machine API and Cluster API have kinds of the same names, and one may have taken the other's place.
		if first.Object.InMachineGroup() {
			finding.Message = fmt.Sprintf("%s (%s) is no longer written", label, first.Object.Group)
		}
	case first.Part != "":
		finding.Message = fmt.Sprintf("%s: %s no longer has %s", label, field, report.Shorten(first.Part, longestValue))
	default:
		finding.Message = fmt.Sprintf("%s: %s is gone or empty; it was %s", label, field, report.Shorten(first.Value, longestValue))
	}

	var others []string
	for _, other := range group[1:] {
		what := strings.TrimSpace(other.Object.Label + " " + report.Shorten(other.Part, longestValue))
		if other.Object == first.Object && other.Part == "" {
			what = other.Name
		}
		others = report.AppendNew(others, what)
		finding.Related = append(finding.Related, lint.Related{Location: removalLocation(other), Message: "also gone"})
	}
	if len(others) > 0 {
		finding.Message += "; likewise " + report.Abridge(others, ", ", maxBriefItems)
	}
	return finding
}

// removalLocation returns where the base had something.
func removalLocation(removal diff.Removal) manifest.Location {
	return manifest.Location{Object: removal.Object.Identity, Field: removal.Field, Position: removal.Position}
}

// listedChanges returns the changes that a report lists as such. It leaves out the removals that it has as regressions.
func (o *Outcome) listedChanges() []Change {
	isReported := map[manifest.Identity][]string{}
	for _, e := range o.Regressions {
		if e.Rule != RemovedRule {
			continue
		}
		for _, finding := range e.findings {
			isReported[finding.Object] = append(isReported[finding.Object], fieldpath.WithoutIndexes(finding.Field))
			for _, related := range finding.Related {
				isReported[related.Object] = append(isReported[related.Object], fieldpath.WithoutIndexes(related.Field))
			}
		}
	}
	var listed []Change
	for _, change := range o.Changes {
		if !change.isRemoval() || len(change.Objects) == 0 || !slices.Contains(isReported[change.Objects[0].Identity], change.removedField()) {
			listed = append(listed, change)
		}
	}
	return listed
}

// removedField returns the field by which a finding would name what a change removes.
func (c *Change) removedField() string {
	if c.isWholeObject() {
		return ""
	}
	return strings.TrimSuffix(fieldpath.WithoutIndexes(c.Field), "[]")
}
