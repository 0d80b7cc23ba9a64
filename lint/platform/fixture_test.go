package platform_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// generationsOf finds a platform's fixtures by its key.
func generationsOf(t *testing.T, table *platform.Table) []string {
	t.Helper()
	dirs := must(filepath.Glob("../../fixtures/generations/" + table.Key + "-default"))
	if len(dirs) == 0 {
		t.Fatalf("%s has no fixture called %s-default", table.Name, table.Key)
	}
	return append(dirs, must(filepath.Glob("../../fixtures/generations/"+table.Key+"-customised"))...)
}

// A master is the objects that describe master-0 of a fixture, as YAML that a test may edit.
type master struct {
	Owner, CAPI, MAPI, Config, InfraCluster any
	Others                                  []any
}

func readMaster(dir string) *master {
	m := &master{}
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var object map[string]any
		must(0, yaml.Unmarshal(must(os.ReadFile(path)), &object))
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "10_machine_") && strings.HasSuffix(name, "-master-0.yaml"):
			m.Owner = object
		case strings.HasSuffix(name, "-master-0.yaml"):
			m.CAPI = object
		case strings.HasSuffix(name, "master-machines-0.yaml"):
			m.MAPI = object
		case name == "cluster-config.yaml":
			return yaml.Unmarshal([]byte(object["data"].(map[string]any)["install-config"].(string)), &m.Config)
		case object["kind"] != "Cluster" && strings.HasSuffix(fmt.Sprint(object["kind"]), "Cluster"):
			m.InfraCluster = object
		case strings.Contains(name, "infrastructure") || strings.HasPrefix(name, "0"):
			m.Others = append(m.Others, object)
		}
		return nil
	}))
	return m
}

func (m *master) clone() *master {
	var copied master
	must(0, json.Unmarshal(must(json.Marshal(m)), &copied))
	return &copied
}

func (m *master) check(t *testing.T) *checker.Result {
	t.Helper()
	objects := append([]any{m.Owner, m.CAPI, m.MAPI, m.Config, m.InfraCluster}, m.Others...)
	c := checker.New(checker.Options{Rules: rules.All()})
	c.CheckPaths(t.Context(), []string{"-"}, input.FindOptions{Stdin: bytes.NewReader(must(json.Marshal(objects)))})
	result := linttest.Result(t, c, manifest.ProblemInvalid) // some edits give a field the wrong type
	var findings []lint.Finding
	for _, f := range result.Findings {
		if f.Severity != lint.Info && f.Rule != "known-installer-bug" {
			findings = append(findings, f)
		}
	}
	result.Findings = findings
	return result
}

// set puts a value at a path in a document, and creates the maps and lists that lead there.
func set(document any, path string, value any) { setAt(document, fieldpath.Parse(path), value) }

func setAt(document any, path fieldpath.Path, value any) any {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	if step.Kind == fieldpath.Key {
		fields, isMap := document.(map[string]any)
		if !isMap {
			fields = map[string]any{}
		}
		fields[step.Key] = setAt(fields[step.Key], path[1:], value)
		return fields
	}
	list, _ := document.([]any)
	index := indexFor(step)
	for len(list) <= index {
		list = append(list, nil)
	}
	list[index] = setAt(list[index], path[1:], value)
	return list
}

// indexFor returns the index of an item that a step selects. In every fixture the boot disk is the first, and the private
// load balancer the second.
func indexFor(step fieldpath.Step) int {
	if step.Kind == fieldpath.AllButFirst || step.Kind == fieldpath.WhereNot || step.Key == "public" {
		return 1
	}
	return step.Index
}

// withEveryItem returns a path in which each step into a list is "[]", as the schemas list their fields.
func withEveryItem(path fieldpath.Path) string {
	var general fieldpath.Path
	for _, step := range path {
		if step.Kind != fieldpath.Key {
			step = fieldpath.Step{Kind: fieldpath.Every}
		}
		general = append(general, step)
	}
	return general.Relative()
}
