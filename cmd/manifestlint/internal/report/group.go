package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
)

// A block is the findings of one rule at one severity, in one series.
type block struct {
	rule        lint.Rule
	severity    lint.Severity
	series      *lint.Series // nil for loose input
	generations []string
	entries     []*entry
}

// An entry is one fault, however many generations and subjects show it.
type entry struct {
	lint.Finding // the first
	subjects     []string
	generations  []string
}

// blocks groups a series' findings so that each thing is said once, the gravest first.
func (r *Report) blocks(series *lint.Series) []*block {
	id := ""
	if series != nil {
		id = series.ID
	}
	type blockKey struct {
		rule     string
		severity lint.Severity
	}
	type entryKey struct {
		blockKey
		subject, field string
		repeat         int
	}
	var blocks []*block
	blockOf, entryOf := map[blockKey]*block{}, map[entryKey]*entry{}
	repeats, generation := map[entryKey]int{}, ""
	for _, finding := range r.findingsOf(id) {
		if finding.Generation != generation {
			repeats, generation = map[entryKey]int{}, finding.Generation
		}
		key := entryKey{blockKey{finding.Rule, finding.Severity}, finding.Subject, finding.Field, 0}
		// Within one generation, no finding may hide another.
		key.repeat, repeats[key] = repeats[key], repeats[key]+1
		b := blockOf[key.blockKey]
		if b == nil {
			b = &block{rule: r.Rules[r.ruleIndex(finding.Rule)], severity: finding.Severity, series: series}
			blockOf[key.blockKey], blocks = b, append(blocks, b)
		}
		e := entryOf[key]
		if e == nil {
			e = &entry{Finding: finding, subjects: []string{finding.Subject}}
			entryOf[key], b.entries = e, append(b.entries, e)
		}
		if generation != "" && !slices.Contains(series.Copies, generation) {
			e.generations = append(e.generations, generation)
			if last := len(b.generations) - 1; last < 0 || b.generations[last] != generation {
				b.generations = append(b.generations, generation)
			}
		}
	}
	for _, b := range blocks {
		b.mergeSubjects()
	}
	slices.SortStableFunc(blocks, func(a, b *block) int { return int(b.severity - a.severity) })
	return blocks
}

// mergeSubjects joins the entries that say the same of different subjects.
func (b *block) mergeSubjects() {
	first := map[string]*entry{}
	b.entries = slices.DeleteFunc(b.entries, func(e *entry) bool {
		predicate, found := strings.CutPrefix(e.Message, e.Subject+": ")
		key := predicate + "\x00" + strings.Join(e.generations, "\x00")
		if twin := first[key]; found && twin != nil && twin.Subject != e.Subject {
			twin.subjects = append(twin.subjects, e.Subject)
			return true
		}
		first[key] = e
		return false
	})
}

// sentence is the entry's message, for all of its subjects.
func (e *entry) sentence() string {
	if len(e.subjects) == 1 {
		return e.Message
	}
	return abridge(e.subjects, ", ", 6) + strings.TrimPrefix(e.Message, e.Subject)
}

// share says which of the block's generations show the entry, unless all do.
func (e *entry) share(b *block) string {
	if n := len(e.generations); n > 0 && n < len(b.generations) {
		return fmt.Sprintf(" (in %d: %s)", n, shortNames(e.generations))
	}
	return ""
}

// frequency says how often the block's rule failed, or is empty where there is no rate.
func (b *block) frequency() string {
	if b.series == nil || len(b.series.Generations) < 2 || len(b.generations) == 0 {
		return ""
	}
	text := fmt.Sprintf(" in %d of %d generations", len(b.generations), len(b.series.Generations))
	for _, rate := range b.series.Rates {
		if rate.Rule == b.rule.ID && rate.Failed == len(b.generations) {
			text += fmt.Sprintf(" (95%% interval %s-%s%%)", percent(rate.Low), percent(rate.High))
		}
	}
	return text + ": " + shortNames(b.generations)
}

func shortNames(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	return abridge(names, " ", 20)
}

func abridge(items []string, separator string, most int) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}
