package rehearse

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// groupChanges returns the changes that share a card: those of fields that change alike, and those of one field in different configs.
// It leaves out what started or stopped varying, which a finding reports.
func groupChanges(all []Change) [][]Change {
	var changed []Change
	for _, change := range all {
		if change.Category == Changed {
			changed = append(changed, change)
		}
	}
	byField := report.GroupBy(changed, func(change Change) string { return change.Field })
	var groups [][]Change
	for _, fields := range report.GroupBy(byField, firstValuesAndConfigs) {
		groups = append(groups, slices.Concat(fields...))
	}
	slices.SortStableFunc(groups, func(a, b []Change) int { return rankOfChanges(a) - rankOfChanges(b) })
	return groups
}

// firstValuesAndConfigs returns a text that is equal for fields that change alike.
func firstValuesAndConfigs(ofField []Change) string {
	first := ofField[0]
	return fmt.Sprint(first.describeValues(math.MaxInt), first.Series)
}

// rankOfChanges is lowest for a new field that misses a layer, and then for what touches few objects:
// a new label on everything is rarely the news.
func rankOfChanges(changes []Change) int {
	objects := 0
	for _, change := range changes {
		if len(change.Misses) > 0 {
			return -1
		}
		objects += len(change.Objects)
	}
	return objects
}

// changeLimits say how much a card shows of a group of changes.
type changeLimits struct {
	// names limits the fields, and the objects.
	names       int
	values      int
	valueLength int
}

func (b viewBuilder) changeCards() []report.Card {
	limits := changeLimits{names: maxBriefItems, values: 1, valueLength: 80}
	if b.inFull {
		limits = changeLimits{names: report.MaxOnPage, values: report.MaxOnPage, valueLength: math.MaxInt}
	}
	var cards []report.Card
	for _, changes := range groupChanges(b.outcome.Changes) {
		cards = append(cards, b.changeCard(changes, limits))
	}
	return cards
}

func (b viewBuilder) changeCard(changes []Change, limits changeLimits) report.Card {
	var fields, configs, values, objects, missed []string
	for _, change := range changes {
		fields = report.AppendNew(fields, change.Field)
		configs = append(configs, change.Series...)
		values = report.AppendNew(values, change.describeValues(limits.valueLength))
		for _, object := range change.Objects {
			if object.Label != change.Field {
				objects = report.AppendNew(objects, object.Label)
			}
		}
		for _, layer := range change.Misses {
			missed = report.AppendNew(missed, layer.Title())
		}
	}
	sentence := report.Abridge(values, "; ", limits.values)
	if len(objects) > 0 {
		sentence += ", in " + report.Abridge(objects, ", ", limits.names)
	}
	items := []report.Item{{Sentence: sentence}}
	if len(missed) > 0 {
		warning := "this field was added to only some layers: no similar field was added to " + strings.Join(missed, " or ")
		items = append(items, report.Item{Sentence: warning})
	}
	return report.Card{Title: report.Abridge(fields, ", ", limits.names), Remark: " in " + b.listConfigs(configs), Items: items}
}

// describeValues returns the values before and after the change, with each side cut to maxLength.
func (c *Change) describeValues(maxLength int) string {
	text := report.Shorten(joinVariants(c.Before), maxLength) + " → " + report.Shorten(joinVariants(c.After), maxLength)
	if c.OrderOnly {
		return "order only: " + text
	}
	return text
}

func joinVariants(variants []diff.Variant) string {
	var values []string
	for _, variant := range variants {
		values = append(values, variant.Value)
	}
	return strings.Join(values, " or ")
}
