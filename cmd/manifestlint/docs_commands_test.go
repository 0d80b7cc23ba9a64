package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

const commandsIntroduction = `# Commands and flags

This page has the same text as ` + "`manifestlint COMMAND --help`" + `. Flags can go before or after the paths.
[Exit codes](reports.md#exit-codes) are the same for every command.

| Command | Purpose |
|---|---|
`

// commandsPage returns the flag reference.
func commandsPage() string {
	commands := newApp(new(int)).Commands
	var page strings.Builder
	page.WriteString(commandsIntroduction)
	for _, command := range commands {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s |\n", command.Name, escapeProse(command.Usage))
	}
	for _, command := range commands {
		page.WriteString(commandSection(command))
	}
	return page.String()
}

func commandSection(command *cli.Command) string {
	var section strings.Builder
	synopsis := strings.TrimSpace("manifestlint " + command.Name + " [flags] " + command.ArgsUsage)
	fmt.Fprintf(&section, "\n## %s\n\n`%s`: %s.\n", command.Name, synopsis, escapeProse(command.Usage))

	description, examples, hasExamples := strings.Cut(command.Description, "Examples:\n")
	if description != "" {
		fmt.Fprintf(&section, "\n%s\n", escapeProse(strings.TrimSpace(description)))
	}
	if hasExamples {
		var lines []string
		for _, line := range splitLines(examples) {
			lines = append(lines, strings.TrimPrefix(line, "  "))
		}
		section.WriteString("\n" + codeBlock("sh", lines))
	}

	flags := command.VisibleFlags()
	if len(flags) > 0 {
		section.WriteString("\n| Flag | Meaning |\n|---|---|\n")
	}
	for _, f := range flags {
		section.WriteString(flagRow(f))
	}
	return section.String()
}

// flagRow turns a flag's line of --help into a table row.
func flagRow(f cli.Flag) string {
	names, usage, _ := strings.Cut(f.String(), "\t")
	// The help shows a repeatable flag as "--name VALUE [ --name VALUE ]".
	names, _, repeatable := strings.Cut(names, " [ ")
	if repeatable && !strings.Contains(usage, "repeat") {
		usage += "; repeatable"
	}
	return fmt.Sprintf("| `%s` | %s |\n", names, escapeProse(usage))
}
