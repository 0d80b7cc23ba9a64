package checker_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

const fixturesDir = "../../fixtures"

// editedFixture reads a fixture, and applies pairs of a pattern and a yq expression to it.
func editedFixture(name string, edits ...string) linttest.Tree {
	files := linttest.ReadTree(filepath.Join(fixturesDir, name))
	for pair := range slices.Chunk(edits, 2) {
		files.Edit(pair[0], pair[1])
	}
	return files
}

// builtInFindings runs the built-in rules on a directory.
func builtInFindings(t *testing.T, dir string) []lint.Finding {
	t.Helper()
	c := checker.New(checker.Options{Rules: rules.All()})
	c.CheckPaths(t.Context(), []string{dir}, input.FindOptions{})
	return linttest.Result(t, c).Findings
}
