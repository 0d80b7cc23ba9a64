package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func cardsOf(groups []*ruleGroup, verbose bool) []Card {
	var cards []Card
	for _, group := range groups {
		cards = append(cards, group.card(verbose))
	}
	return cards
}

// card presents the group. A verbose one also has the statistics that add nothing to a bug that shows every time.
func (g *ruleGroup) card(verbose bool) Card {
	card := Card{Severity: g.severity, Title: g.rule.ID, Remark: g.frequency(verbose), Why: g.rule.Why}
	for _, e := range g.entries {
		card.Items = append(card.Items, g.itemOf(e))
		first := e.findings[0]
		if fix := cmp.Or(first.Fix, g.rule.Fix); fix != "" {
			card.Fixes = append(card.Fixes, fix)
		}
		for _, from := range first.FixFrom {
			card.FixCommands = AppendNew(card.FixCommands, FixCommand{
				Command:   ShellCommand("manifestlint fix", first.Generation, "--from", string(from)),
				Condition: "if " + from.Title() + " is right",
			})
		}
	}
	card.Fixes = distinct(card.Fixes)
	if len(g.configs) == 0 { // one generation's table says nothing of other configs
		card.Table = contextOf(g.entries[0].findings[0])
	}
	return card
}

// frequency says how often the group's rule failed. It is empty where there is no rate.
func (g *ruleGroup) frequency(verbose bool) string {
	if len(g.configs) > 0 {
		return " in " + Plural(len(g.configs), "config")
	}
	if g.series == nil || len(g.series.Generations) < 2 || len(g.generations) == 0 {
		return ""
	}
	if len(g.generations) == len(g.series.Generations) && !verbose {
		return fmt.Sprintf(" in %d of %[1]d generations", len(g.generations))
	}
	text := fmt.Sprintf(" in %d of %d generations", len(g.generations), len(g.series.Generations))
	for _, rate := range g.series.Rates {
		if rate.Rule == g.rule.ID && rate.Failed == len(g.generations) {
			text += fmt.Sprintf(" (95%% interval %s-%s%%)", Percent(rate.Low), Percent(rate.High))
		}
	}
	return text + ": " + baseNames(g.generations)
}

// contextOf returns a finding's table, with its generation's name in the corner. It is nil if the finding has none.
func contextOf(finding lint.Finding) Table {
	if finding.Table == nil || finding.Generation == "" {
		return finding.Table
	}
	table := slices.Clone(finding.Table)
	table[0] = slices.Clone(table[0])
	table[0][0] = filepath.Base(finding.Generation)
	return table
}

func (g *ruleGroup) itemOf(e *entry) Item {
	first := e.findings[0]
	item := Item{
		Sentence:  e.sentence(),
		Subjects:  len(e.findings),
		Locations: e.locations(),
		Related:   e.related(),
		Variants:  first.Variants,
		Snippet:   first.Snippet,
	}
	count := len(e.generations)
	if count > 0 && count < len(g.generations) {
		item.Remark = fmt.Sprintf(" (in %d: %s)", count, baseNames(e.generations))
	}
	if len(e.configs) > 0 {
		item.Configs = "in " + Abridge(e.configs, " ", 2*MaxListed)
	}
	return item
}

// sentence returns the entry's message, for all of its subjects.
func (e *entry) sentence() string {
	const maxSubjects = 6
	if len(e.findings) == 1 {
		return e.findings[0].Message
	}
	var subjects []string
	for _, finding := range e.findings {
		subjects = append(subjects, finding.Subject)
	}
	return Abridge(subjects, ", ", maxSubjects) + ": " + e.findings[0].Predicate
}

// locations returns the distinct places of the entry's subjects.
func (e *entry) locations() []manifest.Location {
	var locations []manifest.Location
	for _, finding := range e.findings {
		if finding.File != "" {
			locations = append(locations, finding.Location)
		}
	}
	return distinct(locations)
}

// related returns the distinct related places of the entry's subjects. Those with the same message are put together,
// in the order of the first subject's; any that the first subject lacks come before them.
func (e *entry) related() []lint.Related {
	var all []lint.Related
	for _, finding := range e.findings {
		all = append(all, finding.Related...)
	}
	all = distinct(all)
	if len(e.findings) == 1 {
		return all
	}
	var order []string
	for _, related := range e.findings[0].Related {
		order = append(order, related.Message)
	}
	slices.SortStableFunc(all, func(a, b lint.Related) int { return slices.Index(order, a.Message) - slices.Index(order, b.Message) })
	return all
}
