package rehearse

import (
	"cmp"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// An Entry is one finding, with all the configs in which it has the same class.
type Entry struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	// Subject, Field and Message are those of the Example.
	Subject  string   `json:"subject"`
	Subjects []string `json:"subjects"`
	Field    string   `json:"field"`
	Message  string   `json:"message"`
	Series   []string `json:"series"`
	Before   Count    `json:"before"`
	After    Count    `json:"after"`
	// Setting and InstallConfig are set for a finding of a new setting. The config is the smallest that shows it.
	Setting       string `json:"setting,omitempty"`
	InstallConfig string `json:"installConfig,omitempty"`
	// Reproduce is a command, which the report adds to each regression.
	Reproduce string `json:"reproduce,omitempty"`

	Example lint.Finding `json:"-"`

	family lint.Key
	// findings has an example for each subject and config.
	findings []lint.Finding
	// isMinor is set if all the findings are info that needs no action, or that is only about the order of a list.
	isMinor bool
}

// A Count says how many of a side's rounds have a finding.
type Count struct {
	Failed  int `json:"failed"`
	Samples int `json:"samples"`
}

// A familyInConfig identifies a family of findings within one config.
type familyInConfig struct {
	comparison *comparison
	family     lint.Key
}

// entriesOf groups the verdicts of one class into entries, by their families.
// Configs that fail for different reasons get an entry each.
func entriesOf(verdicts []verdict, wanted class) []*Entry {
	var order []lint.Key
	groups := map[lint.Key][]verdict{}
	firstFailures := map[familyInConfig]lint.Key{}
	for _, v := range verdicts {
		if v.class != wanted {
			continue
		}
		groupKey := familyOf(v.key)
		if checker.IsAboutFailure(v.key.Rule) {
			// A config's failures all join its first. If both installers fail, that has the new one's wording.
			id := familyInConfig{comparison: v.comparison, family: groupKey}
			if _, seen := firstFailures[id]; !seen {
				firstFailures[id] = v.key
			}
			groupKey = firstFailures[id]
		}
		if groups[groupKey] == nil {
			order = append(order, groupKey)
		}
		groups[groupKey] = append(groups[groupKey], v)
	}

	entries := []*Entry{}
	for _, groupKey := range order {
		entries = append(entries, newEntry(groups[groupKey]))
	}
	return entries
}

// newEntry sums up a group of verdicts. A round is counted once, however many of the group's findings it has.
func newEntry(group []verdict) *Entry {
	example := group[0].finding
	e := &Entry{
		Rule:     example.Rule,
		Severity: example.Severity,
		Subject:  example.Subject,
		Field:    example.Field,
		Message:  example.Message,
		Example:  example,
		family:   familyOf(group[0].key),
		isMinor:  true,
	}

	baseRounds := map[string]bool{}
	currentRounds := map[string]bool{}
	counted := map[*comparison]bool{}
	for _, v := range group {
		e.Subjects = append(e.Subjects, v.finding.Subject)
		e.findings = append(e.findings, v.finding)
		if !isMinor(v.finding) {
			e.isMinor = false
		}
		c := v.comparison
		key := v.key
		if checker.IsAboutFailure(key.Rule) {
			key = familyOf(key) // the wording of a failure may have changed
		}
		maps.Copy(baseRounds, c.base.roundsWith[key])
		maps.Copy(currentRounds, c.current.roundsWith[key])
		if !counted[c] {
			counted[c] = true
			e.Series = append(e.Series, c.label)
			e.Before.Samples += c.base.count(key).Samples
			e.After.Samples += c.current.count(key).Samples
		}
	}
	e.Before.Failed = len(baseRounds)
	e.After.Failed = len(currentRounds)
	slices.Sort(e.Subjects)
	e.Subjects = slices.Compact(e.Subjects)
	return e
}

func isMinor(finding lint.Finding) bool {
	return finding.Severity == lint.Info && (finding.NeedsNoAction || finding.OrderOnly)
}

// sortEntries puts the highest severity first. Within one, failures come first, and then the rules in their own order.
func sortEntries(entries []*Entry, rules []checker.Tally) {
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.ruleRank(rules), b.ruleRank(rules)))
	})
}

func (e *Entry) ruleRank(rules []checker.Tally) int {
	if checker.IsAboutFailure(e.Rule) {
		return -1
	}
	if e.Rule == RemovedRule {
		return len(rules)
	}
	return tallyIndex(rules, e.Rule)
}
