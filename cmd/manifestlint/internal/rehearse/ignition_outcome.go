package rehearse

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file adds the Ignition stage to an outcome, and presents it.

// An IgnitionChange is one change to a file or a unit, with all the configs that have it.
type IgnitionChange struct {
	diff.IgnitionChange
	// Diff is a unified diff, from the first of those configs. Only an offline rehearsal has it.
	Diff string `json:"diff,omitempty"`
}

// A MissingIgnition is a config for which neither installer wrote Ignition configs.
type MissingIgnition struct {
	Series string `json:"series"`
	// Reason is the new installer's failure.
	Reason string `json:"reason"`
}

// addIgnition fills in the outcome's changes and counts. It returns an error for each config that could not be compared.
func (o *Outcome) addIgnition(stage *ignitionStage) []manifest.Problem {
	var problems []manifest.Problem
	indexByIdentity := map[string]int{}
	for _, config := range stage.configs {
		runs := config.current.series.IgnitionRuns
		o.IgnitionRuns += len(config.base.series.IgnitionRuns) + len(runs)
		if len(runs) > 0 && !config.current.producedIgnition() {
			if !config.base.producedIgnition() {
				o.WithoutIgnition = append(o.WithoutIgnition, MissingIgnition{Series: config.label, Reason: runs[0].Failure})
			} else if runs[0].IsOurFailure {
				problems = append(problems, manifest.Problem{Kind: manifest.ProblemMockCloud, Series: config.label, Message: runs[0].Failure})
			}
		}
		for _, change := range config.files.Changes {
			isNoise := change.Change == diff.Modified && stage.isRandom[change.IgnitionItem] && !config.wasRepeated()
			if !isNoise {
				o.addIgnitionChange(config.label, IgnitionChange{IgnitionChange: change, Diff: change.UnifiedDiff()}, indexByIdentity)
			}
		}
	}
	return problems
}

// addIgnitionChange lists a change once, however many configs have it.
func (o *Outcome) addIgnitionChange(label string, change IgnitionChange, indexByIdentity map[string]int) {
	identity := fmt.Sprintf("%q %q %q", change.IgnitionItem, change.Change, change.Attributes)
	if change.Change == diff.Modified {
		identity += changedLines(change.Diff)
	}
	index, isSeen := indexByIdentity[identity]
	if !isSeen {
		index = len(o.IgnitionChanges)
		indexByIdentity[identity] = index
		o.IgnitionChanges = append(o.IgnitionChanges, change)
	}
	o.IgnitionChanges[index].Series = append(o.IgnitionChanges[index].Series, label)
}

// changedLines drops a diff's context and line numbers, which depend on the config.
func changedLines(unified string) string {
	var changed strings.Builder
	for line := range strings.Lines(unified) {
		if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
			changed.WriteString(line)
		}
	}
	return changed.String()
}

func (o *Outcome) dropIgnitionDiffs() {
	for i := range o.IgnitionChanges {
		o.IgnitionChanges[i].Diff = ""
	}
}

// maxBriefDiffLines keeps a rewritten script from filling a comment.
const maxBriefDiffLines = 16

// ignitionCards returns a card for each file or unit. If it changed differently in some configs, a brief card shows only one way.
func (b viewBuilder) ignitionCards() []report.Card {
	var cards []report.Card
	for _, ways := range report.GroupBy(b.outcome.IgnitionChanges, func(c IgnitionChange) diff.IgnitionItem { return c.IgnitionItem }) {
		var configs []string
		for _, change := range ways {
			configs = append(configs, change.Series...)
		}
		card := report.Card{Title: ways[0].String(), Remark: " in " + b.listConfigs(configs)}
		for i, change := range ways {
			if i > 0 && !b.inFull {
				card.Items = append(card.Items, report.Item{Sentence: "it changed differently in some of these configs; use --verbose to see how"})
				break
			}
			card.Items = append(card.Items, b.ignitionItem(change, len(ways) > 1))
		}
		cards = append(cards, card)
	}
	return cards
}

func (b viewBuilder) ignitionItem(change IgnitionChange, namesConfigs bool) report.Item {
	// Reports escape a tab, which would hide a script's indentation.
	item := report.Item{Sentence: change.Change, Snippet: strings.ReplaceAll(change.Diff, "\t", "    ")}
	if change.Attributes != "" {
		item.Sentence += ": " + change.Attributes
	}
	if change.Change == diff.Modified && change.Attributes == "" && change.Diff == "" {
		item.Sentence += "; the text is not shown, since it may hold credentials"
	}
	if namesConfigs {
		item.Remark = " in " + b.listConfigs(change.Series)
	}
	item.Snippet = b.firstLines(item.Snippet, maxBriefDiffLines)
	if change.Change == diff.Removed && !b.inFull {
		item.Snippet = ""
	}
	return item
}

// ignitionNotes say for which configs the verdict covers only the manifests.
func (b viewBuilder) ignitionNotes() []report.Note {
	missing := b.outcome.WithoutIgnition
	if len(missing) == 0 {
		return nil
	}
	var labels []string
	for _, config := range missing {
		labels = append(labels, config.Series)
	}
	text := fmt.Sprintf("neither installer created Ignition configs, so only the manifests were compared, for %s (%s)",
		b.listConfigs(labels), missing[0].Reason)
	return []report.Note{{Label: "skipped:", Text: text}}
}
