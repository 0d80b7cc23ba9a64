package report

import "github.com/manifestlint/manifestlint/lint"

// RuleList gives a line for each rule.
func RuleList(rules []lint.Rule, colour bool) []byte {
	var rows [][]span
	for _, rule := range rules {
		rows = append(rows, []span{bold(rule.ID), bySeverity(rule.Severity, rule.Severity.String()), {text: rule.Summary}})
	}
	p := page{colour: colour}
	p.table(0, rows)
	return p.Bytes()
}

// Explain gives all of one rule's documentation.
func Explain(rule lint.Rule, colour bool) []byte {
	p := page{colour: colour}
	p.line(0, bold(rule.ID), plain(" ("), bySeverity(rule.Severity, rule.Severity.String()), plain("): %s", rule.Summary))
	for _, part := range [][2]string{{"Why it matters", rule.Why}, {"How to fix it", rule.Fix}, {"Notes", rule.Notes}} {
		if part[1] != "" {
			p.gap()
			p.line(0, bold(part[0]))
			p.paragraph(2, part[1])
		}
	}
	return p.Bytes()
}

// RulesJSON gives the rules' documentation to a program.
func RulesJSON(rules []lint.Rule) []byte {
	type documented struct {
		ID       string        `json:"id"`
		Severity lint.Severity `json:"severity"`
		Summary  string        `json:"summary"`
		Why      string        `json:"why"`
		Fix      string        `json:"fix"`
		Notes    string        `json:"notes,omitempty"`
	}
	list := make([]documented, len(rules))
	for i, rule := range rules {
		list[i] = documented{rule.ID, rule.Severity, rule.Summary, rule.Why, rule.Fix, rule.Notes}
	}
	return marshal(list)
}
