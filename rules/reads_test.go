package rules_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules"
)

// unguessableCase has a ConfigMap that only the controller's Deployment shows to be relevant. A filter sees one object at a time,
// so ack-empty-tags cannot declare it, and reports a warning instead of an error if it was dropped.
const unguessableCase = "ack-empty-tags/an undefined variable"

func TestEveryCheckDeclaresItsKindsOfInput(t *testing.T) {
	for _, rule := range rules.All() {
		if rule.Check != nil && len(rule.On) == 0 {
			t.Errorf("%s has no On, so it never runs", rule.ID)
		}
	}
}

// TestRulesReadOnlyWhatTheyDeclare runs each rule twice: on a whole model, and on one that has only the objects
// that the rule declares. If a filter is missing from its Reads, the outcomes differ.
func TestRulesReadOnlyWhatTheyDeclare(t *testing.T) {
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*")) {
		t.Run("generations/"+filepath.Base(dir), func(t *testing.T) {
			checkReads(t, dir, lint.Settings{})
		})
	}
	for _, path := range caseFiles() {
		for _, c := range linttest.ReadCases(path) {
			name := groupOf(path) + "/" + c.Name
			if name == unguessableCase {
				continue
			}
			t.Run(name, func(t *testing.T) {
				dir := c.Build(fixtures).WriteInto(t.TempDir())
				checkReads(t, dir, lint.Settings{InstallerPolicies: parsePolicy(c.Policy)})
			})
		}
	}
}

// checkReads compares the two outcomes of every rule, on each input in a directory.
func checkReads(t *testing.T, dir string, settings lint.Settings) {
	t.Helper()
	for _, model := range modelsIn(dir) {
		for _, rule := range rules.All() {
			if rule.ScansAll {
				continue
			}
			want := lint.Run([]lint.Rule{rule}, model, settings)
			got := lint.Run([]lint.Rule{rule}, withOnlyDeclaredObjects(model, rule), settings)
			if !reflect.DeepEqual(want, got) {
				t.Errorf("%s reads an object that its Reads does not list (-all objects +declared objects):\n%s", rule.ID, cmp.Diff(want, got))
			}
		}
	}
}

// modelsIn returns the model of each input in a directory. An install directory is also modelled as a round,
// since some rules check more there.
func modelsIn(dir string) []*cluster.Generation {
	var models []*cluster.Generation
	var loader input.Loader
	for _, source := range input.Find([]string{dir}, input.FindOptions{}) {
		in := loader.Load(source, "", input.KeepAll)
		models = append(models, cluster.New(in, cluster.Options{}))
		if in.Kind == input.InstallDir {
			in.Kind = input.Round
			models = append(models, cluster.New(in, cluster.Options{}))
		}
	}
	return models
}

// withOnlyDeclaredObjects returns a copy of a model that lacks the objects that a rule does not declare.
// The model is not built again, so what it has worked out from all the objects, such as its extent, stays the same.
func withOnlyDeclaredObjects(model *cluster.Generation, rule lint.Rule) *cluster.Generation {
	reduced := *model
	reduced.Objects = nil
	for _, object := range model.Objects {
		if manifest.MatchesAny(cluster.ModelObjects, object) || manifest.MatchesAny(rule.Reads, object) {
			reduced.Objects = append(reduced.Objects, object)
		}
	}
	return &reduced
}
