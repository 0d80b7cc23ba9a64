package rehearse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// entryCards returns a card for each rule and severity. Only a full view has the places and values of the findings.
func (b viewBuilder) entryCards(entries []*Entry) []report.Card {
	var cards []report.Card
	for _, group := range report.GroupBy(entries, ruleAndSeverity) {
		cards = append(cards, b.entryCard(group, b.inFull))
	}
	return cards
}

// regressionCards is like entryCards, but always shows the places, and adds how to fix and reproduce the problems.
// A brief view prints each command only once.
func (b viewBuilder) regressionCards(entries []*Entry) []report.Card {
	var cards []report.Card
	printed := map[string]bool{}
	for _, group := range report.GroupBy(entries, ruleAndSeverity) {
		card := b.entryCard(group, true)
		b.addAdvice(&card, b.listed(group))
		if b.inFull {
			clear(printed)
		}
		for _, e := range report.FirstN(group, b.limit(maxBriefItems)) {
			if e.Reproduce != "" && !printed[e.Reproduce] {
				card.Items = append(card.Items, report.Item{Sentence: "to reproduce: " + e.Reproduce + b.whereToRun(e)})
				printed[e.Reproduce] = true
			}
		}
		cards = append(cards, card)
	}
	return cards
}

func (b viewBuilder) whereToRun(e *Entry) string {
	if b.outcome.hasScripts && e.Setting == "" {
		return "  # in the run's artifact directory"
	}
	return ""
}

func ruleAndSeverity(e *Entry) lint.Key {
	return lint.Key{Rule: e.Rule, Severity: e.Severity}
}

// listed returns the entries of one card that the view has room for.
func (b viewBuilder) listed(group []*Entry) []*Entry {
	// Each removal has a cause of its own, and takes one line.
	if group[0].Rule == RemovedRule {
		return report.FirstN(group, b.limit(maxBriefCards))
	}
	return report.FirstN(group, b.limit(maxBriefItems))
}

// limit returns how many items a list may have in this view.
func (b viewBuilder) limit(ifBrief int) int {
	if b.inFull {
		return math.MaxInt
	}
	return ifBrief
}

// entryCard returns the card of some entries that have the same rule and severity.
func (b viewBuilder) entryCard(group []*Entry, withPlaces bool) report.Card {
	rule := b.source.Rule(group[0].Rule)
	configs := b.listConfigs(configsOfEntries(group))
	card := report.Card{Severity: group[0].Severity, Title: rule.ID, Remark: " in " + configs, Why: rule.Why}
	listed := b.listed(group)
	for _, e := range listed {
		card.Items = append(card.Items, b.entryItem(e, withPlaces))
	}
	if omitted := len(group) - len(listed); omitted > 0 {
		card.Items = append(card.Items, report.Item{Sentence: fmt.Sprintf("and %d more", omitted)})
	}
	return card
}

func (b viewBuilder) entryItem(e *Entry, withPlaces bool) report.Item {
	rates := fmt.Sprintf(" (base: %s; new: %s)", describeCount(e.Before), describeCount(e.After))
	if len(e.Example.Variants) > 0 {
		rates = fmt.Sprintf(" (runs without the most common value: base %s; new %s)", describeCount(e.Before), describeCount(e.After))
	}
	item := report.Item{Sentence: e.Message, Remark: rates, Subjects: 1}
	if e.Setting != "" {
		item.Remark = " (with the new or changed setting " + e.Setting + ")"
	}
	if e.Rule == RemovedRule {
		item.Remark = " (in " + b.listConfigs(e.Series) + ")"
		withPlaces = b.inFull
	}
	if withPlaces {
		item.Related = e.Example.Related
		if e.Example.File != "" {
			item.Locations = []manifest.Location{e.Example.Location}
		}
	}
	if !b.inFull {
		return item
	}
	item.Variants = e.Example.Variants
	item.Snippet = e.InstallConfig
	if len(e.Subjects) > 1 {
		item.Details = []string{"affects " + strings.Join(e.Subjects, ", ")}
	}
	return item
}

// describeCount says how often one installer had a finding.
func describeCount(count Count) string {
	if count.Samples == 0 {
		return "no manifests"
	}
	return fmt.Sprintf("%d of %s", count.Failed, report.Plural(count.Samples, "run"))
}

// addAdvice adds the advice for someone who maintains the installer. The text of a summary does not show a card's
// own Fixes, so there the advice is an item.
func (b viewBuilder) addAdvice(card *report.Card, entries []*Entry) {
	rule := b.source.Rule(card.Title)
	var given []string
	for _, e := range entries {
		advice := cmp.Or(e.Example.FixInRound, rule.FixInRound, e.Example.Fix, rule.Fix)
		if advice == "" || slices.Contains(given, advice) {
			continue
		}
		given = append(given, advice)
		if b.isPage {
			card.Fixes = append(card.Fixes, advice)
		} else {
			card.Items = append(card.Items, report.Item{Sentence: "to fix:", Details: report.Wrap(advice)})
		}
	}
}
