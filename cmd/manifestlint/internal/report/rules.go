package report

import (
	"github.com/manifestlint/manifestlint/lint"
)

// RuleList returns a line for each rule.
func RuleList(rules []lint.Rule, colour bool) []byte {
	var rows [][]span
	for _, rule := range rules {
		rows = append(rows, []span{bold(rule.ID), bySeverity(rule.Severity, rule.Severity.String()), plain(rule.Summary)})
	}
	t := terminal{Options: Options{Colour: colour}}
	t.table(0, rows)
	return t.Bytes()
}

// Explain returns all of one rule's documentation.
func Explain(rule lint.Rule, colour bool) []byte {
	t := terminal{Options: Options{Colour: colour}}
	t.line(0, bold(rule.ID), plain(" ("), bySeverity(rule.Severity, rule.Severity.String()), plain("): "+rule.Summary))
	t.titledParagraph("Why it matters", rule.Why)
	t.titledParagraph("How to fix it", rule.Fix)
	t.titledParagraph("If the installer wrote it", rule.FixInRound)
	t.titledParagraph("Notes", rule.Notes)
	return t.Bytes()
}

// titledParagraph writes text under a title, or nothing if the text is empty.
func (t *terminal) titledParagraph(title, text string) {
	if text == "" {
		return
	}
	t.gap()
	t.line(0, bold(title))
	t.paragraph(2, text)
}

type ruleJSON struct {
	ID       string        `json:"id"`
	Severity lint.Severity `json:"severity"`
	Summary  string        `json:"summary"`
	Why      string        `json:"why"`
	Fix      string        `json:"fix"`
	Notes    string        `json:"notes,omitempty"`
}

// RulesJSON returns the rules' documentation for a program.
func RulesJSON(rules []lint.Rule) []byte {
	list := make([]ruleJSON, len(rules))
	for i, rule := range rules {
		list[i] = ruleJSON{ID: rule.ID, Severity: rule.Severity, Summary: rule.Summary, Why: rule.Why, Fix: rule.Fix, Notes: rule.Notes}
	}
	return marshal(list)
}
