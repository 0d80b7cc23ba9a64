// Gendocs writes the pages of docs/ that are made from the code. Run it from the repository's root:
//
//	go run ./scripts/gendocs
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/manifestlint/manifestlint/rules"
)

const notice = "<!-- Made by `go run ./scripts/gendocs`. Do not edit. -->\n"

func pages() map[string]string {
	return map[string]string{"docs/rules.md": notice + rulesPage()}
}

func main() {
	for path, text := range pages() {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString("# Rules\n\n`manifestlint rules RULE` gives the same text. A severity is a ceiling, which a finding may lower.\n\n")
	page.WriteString("| Rule | Severity | Fails when |\n|---|---|---|\n")
	for _, rule := range rules.All() {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s | %s |\n", rule.ID, rule.Severity, rule.Summary)
	}
	for _, rule := range rules.All() {
		fmt.Fprintf(&page, "\n## %s\n\nFails when %s. %s\n\n**Fix.** %s\n", rule.ID, rule.Summary, rule.Why, rule.Fix)
		if rule.Notes != "" {
			fmt.Fprintf(&page, "\n%s\n", rule.Notes)
		}
	}
	return page.String()
}
