package platform_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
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

// A master is the objects that bear on master-0 of a fixture, as YAML that a test may edit.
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
	linter := checker.New(checker.Options{Rules: rules.All()})
	linter.Check(t.Context(), []string{"-"}, bytes.NewReader(must(json.Marshal(objects))))
	result := linttest.Result(t, linter, manifest.ProblemInvalid) // some edits give a field the wrong type
	result.Findings = slices.DeleteFunc(result.Findings, func(f lint.Finding) bool { return f.Severity == lint.Info })
	return result
}

var pathStep = regexp.MustCompile(`\[[^\]]*\]|[^.\[]+`)

// set puts a value at a path of the tables' language. It makes what is missing on the way.
func set(document any, path string, value any) {
	withSteps(document, pathStep.FindAllString(path, -1), value)
}

func withSteps(document any, steps []string, value any) any {
	if len(steps) == 0 {
		return value
	}
	if selector, isList := strings.CutPrefix(steps[0], "["); isList {
		list, _ := document.([]any)
		list, index := pick(list, strings.TrimSuffix(selector, "]"))
		list[index] = withSteps(list[index], steps[1:], value)
		return list
	}
	fields, isMap := document.(map[string]any)
	if !isMap {
		fields = map[string]any{}
	}
	fields[steps[0]] = withSteps(fields[steps[0]], steps[1:], value)
	return fields
}

// pick finds an item that the selector matches, or adds one.
func pick(list []any, selector string) ([]any, int) {
	index, _ := strconv.Atoi(strings.TrimSuffix(selector, ":"))
	// In every fixture the boot disk is the first, and the private load balancer the second.
	if strings.Contains(selector, "!=") || selector == "?public=false" {
		index = 1
	}
	for len(list) <= index {
		list = append(list, nil)
	}
	return list, index
}
