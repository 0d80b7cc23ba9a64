package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// These limits keep an example small.
const (
	maxExampleEdits = 2
	maxExampleLines = 40
)

// ruleExample returns the Markdown for an input that fails a rule, and for the real output.
func ruleExample(t *testing.T, rule string) string {
	t.Helper()
	if example, ok := installerExamples[rule]; ok {
		return example.render(t, rule)
	}
	var marked []linttest.Case
	for _, file := range findPages("fixtures/cases/"+rule+".yaml", "rules/testdata/"+rule+".yaml") {
		for _, c := range linttest.ReadCases(filepath.Join(repoRoot, file)) {
			if c.Example {
				marked = append(marked, c)
			}
		}
	}
	if len(marked) != 1 {
		t.Fatalf("%d cases of %s have \"example: true\", want 1", len(marked), rule)
	}
	return caseExample(t, rule, marked[0])
}

// caseExample describes the input of a case, and runs check on it.
func caseExample(t *testing.T, rule string, c linttest.Case) string {
	t.Helper()
	// Cases write whole files on one line, which is hard to read on a page.
	for path, text := range c.Files {
		if strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml") {
			c.Files[path] = blockStyle(text)
		}
	}
	name := "install-dir"
	switch {
	case c.From == "" || c.Standalone:
		name = "files"
	case filepath.Dir(c.From) == "series":
		name = "runs"
	}
	dir := t.TempDir()
	c.Build(fixtures).WriteInto(filepath.Join(dir, name))

	text := describeInput(c)
	command := "manifestlint check " + name
	if c.Policy != "" {
		policy := blockStyle(c.Policy)
		linttest.Tree{"policy.yaml": policy}.WriteInto(dir)
		text += "The installer's IAM policy, `policy.yaml`:\n\n" + codeBlock("yaml", splitLines(policy)) + "\n"
		command += " --installer-policy policy.yaml"
	}
	output, _ := runShell(t, dir, command)
	if !slices.ContainsFunc(output, findingHeading(rule).MatchString) {
		// Findings that need no action are listed only with --verbose.
		command += " --verbose"
		output, _ = runShell(t, dir, command)
	}
	return text + findingBlock(t, rule, command, output)
}

func blockStyle(text string) string {
	return linttest.YQ(`(.. | select(kind == "map" or kind == "seq")) style=""`, text)
}

// describeInput shows how the files of a case differ from the fixture that it starts from.
func describeInput(c linttest.Case) string {
	if c.Ignition {
		c.Ignition = false
		return describeInput(c) + "The manifests are then packed into `bootstrap.ign`, with whatever is under `bootstrap/` or `units/`.\n\n"
	}
	files := c.Build(fixtures)
	original := linttest.Case{From: c.From, Standalone: c.Standalone}.Build(fixtures)
	var changes, edits []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		before, existed := original[path]
		source := copiedFrom(c, path)
		switch {
		case source != "":
			changes = append(changes, describeCopy(c, source, path, files[path]))
		case !existed:
			changes = append(changes, describeNewFile(path, files[path]))
		case before != files[path]:
			edits = append(edits, fmt.Sprintf("In `%s`:\n\n%s\n", path, changedLines(before, files[path])))
		}
	}
	if len(edits) > maxExampleEdits {
		rest := fmt.Sprintf("Other edited files, not shown: %d.\n\n", len(edits)-maxExampleEdits)
		edits = append(edits[:maxExampleEdits], rest)
	}
	changes = append(changes, edits...)
	if c.Remove != "" {
		changes = append(changes, describeRemoval(c))
	}
	if c.From == "" {
		return strings.Join(changes, "")
	}

	origin := fmt.Sprintf("the real installer output in [`fixtures/%s`](../../fixtures/%[1]s)", c.From)
	if c.Only != "" {
		origin = "part of " + origin
	}
	if len(changes) == 0 {
		return "The input is " + origin + ", unedited.\n\n"
	}
	return "The input is " + origin + ", with these changes.\n\n" + strings.Join(changes, "")
}

// copiedFrom returns the path in the fixture of the file that a case copies to a path, or "".
func copiedFrom(c linttest.Case, path string) string {
	for pattern, to := range c.Copy {
		if to == path || c.Standalone && filepath.Base(to) == path {
			return linttest.Case{From: c.From}.Build(fixtures).Matching(pattern)[0]
		}
	}
	return ""
}

func describeCopy(c linttest.Case, source, path, text string) string {
	before := string(must(os.ReadFile(filepath.Join(fixtures, c.From, source))))
	if before == text {
		return fmt.Sprintf("`%s` is a copy of `%s`.\n\n", path, source)
	}
	return fmt.Sprintf("`%s` is an edited copy of `%s`:\n\n%s\n", path, source, changedLines(before, text))
}

func describeNewFile(path, text string) string {
	language := "yaml"
	if filepath.Ext(path) == ".log" {
		language = "text"
	}
	return fmt.Sprintf("`%s`:\n\n%s\n", path, codeBlock(language, shorten(splitLines(text))))
}

func describeRemoval(c linttest.Case) string {
	all := linttest.Case{From: c.From, Copy: c.Copy, Files: c.Files}.Build(fixtures)
	removed := all.Matching(c.Remove)
	if len(removed) == 1 {
		return fmt.Sprintf("`%s` is deleted.\n\n", removed[0])
	}
	return fmt.Sprintf("%d files are deleted, from `%s` to `%s`.\n\n", len(removed), removed[0], removed[len(removed)-1])
}

// changedLines returns a diff of two YAML files. An edit reformats its file, so both are formatted alike first.
func changedLines(before, after string) string {
	const reformat = `(select(.data["install-config"]) | .data["install-config"]) |= (from_yaml | to_yaml)`
	if strings.Contains(before, "install-config: |") {
		before = linttest.YQ(reformat, before)
		after = linttest.YQ(reformat, after)
	}
	patch := diff.Diff("before", []byte(linttest.YQ(".", before)), "after", []byte(linttest.YQ(".", after)))
	const headerLines = 4 // the command, two file names and the first hunk's position
	lines := splitLines(string(patch))
	lines = lines[min(headerLines, len(lines)):]
	for i, line := range lines {
		if strings.HasPrefix(line, "@@") {
			lines[i] = elision
		}
	}
	return codeBlock("diff", shorten(lines))
}

func shorten(lines []string) []string {
	if len(lines) <= maxExampleLines {
		return lines
	}
	return append(lines[:maxExampleLines:maxExampleLines], elision)
}

func findingHeading(rule string) *regexp.Regexp {
	return regexp.MustCompile(`^ *(error|warning|info): ` + rule + `( |$)`)
}

// findingBlock shows a command with the first paragraph that it prints about a rule.
// The explanation and advice that follow it are on the rule's page already.
func findingBlock(t *testing.T, rule, command string, output []string) string {
	t.Helper()
	start := slices.IndexFunc(output, findingHeading(rule).MatchString)
	if start < 0 {
		t.Fatalf("%s does not report %s:\n%s", command, rule, strings.Join(output, "\n"))
	}
	paragraph := output[start:]
	if end := slices.Index(paragraph, ""); end >= 0 {
		paragraph = paragraph[:end]
	}
	lines := []string{prompt + command}
	if start > 0 {
		lines = append(lines, elision)
	}
	lines = append(lines, paragraph[:min(len(paragraph), maxExampleLines)]...)
	return codeBlock("console", append(lines, elision))
}

// An installerExample shows a rule that is about a run of the installer, with the tests' fake installer.
type installerExample struct {
	introduction string
	command      string
	env          []string
}

var installerExamples = map[string]installerExample{
	"installer-crash": {
		introduction: "This fake installer panics if its made-up setting `fatalKey` is empty.",
		command:      "manifestlint hunt --platform gcp --seed 1",
		env:          []string{"FAKE_PLAN=settings", "FAKE_SETTINGS=fatalKey"},
	},
	"setting-not-applied": {
		introduction: "This fake installer writes its made-up setting `notInCAPI` to every layer except Cluster API.",
		command:      "manifestlint hunt --platform gcp --seed 1",
		env:          []string{"FAKE_PLAN=settings", "FAKE_SETTINGS=notInCAPI"},
	},
	"installer-failure": {
		introduction: "The fake installer `pr-build` rejects an install-config that `main-build` accepts.",
		command:      "manifestlint rehearse --base ./main-build --installer ./pr-build --offline --matrix gcp-plain -j 1 --seed 1",
	},
	"output-removed": {
		introduction: "The fake installer `forgetful-build` does not write the scheduler's config.",
		command:      "manifestlint rehearse --base ./main-build --installer ./forgetful-build --offline --matrix gcp-plain -j 1 --seed 1",
	},
}

func (e installerExample) render(t *testing.T, rule string) string {
	t.Helper()
	dir := t.TempDir()
	scripts := map[string]string{
		"main-build":      `FAKE_PLAN=ok exec openshift-install "$@"`,
		"pr-build":        `FAKE_PLAN=invalid exec openshift-install "$@"`,
		"forgetful-build": `openshift-install "$@" && if [ "$2" = manifests ]; then rm "$4"/manifests/cluster-scheduler*; fi`,
	}
	for name, script := range scripts {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	env := append([]string{"FAKE_TURNS=" + t.TempDir(), "FAKE_FROM=" + filepath.Join(dir, "from")}, e.env...)
	must(0, os.CopyFS(filepath.Join(dir, "from/01"), os.DirFS(fixtures+"/generations/gcp-default")))
	output, _ := runShell(t, dir, e.command+" 2>/dev/null", env...)
	return e.introduction + "\n\n" + findingBlock(t, rule, e.command, output)
}
