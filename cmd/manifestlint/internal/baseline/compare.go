package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// These are limits for Fisher's exact test. The second can be looser, since equal values in every run are hardly ever chance.
const (
	chanceOfNew      = 0.002
	chanceOfConstant = 0.02
)

// A Run is what one command found.
type Run struct {
	Result *checker.Result
	// Lowest is the lowest severity that a baseline records.
	Lowest lint.Severity
	// Hunt is nil for any other command.
	Hunt Hunt
}

// A Hunt says what a baseline has to know about the findings of hunt.
type Hunt interface {
	SettingOf(finding *lint.Finding) string
	WasTried(platform, setting string) bool
	// IsShared reports whether a setting is one that all platforms have.
	IsShared(setting string) bool
}

// A Comparison is a run, seen against a baseline. Its lists are never nil.
type Comparison struct {
	New   []Item `json:"new"`
	Known []Item `json:"known"`
	Fixed []Item `json:"fixed"`
	// Undecided counts the entries that did not show, in too few rounds to call them fixed.
	Undecided int `json:"undecided"`
	// Next is the baseline, updated to match the run.
	Next *File `json:"-"`

	isKnown map[*lint.Finding]bool
}

// An Item is one problem of one subject.
type Item struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Series   string        `json:"series"`
	Setting  string        `json:"setting,omitempty"`
	Subject  string        `json:"subject"`
	Field    string        `json:"field"`
	Message  string        `json:"message"`
	Bug      string        `json:"bug"`
	Reason   string        `json:"reason,omitempty"`
	// Change says how a new problem differs from an entry for the same subject and field.
	Change string `json:"change,omitempty"`
}

// A comparer holds what is looked up while one run is compared.
type comparer struct {
	*Comparison
	old *File
	run Run
	// seriesNames and series are by the series' ID, and infraIDs by the generation's path.
	seriesNames map[string]string
	series      map[string]*checker.Series
	infraIDs    map[string]string
	byFamily    map[family][]*Entry
	// isSettled has the old entries that Next does not need as they are, and isSeen those that some finding matches.
	isSettled, isSeen map[*Entry]bool
	// hasObject has the names of the standalone objects that were checked.
	hasObject map[string]bool
}

// Compare sorts a run's problems into new and known ones, and finds the entries that are fixed.
func Compare(old *File, run Run) *Comparison {
	c := newComparer(old, run)
	result := run.Result
	var findings, ignored []*lint.Finding
	for i := range result.Findings {
		findings = append(findings, &result.Findings[i])
	}
	for i := range result.Failures {
		findings = append(findings, &result.Failures[i].Finding)
	}
	for i := range result.Ignored {
		ignored = append(ignored, &result.Ignored[i].Finding)
	}

	for _, p := range c.problemsOf(findings) {
		c.addProblem(p)
	}
	// An ignored problem is not fixed.
	for _, p := range c.problemsOf(ignored) {
		for _, entry := range c.byFamily[p.family] {
			c.isSeen[entry] = true
		}
	}
	for _, entry := range old.Entries {
		c.addOldEntry(entry)
	}
	return c.Comparison
}

func newComparer(old *File, run Run) *comparer {
	c := &comparer{
		Comparison:  &Comparison{New: []Item{}, Known: []Item{}, Fixed: []Item{}, Next: &File{header: old.header}, isKnown: map[*lint.Finding]bool{}},
		old:         old,
		run:         run,
		seriesNames: map[string]string{},
		series:      map[string]*checker.Series{},
		infraIDs:    map[string]string{},
		byFamily:    map[family][]*Entry{},
		isSettled:   map[*Entry]bool{},
		isSeen:      map[*Entry]bool{},
		hasObject:   map[string]bool{},
	}
	for _, name := range run.Result.StandaloneSubjects {
		c.hasObject[name] = true
	}
	for _, series := range run.Result.Series {
		c.seriesNames[series.ID] = nameOf(series, run.Result, old)
		c.series[series.ID] = series
	}
	for _, generation := range run.Result.Generations {
		c.infraIDs[generation.Path] = generation.InfraID
	}
	for _, entry := range old.Entries {
		c.byFamily[entry.family()] = append(c.byFamily[entry.family()], entry)
	}
	return c
}

// addProblem lists a problem as new or known, and puts it into the next baseline.
func (c *comparer) addProblem(p *problem) {
	own := c.byFamily[p.family]
	if len(own) == 0 && p.severity() < c.run.Lowest {
		return
	}
	candidates := own
	if len(own) == 0 {
		candidates = c.entriesOfOtherSeries(p)
	}

	hasNew := false
	listed := map[Item]bool{}
	for _, s := range p.occurrences {
		entry, change := p.match(s, candidates)
		isKnown := entry != nil && change == ""
		if entry != nil && len(own) > 0 {
			c.isSeen[entry] = true
		}
		c.isKnown[s.finding] = isKnown
		item := Item{Rule: p.rule, Series: s.finding.Series, Setting: p.setting, Subject: s.entry.Subject, Field: s.entry.Field, Change: change}
		if listed[item] {
			continue
		}
		listed[item] = true
		item.Severity = s.finding.Severity
		item.Message = s.finding.Message
		if isKnown {
			item.Bug = cmp.Or(entry.Bug, entry.KnownBug)
			item.Reason = entry.Reason
			c.Known = append(c.Known, item)
		} else {
			hasNew = true
			c.New = append(c.New, item)
		}
	}

	// A known entry stays as it is, so that the file changes only if there is something to review, or a better measure of a rate.
	hasMoreRuns := len(own) > 0 && own[0].Rate != nil && p.runs > own[0].Rate.Runs
	if len(own) == 0 || hasNew || hasMoreRuns {
		c.replace(own, p)
	}
}

// match returns the entry for a finding of the problem, or nil. If the finding is worse than the entry, it also says how.
func (p *problem) match(s occurrence, entries []*Entry) (match *Entry, change string) {
	if len(entries) > 0 && entries[0].Rate != nil {
		match = entries[0]
		change = p.changeOfRate(match.Rate)
	} else if match = findEntry(entries, s.entry); match == nil {
		return nil, ""
	} else if !hasValues(match, s.entry.Values) {
		change = "the baseline has other values: " + cmp.Or(strings.Join(match.Values, "; "), "none")
	}
	if s.entry.Severity > match.Severity {
		change = "the baseline has it with severity " + match.Severity.String()
	}
	return match, change
}

func hasValues(entry *Entry, values []string) bool {
	return len(values) == 0 || slices.Contains(entry.Values, values[0])
}

// changeOfRate says how a problem is worse than a rate, beyond chance. It returns "" if it is not.
func (p *problem) changeOfRate(old *Rate) string {
	now := cmp.Or(p.rate, &Rate{Failed: p.runs, Runs: p.runs, Alike: p.runs})
	failed := stats.Count{Hits: now.Failed, Samples: now.Runs}
	if stats.Fisher(failed, stats.Count{Hits: old.Failed, Samples: old.Runs}) < chanceOfNew {
		return fmt.Sprintf("the rate has risen from %d of %d runs to %d of %d", old.Failed, old.Runs, now.Failed, now.Runs)
	}
	if p.rate == nil && stats.Fisher(failed, stats.Count{Hits: old.Alike, Samples: old.Runs}) < chanceOfConstant {
		return fmt.Sprintf("it was random, and is now the same in all %d runs", now.Runs)
	}
	return ""
}

// entriesOfOtherSeries returns the entry of another config that explains a problem which has none of its own. There are two such cases.
// A rare random bug may have been missed in this config by chance. And hunt tries a top-level setting on whichever platform comes first.
func (c *comparer) entriesOfOtherSeries(p *problem) []*Entry {
	for _, entry := range c.old.Entries {
		elsewhere := entry.family()
		elsewhere.series = p.series
		if elsewhere != p.family {
			continue
		}
		if p.setting != "" && c.run.Hunt.IsShared(p.setting) {
			return c.byFamily[entry.family()]
		}
		isSameBug := entry.KnownBug == p.occurrences[0].entry.KnownBug && platformOf(entry.Series) == platformOf(p.series)
		if p.rate == nil || entry.Rate == nil || !isSameBug {
			continue
		}
		if stats.Fisher(stats.Count{Hits: p.rate.Failed, Samples: p.rate.Runs}, stats.Count{Samples: entry.Rate.Runs}) >= chanceOfNew {
			return []*Entry{entry}
		}
	}
	return nil
}

// platformOf returns the first word of a config's name, which for the built-in ones is their platform.
func platformOf(series string) string {
	platform, _, _ := strings.Cut(series, "-")
	return platform
}

// replace puts a problem's entries into the next baseline, with what people added to the old ones.
func (c *comparer) replace(old []*Entry, p *problem) {
	for _, entry := range p.entries() {
		if len(old) > 0 {
			annotated := cmp.Or(findEntry(old, *entry), firstAnnotated(old))
			entry.Bug = annotated.Bug
			entry.Reason = annotated.Reason
			entry.comment = annotated.comment
		}
		c.Next.Entries = append(c.Next.Entries, entry)
	}
	for _, entry := range old {
		c.isSettled[entry] = true
	}
}

func firstAnnotated(entries []*Entry) *Entry {
	for _, entry := range entries {
		if entry.Bug != "" || entry.Reason != "" || entry.comment != "" {
			return entry
		}
	}
	return entries[0]
}

// runsOf returns how many rounds of a series could have had a finding of a rule.
func (c *comparer) runsOf(seriesID, rule string) int {
	series := c.series[seriesID]
	if series == nil {
		return 1
	}
	runs := len(series.Generations)
	for _, failure := range c.run.Result.Failures {
		if failure.Finding.Series == seriesID && failure.Finding.Rule == rule && !slices.Contains(series.Generations, failure.Finding.Generation) {
			runs++
		}
	}
	return max(runs, 1)
}

// WithoutKnown returns a copy of the run's result that has only what is new. The result must be the one that was compared.
func (c *Comparison) WithoutKnown(result *checker.Result) *checker.Result {
	rest := *result
	rest.Findings = []lint.Finding{}
	for i := range result.Findings {
		if !c.isKnown[&result.Findings[i]] {
			rest.Findings = append(rest.Findings, result.Findings[i])
		}
	}
	rest.Failures = nil
	rest.Errors = slices.Clone(result.Errors)
	for i, failure := range result.Failures {
		if !c.isKnown[&result.Failures[i].Finding] {
			rest.Failures = append(rest.Failures, failure)
		} else if index := slices.Index(rest.Errors, failure.Problem); index >= 0 {
			rest.Errors = slices.Delete(rest.Errors, index, index+1)
		}
	}
	if len(rest.Generations) == 0 && len(rest.Errors) == 0 && len(result.Failures) > 0 {
		message := "nothing was checked: the installer generated no manifests for any config"
		rest.Errors = append(rest.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: message})
	}
	return &rest
}

// IsKnown reports whether the baseline covers a finding, which must be an element of the result's own list.
func (c *Comparison) IsKnown(finding *lint.Finding) bool { return c.isKnown[finding] }
