package baseline

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file sorts a run's findings into problems, and describes each as entries.

// A family is equal for the findings and entries of one problem, whichever master, zone or list item it affects.
type family struct {
	series, setting, rule, subject, field string
}

func (e *Entry) family() family {
	return family{series: e.Series, setting: e.Setting, rule: e.Rule, subject: lint.WithoutIndexOrZone(e.Subject), field: fieldpath.WithoutIndexes(e.Field)}
}

// An occurrence is a finding, with the entry that would match exactly it.
type occurrence struct {
	finding *lint.Finding
	entry   Entry
	// isInCopy is set if the generation repeats the infraID of another, and so is no further sample.
	isInCopy bool
}

// A problem is the findings of one family.
type problem struct {
	family
	occurrences []occurrence
	// runs counts the rounds that could have shown it.
	runs int
	// rate is nil if the problem is the same in every round.
	rate *Rate
}

// problemsOf returns the problems of some findings, in the order of the findings.
func (c *comparer) problemsOf(findings []*lint.Finding) []*problem {
	var problems []*problem
	byFamily := map[family]*problem{}
	for _, finding := range findings {
		s := occurrence{finding: finding, entry: c.entryOf(finding)}
		if series := c.series[finding.Series]; series != nil {
			s.isInCopy = slices.Contains(series.Copies, finding.Generation)
		}
		p := byFamily[s.entry.family()]
		if p == nil {
			p = &problem{family: s.entry.family(), runs: c.runsOf(finding.Series, finding.Rule)}
			byFamily[p.family] = p
			problems = append(problems, p)
		}
		p.occurrences = append(p.occurrences, s)
	}
	for _, p := range problems {
		if p.setting == "" {
			p.rate = p.measureRate()
		}
	}
	return problems
}

// measureRate returns nil if every round has the same findings.
func (p *problem) measureRate() *Rate {
	if first := p.occurrences[0].finding; len(first.Variants) > 0 {
		return &Rate{Failed: max(1, p.runs-len(first.Variants[0].Generations)), Runs: max(p.runs, 2)}
	}
	byRound := map[string][]string{}
	for _, s := range p.occurrences {
		if s.finding.Generation == "" {
			return nil // it is about the install-config, or standalone files
		}
		if !s.isInCopy {
			round := s.finding.Generation
			byRound[round] = append(byRound[round], s.entry.Subject, s.entry.Field, strings.Join(s.entry.Values, ""))
		}
	}
	if len(byRound) == 0 {
		return nil // someone has edited a copy
	}
	rate := &Rate{Failed: len(byRound), Runs: max(p.runs, len(byRound))}
	roundsWith := map[string]int{}
	for _, texts := range byRound {
		signature := strings.Join(texts, "\n")
		roundsWith[signature]++
		rate.Alike = max(rate.Alike, roundsWith[signature])
	}
	if rate.Alike == rate.Runs {
		return nil
	}
	return rate
}

// entries returns one entry for a random problem, and one for each subject and field of any other.
func (p *problem) entries() []*Entry {
	if p.rate != nil {
		entry := p.occurrences[0].entry
		entry.Subject = p.subject
		entry.Field = p.field
		entry.Severity = p.severity()
		entry.Values = nil
		entry.Rate = p.rate
		return []*Entry{&entry}
	}
	var entries []*Entry
	for _, s := range p.occurrences {
		entry := findEntry(entries, s.entry)
		if entry == nil {
			entries = append(entries, &s.entry)
			continue
		}
		entry.Severity = max(entry.Severity, s.entry.Severity)
		entry.Values = slices.Concat(entry.Values, s.entry.Values)
		slices.Sort(entry.Values)
		entry.Values = slices.Compact(entry.Values)
	}
	return entries
}

func (p *problem) severity() lint.Severity {
	var highest lint.Severity
	for _, s := range p.occurrences {
		highest = max(highest, s.entry.Severity)
	}
	return highest
}

// findEntry returns the entry that has the same subject and field as another, or nil.
func findEntry(entries []*Entry, like Entry) *Entry {
	for _, entry := range entries {
		if entry.Subject == like.Subject && entry.Field == like.Field {
			return entry
		}
	}
	return nil
}

// entryOf describes one finding, without what differs from one run to the next.
func (c *comparer) entryOf(finding *lint.Finding) Entry {
	entry := Entry{
		Series:   c.seriesNames[finding.Series],
		Rule:     finding.Rule,
		Severity: finding.Severity,
		Subject:  c.mask(finding.Subject, finding),
		Field:    c.mask(finding.Field, finding),
		Stage:    finding.Stage,
		KnownBug: finding.KnownBug,
	}
	if object := c.run.Result.StandaloneSubjects[finding.Object]; finding.Series == "" && object != entry.Subject {
		entry.Object = object
	}
	if c.run.Hunt != nil {
		entry.Setting = c.run.Hunt.SettingOf(finding)
	}
	if text := c.mask(valuesOf(finding), finding); text != "" && len(finding.Variants) == 0 {
		entry.Values = []string{text}
	}
	return entry
}

var quotedText = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"`)

// valuesOf returns what a finding has seen: its own value, those of its other places, and those that its message quotes.
// It leaves out the rest of the message, since a baseline has to outlast a change of wording. All of these are redacted already.
func valuesOf(finding *lint.Finding) string {
	if finding.Cause != "" {
		return finding.Cause
	}
	values := []string{finding.Value}
	for _, related := range finding.Related {
		values = append(values, related.Value)
	}
	for _, match := range quotedText.FindAllStringSubmatch(finding.Message, -1) {
		values = append(values, match[1])
	}
	var distinct []string
	for _, value := range values {
		if value != "" && !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return strings.Join(distinct, " | ")
}

// infraIDInName matches an infraID of the cluster that the built-in configs describe. It is for hunt, whose rounds are not in the result.
var infraIDInName = regexp.MustCompile(`\bdemo-[b-df-hj-np-tv-z2-9]{5}\b`)

// mask removes the infraID and the paths of the input from a text.
func (c *comparer) mask(text string, finding *lint.Finding) string {
	if infraID := c.infraIDs[finding.Generation]; infraID != "" {
		text = strings.ReplaceAll(text, infraID, "<infraID>")
	} else {
		text = infraIDInName.ReplaceAllString(text, "<infraID>")
	}
	for _, place := range append([]manifest.Location{finding.Location}, relatedPlaces(finding)...) {
		if dir := filepath.Dir(place.File); dir != "." && dir != "/" {
			text = strings.ReplaceAll(text, place.File, filepath.Base(place.File))
		}
	}
	return text
}

func relatedPlaces(finding *lint.Finding) []manifest.Location {
	var places []manifest.Location
	for _, related := range finding.Related {
		places = append(places, related.Location)
	}
	return places
}

// nameOf returns what a baseline calls a series, which must not depend on where its files are.
// If check was given only one, its entries need no name, so that the directory can be renamed.
func nameOf(series *checker.Series, result *checker.Result, old *File) string {
	if series.Run != nil {
		return series.ID
	}
	name := series.Name()
	// A lone generation is named by its own directory, unless that is the number of a round.
	if len(series.Generations) == 1 {
		absolute, _ := filepath.Abs(series.Generations[0])
		if own := filepath.Base(absolute); strings.Trim(own, "0123456789") != "" {
			name = own
		}
	}
	for _, entry := range old.Entries {
		if entry.Series == name {
			return name
		}
	}
	if len(result.Series) == 1 {
		return ""
	}
	return cmp.Or(name, series.ID)
}
