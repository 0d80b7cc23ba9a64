package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rehearse"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Without --verbose, these keep a usual pull request to one screen.
const (
	mostCards   = 8
	mostItems   = 2
	mostConfigs = 4
)

func (r rehearsal) digest(inFull bool) digest {
	o := r.outcome
	changes := changeCards(o.Changes, inFull)
	verdict := fmt.Sprintf("%s: %s, %d fixed, %d existing, %s; %s, %s", r.exitWord(), plural(len(o.Regressions), "regression"),
		len(o.Fixed), len(o.Existing), plural(len(changes), "manifest change"), plural(len(o.Base.Series), "config"), plural(o.Runs, "installer run"))
	d := digest{Report: r.Report, verdict: verdict, notes: r.notes(inFull)}
	decided := slices.Concat(o.Regressions, o.Fixed)
	d.parts = []part{
		{heading: "regressions", cards: entryCards(o.Regressions, inFull)},
		{heading: "fixed", cards: entryCards(o.Fixed, inFull)},
		asidePart("inconclusive: seen on one side only, which does not settle it", o.Inconclusive, decided, inFull),
		asidePart("existing: the base has these too", o.Existing, decided, inFull),
		{heading: "manifest changes", cards: changes},
	}
	if !inFull {
		for i, part := range d.parts {
			d.parts[i] = part.cutShort(mostCards)
		}
	}
	return d
}

// asidePart only names the rules, unless it is in full. One that was decided elsewhere gets its configs, lest the report seem to contradict itself.
func asidePart(heading string, entries, decided []*rehearse.Entry, inFull bool) part {
	if inFull || len(entries) == 0 {
		return part{heading: heading, cards: entryCards(entries, true)}
	}
	var rules []string
	for _, group := range groupBy(entries, func(e *rehearse.Entry) string { return e.Rule }) {
		rule := group[0].Rule
		if slices.ContainsFunc(decided, func(e *rehearse.Entry) bool { return e.Rule == rule }) {
			var configs []string
			for _, e := range group {
				configs = append(configs, e.Series...)
			}
			rule += " (in " + abridge(slices.Compact(slices.Sorted(slices.Values(configs))), " ", mostEntries) + ")"
		}
		rules = append(rules, rule)
	}
	var p page
	p.paragraph(0, strings.Join(rules, ", "))
	return part{heading: heading, lines: p.lines()}
}

// entryCards makes a card of each rule and severity. Unless they are in full, a command is given once.
func entryCards(entries []*rehearse.Entry, inFull bool) (cards []card) {
	given := map[string]bool{"": true}
	for _, group := range groupBy(entries, func(e *rehearse.Entry) string { return e.Severity.String() + e.Rule }) {
		c := card{severity: group[0].Severity, title: group[0].Rule, remark: " in " + configsOf(group, inFull)}
		for i, e := range group {
			if i == mostItems && !inFull {
				c.items = append(c.items, item{sentence: fmt.Sprintf("and %d more", len(group)-i)})
				break
			}
			shown := entryItem(e, inFull)
			if !given[e.Reproduce] {
				shown.details = append(shown.details, "to reproduce: "+e.Reproduce)
				given[e.Reproduce] = !inFull
			}
			c.items = append(c.items, shown)
		}
		cards = append(cards, c)
	}
	return cards
}

func configsOf(entries []*rehearse.Entry, inFull bool) string {
	var labels []string
	for _, e := range entries {
		labels = append(labels, e.Series...)
	}
	return nameConfigs(labels, inFull)
}

func nameConfigs(labels []string, inFull bool) string {
	labels = slices.Compact(slices.Sorted(slices.Values(labels)))
	if inFull {
		return strings.Join(labels, ", ")
	}
	return abridge(labels, ", ", mostConfigs)
}

func entryItem(e *rehearse.Entry, inFull bool) item {
	sentence := fmt.Sprintf("%s (%d of %d rounds before, %d of %d now)", e.Message, e.Before.Failed, e.Before.Samples, e.After.Failed, e.After.Samples)
	shown := item{sentence: sentence}
	if !inFull {
		return shown
	}
	if len(e.Subjects) > 1 {
		shown.details = append(shown.details, "it strikes "+strings.Join(e.Subjects, ", "))
	}
	if e.Example.File != "" {
		shown.details = append(shown.details, e.Example.Place())
	}
	for _, related := range e.Example.Related[:min(len(e.Example.Related), mostRelated)] {
		shown.details = append(shown.details, strings.TrimSpace(related.Place()+"  "+related.Message))
	}
	for _, variant := range e.Example.Variants[:min(len(e.Example.Variants), mostRelated)] {
		shown.details = append(shown.details, fmt.Sprintf("%.200s (%d)", variant.Value, len(variant.Generations)))
	}
	return shown
}

func (r rehearsal) notes(inFull bool) (notes []string) {
	o := r.outcome
	if len(o.NewSeries) > 0 {
		notes = append(notes, "new, and checked alone, since only the new installer accepts them: "+nameConfigs(o.NewSeries, inFull))
	}
	if len(o.Ungenerated) > 0 {
		notes = append(notes, "not checked, since the new installer made nothing of them: "+nameConfigs(o.Ungenerated, inFull))
	}
	notes = append(notes, r.unjudged(inFull)...)
	if o.CouldMiss > 0 {
		notes = append(notes, fmt.Sprintf("a new fault that strikes under %s%% of one config's runs could have been missed; -n adds rounds", percent(o.CouldMiss)))
	}
	if len(o.Base.Series) == 0 {
		return notes
	}
	base := o.Base.Series[0]
	run := *seriesIn(r.Result, base.ID).Run
	notes = append(notes, "base: "+installerOf(base.Run), "new:  "+installerOf(&run))
	run.Notes, run.UnknownCalls = nil, nil
	if inFull {
		return slices.Concat(notes, conditionsOf(&run), r.sharedRemarks())
	}
	if run.Offline {
		notes = append(notes, fmt.Sprintf("offline, with --seed %d; --verbose gives every finding in full", *run.Seed))
	}
	return notes
}

// unjudged has, unless it is in full, only the skips that the base did not need.
func (r rehearsal) unjudged(inFull bool) []string {
	result := *r.Result
	if !inFull {
		result.WithoutSchema, result.Rules = nil, slices.Clone(result.Rules)
		for i, before := range r.outcome.Base.Rules {
			result.Rules[i].Skips = slices.DeleteFunc(slices.Clone(result.Rules[i].Skips), func(skip checker.Skip) bool {
				return slices.ContainsFunc(before.Skips, func(old checker.Skip) bool { return old.Reason == skip.Reason })
			})
		}
	}
	p := textPage{verbose: inFull}
	p.unjudged(&result)
	p.settings(r.Settings)
	return p.lines()
}
