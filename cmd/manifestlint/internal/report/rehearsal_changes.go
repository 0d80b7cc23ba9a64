package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rehearse"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// changeCards says each change once: fields that change alike share a card, and so do the values that a
// field takes in different configs. What started or stopped varying has been said by a finding.
func changeCards(changes []rehearse.Change, inFull bool) (cards []card) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c rehearse.Change) bool { return c.Category != rehearse.Changed })
	byField := groupBy(changes, func(c rehearse.Change) string { return c.Field })
	alike := groupBy(byField, func(ofField []rehearse.Change) string {
		return fmt.Sprint(describeValues(ofField[0], true), ofField[0].Series)
	})
	// What misses a layer comes first, and then what touches few objects: a new label on everything is rarely the news.
	rank := func(group [][]rehearse.Change) (objects int) {
		for _, change := range slices.Concat(group...) {
			if len(change.Misses) > 0 {
				return -1
			}
			objects += len(change.Objects)
		}
		return objects
	}
	slices.SortStableFunc(alike, func(a, b [][]rehearse.Change) int { return rank(a) - rank(b) })
	for _, group := range alike {
		cards = append(cards, changeCard(group, inFull))
	}
	return cards
}

func changeCard(byField [][]rehearse.Change, inFull bool) card {
	var fields, configs, objects, values, missed []string
	for _, change := range slices.Concat(byField...) {
		fields, configs = appendNew(fields, change.Field), append(configs, change.Series...)
		values = appendNew(values, describeValues(change, inFull))
		for _, object := range change.Objects {
			if object.Label != change.Field {
				objects = appendNew(objects, object.Label)
			}
		}
		for _, layer := range change.Misses {
			missed = appendNew(missed, layer.Title())
		}
	}
	most, mostValues := mostItems, 1
	if inFull {
		most, mostValues = mostHTML, mostHTML
	}
	shown := item{sentence: abridge(values, "; ", mostValues)}
	if len(objects) > 0 {
		shown.sentence += ", in " + abridge(objects, ", ", most)
	}
	c := card{title: abridge(fields, ", ", most), remark: " in " + nameConfigs(configs, inFull), items: []item{shown}}
	if len(missed) > 0 {
		c.items = append(c.items, item{sentence: "this new field reaches only some layers: nothing like it is new in " + strings.Join(missed, " or ")})
	}
	return c
}

func describeValues(change rehearse.Change, inFull bool) string {
	side := func(variants []diff.Variant) string {
		var values []string
		for _, variant := range variants {
			values = append(values, variant.Value)
		}
		if inFull {
			return strings.Join(values, " or ")
		}
		return shorten(strings.Join(values, " or "), 80)
	}
	text := side(change.Before) + " → " + side(change.After)
	if change.OrderOnly {
		return "order only: " + text
	}
	return text
}
