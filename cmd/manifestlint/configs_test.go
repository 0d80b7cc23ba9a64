package main

import (
	"path/filepath"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

// requireOnlyKnownBugs checks the configs below some paths, all of which the real installer accepts.
func requireOnlyKnownBugs(t *testing.T, count int, paths ...string) {
	t.Helper()
	c := checker.New(checker.Options{Rules: rules.All()})
	c.CheckPaths(t.Context(), paths, input.FindOptions{})
	if len(c.Folders()) != count {
		t.Errorf("found %d configs, want %d", len(c.Folders()), count)
	}
	for _, finding := range linttest.Result(t, c).Findings {
		if finding.Rule != "known-installer-bug" {
			t.Errorf("%s: %s: %s", finding.File, finding.Rule, finding.Message)
		}
	}
}

func TestEveryConfigOfTheMatrixPassesAlone(t *testing.T) {
	configs := must(matrix.Select([]string{"all"}))
	files := linttest.Tree{}
	for _, config := range configs {
		files[config.Name+"/install-config.yaml"] = string(config.Text)
		if config.AgentConfig != nil {
			files[config.Name+"/agent-config.yaml"] = string(config.AgentConfig)
		}
	}
	requireOnlyKnownBugs(t, len(configs), files.WriteInto(t.TempDir()))
}

func TestEverySharedConfigPassesAlone(t *testing.T) {
	needShared(t)
	paths := must(filepath.Glob(sharedDir + "/*/install-configs/*.yaml"))
	requireOnlyKnownBugs(t, len(paths), paths...)
}
