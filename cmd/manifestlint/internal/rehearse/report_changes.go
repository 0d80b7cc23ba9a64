package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/diff"
)

// A brief card shows at most this much of a change.
const (
	maxBriefValueLength = 100
	maxBriefTopicItems  = 8
	maxBriefObjectLines = 12
)

func (b viewBuilder) changeCards() []report.Card {
	var cards []report.Card
	for _, group := range groupChanges(b.outcome.listedChanges()) {
		cards = append(cards, b.changeCard(group))
	}
	return cards
}

// changeCard has an item for each pair of values.
func (b viewBuilder) changeCard(group *changeGroup) report.Card {
	var fields, missed []string
	for _, change := range group.changes {
		fields = report.AppendNew(fields, shortField(change.Field))
		for _, layer := range change.Misses {
			missed = report.AppendNew(missed, layer.Title())
		}
	}
	card := report.Card{Title: group.topic, Remark: " in " + b.listConfigs(group.configs())}
	maxItems := b.limit(maxBriefTopicItems)
	if group.topic == "" {
		card.Title = report.Abridge(fields, ", ", min(b.limit(maxBriefItems), report.MaxOnPage))
		maxItems = b.limit(maxBriefItems)
	}

	byValues := b.groupByValues(group)
	for _, alike := range report.FirstN(byValues, maxItems) {
		card.Items = append(card.Items, b.changeItem(alike, len(byValues) > 1))
	}
	if omitted := len(byValues) - maxItems; omitted > 0 {
		card.Items = append(card.Items, report.Item{Sentence: "and " + report.Plural(omitted, "more value")})
	}
	if len(missed) > 0 {
		warning := "this field was added to only some layers: no similar field was added to " + strings.Join(missed, " or ")
		card.Items = append(card.Items, report.Item{Sentence: warning})
	}
	return card
}

// groupByValues splits a group by the values before and after. Those that the most configs have come first.
func (b viewBuilder) groupByValues(group *changeGroup) []*changeGroup {
	var parts []*changeGroup
	for _, changes := range report.GroupBy(group.changes, b.describeValues) {
		parts = append(parts, &changeGroup{changes: changes})
	}
	slices.SortStableFunc(parts, compareGroups)
	return parts
}

func (b viewBuilder) changeItem(alike *changeGroup, namesConfigs bool) report.Item {
	var objects []string
	for _, change := range alike.changes {
		for _, object := range change.Objects {
			if !change.isWholeObject() {
				objects = report.AppendNew(objects, object.Label)
			}
		}
	}
	item := report.Item{Sentence: b.describeValues(alike.changes[0]), Snippet: b.firstLines(alike.changes[0].Content, maxBriefObjectLines)}
	if len(objects) > 0 {
		item.Sentence += ", in " + report.Abridge(objects, ", ", min(b.limit(maxBriefItems), report.MaxOnPage))
	}
	if namesConfigs {
		item.Remark = " (" + b.listConfigs(alike.configs()) + ")"
	}
	return item
}

// firstLines returns a text whole, or in a brief view only its start.
func (b viewBuilder) firstLines(text string, ifBrief int) string {
	lines := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n")
	omitted := len(lines) - b.limit(ifBrief)
	if omitted <= 0 {
		return text
	}
	return strings.Join(lines[:ifBrief], "") + fmt.Sprintf("... and %s; use --verbose to see them", report.Plural(omitted, "more line"))
}

// describeValues returns the values before and after a change.
func (b viewBuilder) describeValues(change Change) string {
	switch {
	case change.isWholeObject() && change.isAddition():
		return "added"
	case change.isWholeObject():
		return "removed"
	}
	length := b.limit(maxBriefValueLength)
	text := report.Shorten(joinVariants(change.Before), length) + " → " + report.Shorten(joinVariants(change.After), length)
	if change.OrderOnly {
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

// overviewSection sums up a report in which the regressions or the removals would push the changes to machines off the first screen.
func (b viewBuilder) overviewSection() report.Section {
	section := report.Section{Heading: "in short"}
	groups := groupChanges(b.outcome.listedChanges())
	regressions := b.shown(b.outcome.Regressions)
	var topicLines []string
	for _, group := range groups {
		if group.topic == "" {
			continue
		}
		brief := viewBuilder{outcome: b.outcome, source: b.source}
		for _, alike := range report.FirstN(brief.groupByValues(group), maxBriefTopicItems) {
			topicLines = append(topicLines, fmt.Sprintf("%s: %s (%s)", group.topic, brief.describeValues(alike.changes[0]), platformsOf(alike.configs())))
		}
	}
	if len(topicLines) == 0 || len(regressions) == 0 && groups[0].topic != "" {
		return section
	}
	for _, ofRule := range report.GroupBy(regressions, ruleAndSeverity) {
		section.Lines = append(section.Lines, fmt.Sprintf("%s: %s (%d)", ofRule[0].Severity, ofRule[0].Rule, len(ofRule)))
	}
	section.Lines = append(section.Lines, topicLines...)
	return section
}

// platformsOf shortens a list of configs to the first words of their names, which for the built-in ones are their platforms.
func platformsOf(labels []string) string {
	var names []string
	for _, label := range labels {
		name, _, _ := strings.Cut(label, "-")
		names = report.AppendNew(names, name)
	}
	return report.Abridge(names, ", ", maxBriefConfigs)
}
