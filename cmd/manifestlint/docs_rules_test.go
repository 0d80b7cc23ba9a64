package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
)

const ruleIndexIntroduction = `# Rules

Each rule's page has a failing example, its output and the fix. ` + "`manifestlint rules RULE`" + ` explains a rule in the terminal.
To turn a rule off, change its severity or ignore one finding, see [Configuration](configuration.md).

| Severity | Meaning |
|---|---|
| error | the install fails, something that you wrote is lost, or a master is created incorrectly or replaced |
| warning | probably a mistake |
| info | worth knowing, and usually harmless |

The table shows each rule's highest severity in ` + "`check`" + `. A finding can have a lower one.

| Rule | Severity | Reported when |
|---|---|---|
`

func ruleIndexPage() string {
	var page strings.Builder
	page.WriteString(ruleIndexIntroduction)
	for _, rule := range builtInRules() {
		fmt.Fprintf(&page, "| [`%s`](rules/%[1]s.md) | %s | %s |\n", rule.ID, rule.Severity, escapeProse(rule.Summary))
	}
	return page.String()
}

func rulePage(t *testing.T, rule lint.Rule) string {
	t.Helper()
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\nReported when %s.\n\n", rule.ID, ruleProse(rule.Summary))
	fmt.Fprintf(&page, "Highest severity: %s", rule.Severity)
	if rule.SeverityInRound > rule.Severity {
		fmt.Fprintf(&page, ", or %s in output that `repeat`, `rehearse` or `hunt` has just generated", rule.SeverityInRound)
	}
	page.WriteString(". [All rules](../rules.md)\n")

	fix := ruleProse(rule.Fix)
	if rule.Fixable {
		fix += "\n\n[`manifestlint fix`](../fix.md) can repair some findings of this rule."
	}
	if rule.FixInRound != "" {
		fix += "\n\n**In unedited installer output:** " + ruleProse(rule.FixInRound)
	}
	writeSection(&page, "Why it matters", ruleProse(rule.Why))
	writeSection(&page, "Example", ruleExample(t, rule.ID))
	writeSection(&page, "How to fix it", fix)
	writeSection(&page, "Details and limits", ruleProse(rule.Notes))
	return page.String()
}

func writeSection(page *strings.Builder, title, text string) {
	if text != "" {
		fmt.Fprintf(page, "\n## %s\n\n%s\n", title, strings.TrimSpace(text))
	}
}

var pageReference = regexp.MustCompile(`docs/([\w-]+\.md)`)

// ruleProse turns a rule's plain text into Markdown, with a link for each page that it mentions.
func ruleProse(text string) string {
	return pageReference.ReplaceAllString(escapeProse(text), "[$0](../$1)")
}
