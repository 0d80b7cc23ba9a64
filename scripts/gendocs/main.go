// Gendocs writes the pages of docs/ that are made from the code. Run it from the repository's root:
//
//	go run ./scripts/gendocs
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules"
)

const notice = "<!-- Made by `go run ./scripts/gendocs`. Do not edit. -->\n"

const platformsIntroduction = `# What is compared on each platform

Cluster API paths start at the infrastructure machine's spec, Machine API paths at the provider spec, and install-config
paths at the pool's platform, with its defaultMachinePlatform filling any gaps. In a path, [] is every item of a list,
[1:] all but the first, and [?key=value] those with that value. Lists and maps compare as sets, unless marked "in order".
A row marked ↳ is compared in each item of the list above it. An id and a name cannot be compared, and are skipped, unless the
name is of something that the installer has yet to make. A setting of the infrastructure cluster is compared only if that is in the input.

Every field of both APIs is in a row, or in the list below the rows; a test holds that against the schemas. Any other field gets
[unmapped-field](rules.md#unmapped-field), and the [config file](configuration.md#fields) can add rows.

The ControlPlaneMachineSet's template is compared with each master's whole provider spec, once it has its defaults and what its
failure domain supplies. The platforms None and External have no machines; a whole generation of theirs passes, and says so. On any other
platform, the rules that read a machine's fields are skipped.

On every platform, these have no counterpart: labels, status, and the CAPI Machine's bootstrap data. Its cluster name and
infrastructure reference are checked as references.
`

const clusterIntroduction = `# What is checked beyond the machines

These are the rows of three [rules](rules.md). They follow the installer's source at commit 5f2b0d3dc3.

In the first table, a path under "Must hold" is the install-config's, and [] is every item of a list. Values compare as sets, so
a value that nothing calls for is a finding too. A finding is a warning, or in what repeat has just generated an error.

| Note | Meaning |
|---|---|
| addable | users add such values, so only what is lacking counts, unless repeat has just generated it |
| editable | users are told to change this, so it is judged only in what repeat has just generated |
| error | no edit could be deliberate, so it is always an error |
| usual | the installer writes this today, so it is always a warning |
| since | older releases are not judged |
`

// pages returns the text of each generated page, by its path.
func pages() map[string]string {
	return map[string]string{
		"docs/rules.md":     notice + rulesPage(),
		"docs/platforms.md": notice + platformsIntroduction + platform.Describe(),
		"docs/cluster.md":   notice + clusterIntroduction + rules.Tables(),
	}
}

func main() {
	for path, text := range pages() {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// rulesPage returns the reference of the rules: a table of them all, and then a section for each.
func rulesPage() string {
	all := append(rules.All(), rules.OfRuns()...)
	var page strings.Builder
	page.WriteString("# Rules\n\n`manifestlint rules RULE` gives the same text. A severity is a ceiling, which a finding may lower.\n\n")
	page.WriteString("| Rule | Severity | Fails when |\n|---|---|---|\n")
	for _, rule := range all {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s | %s |\n", rule.ID, rule.Severity, rule.Summary)
	}
	for _, rule := range all {
		fmt.Fprintf(&page, "\n## %s\n\nFails when %s. %s\n\n**Fix.** %s\n", rule.ID, rule.Summary, rule.Why, rule.Fix)
		if rule.Notes != "" {
			fmt.Fprintf(&page, "\n%s\n", rule.Notes)
		}
	}
	return page.String()
}
