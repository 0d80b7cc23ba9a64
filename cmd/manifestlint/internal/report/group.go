package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A block is the findings of one rule at one severity, in one series.
type block struct {
	rule        lint.Rule
	severity    lint.Severity
	series      *checker.Series // nil for loose input, and for a block of all series
	generations []string
	configs     []string // of a block of all series
	entries     []*entry
}

// An entry is one fault, however many generations and subjects show it.
type entry struct {
	lint.Finding // the first
	subjects     []string
	generations  []string
	configs      []string
	// twins are the findings of the other subjects.
	twins []lint.Finding
}

type blockKey struct {
	rule     string
	severity lint.Severity
}

type entryKey struct {
	blockKey
	subject, field string
	// repeat keeps apart the findings of one generation that are otherwise alike, so that none hides another.
	repeat int
}

// blocks groups a series' findings so that each thing is said once, the gravest first. The series is nil for loose input.
func (r *Report) blocks(series *checker.Series) []*block {
	id := ""
	if series != nil {
		id = series.ID
	}
	return r.group(r.findingsOf(id), series)
}

// blocksOfAll says each thing once for all series, with the configs that have it.
func (r *Report) blocksOfAll() []*block { return r.group(r.Result.Findings, nil) }

func (r *Report) group(findings []lint.Finding, series *checker.Series) []*block {
	var blocks []*block
	blockOf, entryOf := map[blockKey]*block{}, map[entryKey]*entry{}
	for i, key := range entryKeys(findings) {
		finding := findings[i]
		b := blockOf[key.blockKey]
		if b == nil {
			b = &block{rule: r.Rules[r.ruleIndex(finding.Rule)], severity: finding.Severity, series: series}
			blockOf[key.blockKey] = b
			blocks = append(blocks, b)
		}
		e := entryOf[key]
		if e == nil {
			e = &entry{Finding: finding, subjects: []string{finding.Subject}}
			entryOf[key] = e
			b.entries = append(b.entries, e)
		}
		switch {
		case series == nil && finding.Series != "":
			e.configs, b.configs = append(e.configs, finding.Series), append(b.configs, finding.Series)
			e.configs = slices.Compact(e.configs)
		case finding.Generation != "" && !slices.Contains(series.Copies, finding.Generation):
			e.generations = append(e.generations, finding.Generation)
			b.generations = append(b.generations, finding.Generation)
		}
	}
	for _, b := range blocks {
		b.generations, b.configs = slices.Compact(b.generations), slices.Compact(b.configs)
		b.mergeSubjects()
	}
	slices.SortStableFunc(blocks, func(a, b *block) int { return int(b.severity - a.severity) })
	return blocks
}

// entryKeys gives each finding a key that its like in another generation has too.
func entryKeys(findings []lint.Finding) []entryKey {
	keys := make([]entryKey, len(findings))
	seen := map[entryKey]int{}
	for i, finding := range findings {
		if i > 0 && (finding.Generation != findings[i-1].Generation || finding.Series != findings[i-1].Series) {
			clear(seen)
		}
		first := entryKey{blockKey: blockKey{finding.Rule, finding.Severity}, subject: finding.Subject, field: finding.Field}
		keys[i] = first
		keys[i].repeat = seen[first]
		seen[first]++
	}
	return keys
}

// mergeSubjects joins the entries that say the same of different subjects.
func (b *block) mergeSubjects() {
	first := map[string]*entry{}
	b.entries = slices.DeleteFunc(b.entries, func(e *entry) bool {
		key := e.Predicate + "\x00" + strings.Join(slices.Concat(e.generations, e.configs), "\x00")
		if twin := first[key]; e.Predicate != "" && twin != nil && twin.Subject != e.Subject {
			twin.subjects, twin.twins = append(twin.subjects, e.Subject), append(twin.twins, e.Finding)
			return true
		}
		first[key] = e
		return false
	})
}

// fixes lists the advice that fits the block's entries.
func (b *block) fixes() []string {
	var fixes []string
	for _, e := range b.entries {
		if fix := cmp.Or(e.Fix, b.rule.Fix); fix != "" && !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// sentence is the entry's message, for all of its subjects.
func (e *entry) sentence() string {
	const mostSubjects = 6
	if len(e.subjects) == 1 {
		return e.Message
	}
	return abridge(e.subjects, ", ", mostSubjects) + ": " + e.Predicate
}

// places lists where the entry stands, for each of its subjects, and then the related places. Each is given once.
func (e *entry) places() (own []manifest.Location, related []lint.Related) {
	for _, finding := range append([]lint.Finding{e.Finding}, e.twins...) {
		if finding.File != "" && !slices.Contains(own, finding.Location) {
			own = append(own, finding.Location)
		}
		for _, place := range finding.Related {
			if !slices.Contains(related, place) {
				related = append(related, place)
			}
		}
	}
	if len(e.twins) > 0 {
		rank := func(place lint.Related) int {
			return slices.IndexFunc(e.Related, func(first lint.Related) bool { return first.Message == place.Message })
		}
		slices.SortStableFunc(related, func(a, b lint.Related) int { return rank(a) - rank(b) })
	}
	return own, related
}

// share says which of the block's generations show the entry, unless all do.
func (e *entry) share(b *block) string {
	if n := len(e.generations); n > 0 && n < len(b.generations) {
		return fmt.Sprintf(" (in %d: %s)", n, shortNames(e.generations))
	}
	return ""
}

// where names the configs that show the entry, in a block of all series.
func (e *entry) where() string {
	if len(e.configs) == 0 {
		return ""
	}
	return "in " + abridge(e.configs, " ", 2*mostEntries)
}

// frequency says how often the block's rule failed, or is empty where there is no rate.
func (b *block) frequency() string {
	if len(b.configs) > 0 {
		return " in " + plural(len(b.configs), "config")
	}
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
