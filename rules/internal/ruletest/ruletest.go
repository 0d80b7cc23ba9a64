// Package ruletest loads the generations of fixtures/ for the tests of a rule, which can edit them in memory.
package ruletest

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Must panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A Generation is the files of one fixture, by their paths in it.
type Generation struct {
	Name    string
	texts   map[string]string
	objects map[string][]*manifest.Object
}

// Generations reads every fixture generation. The test must be in a package beside this one.
func Generations(t *testing.T) (all []Generation) {
	t.Helper()
	const dir = "../../../fixtures/generations/"
	for _, entry := range Must(os.ReadDir(dir)) {
		g := Generation{Name: entry.Name(), texts: map[string]string{}, objects: map[string][]*manifest.Object{}}
		files := os.DirFS(dir + entry.Name())
		for _, path := range slices.Concat(Must(fs.Glob(files, "*/*.y*ml")), Must(fs.Glob(files, "*/*/*.yaml"))) {
			g.set(path, string(Must(fs.ReadFile(files, path))))
		}
		all = append(all, g)
	}
	return all
}

func (g Generation) set(path, text string) {
	g.texts[path] = text
	g.objects[path] = Must(manifest.Parse(path, []byte(text)))
}

// Edited returns a copy in which a yq expression has changed one file.
func (g Generation) Edited(path, expression string) Generation {
	edited := Generation{Name: g.Name, texts: maps.Clone(g.texts), objects: maps.Clone(g.objects)}
	edited.set(path, linttest.YQ(expression, g.texts[path]))
	return edited
}

// AsRound returns the model of the generation as a round, which is what repeat checks.
func (g Generation) AsRound() *cluster.Generation {
	set := &input.Input{Kind: input.Round, Dir: g.Name}
	for _, path := range slices.Sorted(maps.Keys(g.objects)) {
		set.Objects = append(set.Objects, g.objects[path]...)
	}
	return cluster.New(set, cluster.Options{})
}

// Run returns a rule's findings on a model, and whether the rule checked anything. It panics on any error.
func Run(rule lint.Rule, g *cluster.Generation) (findings []lint.Finding, checked bool) {
	outcome := lint.Run([]lint.Rule{rule}, g, lint.Settings{})[0]
	for _, problem := range outcome.Problems {
		panic(problem.Message)
	}
	return outcome.Findings, outcome.Status == lint.Passed || outcome.Status == lint.Failed
}
