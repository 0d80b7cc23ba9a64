package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// This file decides what becomes of an entry that the run did not show.

// addOldEntry lists an entry as fixed, or carries it over to the next baseline.
func (c *comparer) addOldEntry(entry *Entry) {
	seriesID, runs := c.runsThatChecked(entry)
	if !c.isSeen[entry] && runs > 0 {
		if entry.Rate == nil || c.rulesOut(entry, runs) {
			c.Fixed = append(c.Fixed, entry.fixedItem(seriesID, runs))
			return
		}
		c.Undecided++
	}
	if !c.isSettled[entry] {
		c.Next.Entries = append(c.Next.Entries, entry)
	}
}

// rulesOut reports whether some clean runs are enough to call a random problem fixed: at its rate, it would have shown 19 times in 20.
// If another config still has the problem, the rate itself is doubted, which takes more runs.
func (c *comparer) rulesOut(entry *Entry, cleanRuns int) bool {
	for _, other := range c.old.Entries {
		elsewhere := other.family()
		elsewhere.series = entry.Series
		if c.isSeen[other] && elsewhere == entry.family() {
			return stats.Fisher(stats.Count{Hits: entry.Rate.Failed, Samples: entry.Rate.Runs}, stats.Count{Samples: cleanRuns}) < chanceOfNew
		}
	}
	const fewestRuns = 5 // a rate from ten runs is only a rough one
	return cleanRuns >= fewestRuns && float64(entry.Rate.Failed)/float64(entry.Rate.Runs) >= stats.MissableRate(cleanRuns)
}

func (e *Entry) fixedItem(seriesID string, runs int) Item {
	message := "it no longer occurs"
	if e.Rate != nil {
		message = fmt.Sprintf("it occurred in %d of %d runs, and now in 0 of %d", e.Rate.Failed, e.Rate.Runs, runs)
	}
	return Item{
		Rule: e.Rule, Severity: e.Severity, Series: seriesID, Setting: e.Setting, Subject: e.Subject, Field: e.Field,
		Message: message, Bug: cmp.Or(e.Bug, e.KnownBug), Reason: e.Reason,
	}
}

// runsThatChecked returns an entry's series in this run, and how many of its rounds would have shown the problem.
func (c *comparer) runsThatChecked(entry *Entry) (seriesID string, runs int) {
	result := c.run.Result
	isHunt := c.run.Hunt != nil
	if isHunt != (entry.Setting != "") || isHunt && !c.run.Hunt.WasTried(entry.Series, entry.Setting) {
		return "", 0
	}
	if entry.Series == "" && len(result.Series) == 0 && len(result.Errors) == 0 && wasCheckedInFull(result.Rules, entry.Rule) {
		// A commit hook checks only some of the standalone files.
		if !c.hasObject[cmp.Or(entry.Object, entry.Subject)] {
			return "", 0
		}
		return "", 1
	}
	for _, series := range result.Series {
		if c.seriesNames[series.ID] != entry.Series || c.hasErrorIn(series) {
			continue
		}
		isOfIgnition := entry.Stage == input.StageIgnition
		isOfFailure := series.Run != nil && checker.IsAboutFailure(entry.Rule)
		if isOfIgnition && len(series.IgnitionRuns) == 0 {
			return "", 0
		}
		if isHunt || isOfFailure || wasCheckedInFull(series.Rules, entry.Rule) {
			return series.ID, len(series.Generations)
		}
	}
	return "", 0
}

func hasID(rule string) func(checker.Tally) bool {
	return func(tally checker.Tally) bool { return tally.ID == rule }
}

func wasCheckedInFull(tallies []checker.Tally, rule string) bool {
	index := slices.IndexFunc(tallies, hasID(rule))
	return checker.WasChecked(tallies, rule) && tallies[index].Skipped == 0
}

// hasErrorIn reports whether some of a series could not be run or read.
func (c *comparer) hasErrorIn(series *checker.Series) bool {
	for _, problem := range c.run.Result.Errors {
		if problem.Series == series.ID || problem == checker.Interrupted {
			return true
		}
	}
	return false
}
