package platform_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules"
)

// A tree is a fixture's masters and what they refer to, by path, as YAML that a test may edit.
type tree map[string]any

func readTree(dir string) tree {
	files := tree{}
	for _, pattern := range []string{
		"cluster-api/*", "cluster-api/machines/*", "openshift/*master-machines*", "openshift/*control-plane-machine-set*",
		"manifests/cluster-config.yaml", "manifests/cluster-infrastructure*",
	} {
		for _, path := range must(filepath.Glob(filepath.Join(dir, pattern))) {
			if data, err := os.ReadFile(path); err == nil && len(data) > 0 {
				var document any
				must(0, yaml.Unmarshal(data, &document))
				files[must(filepath.Rel(dir, path))] = document
			}
		}
	}
	return files
}

// bootstrap stands for the bootstrap machine, which fix reads and never changes.
const bootstrap cluster.Layer = "bootstrap"

func layerOfFile(path string) cluster.Layer {
	switch {
	case strings.HasSuffix(path, "-bootstrap.yaml"):
		return bootstrap
	case strings.Contains(path, "cluster-api/"):
		return cluster.LayerCAPI
	case strings.Contains(path, "control-plane-machine-set"):
		return cluster.LayerCPMS
	case strings.Contains(path, "master-machines"):
		return cluster.LayerMAPI
	}
	return ""
}

// An edit is one value for every master of a layer.
type edit struct {
	layer cluster.Layer
	path  string
	value any
}

// apply takes a path that starts at the spec of the layer's machines or, with a slash, at that of the infrastructure cluster.
func (files tree) apply(e edit) {
	for path, document := range files {
		var value any // a copy for each file, since later edits reach into it
		must(0, yaml.Unmarshal(must(yaml.Dump(e.value)), &value))
		kind := fmt.Sprint(document.(map[string]any)["kind"])
		inCluster, isOfCluster := strings.CutPrefix(e.path, "/")
		switch {
		case layerOfFile(path) != e.layer:
		case e.layer == cluster.LayerCPMS:
			set(document, "spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value."+e.path, value)
		case e.layer == cluster.LayerMAPI:
			set(document, "spec.providerSpec.value."+e.path, value)
		case isOfCluster && kind != "Cluster" && strings.HasSuffix(kind, "Cluster"):
			set(document, "spec."+inCluster, value)
		case !isOfCluster && strings.Contains(path, "10_inframachine"):
			set(document, "spec."+e.path, value)
		}
	}
}

// fixAfter makes some edits to a fixture, and then repairs it. It says what is amiss, if anything.
func fixAfter(t *testing.T, fixture string, edits []edit, isOwn bool) (amiss string) {
	t.Helper()
	dir, files, from := t.TempDir(), readTree(fixture), edits[len(edits)-1].layer
	for _, e := range edits {
		files.apply(e)
	}
	untouched := map[cluster.Layer]bool{}
	for path, document := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, path), must(yaml.Dump(document)), 0o600))
		untouched[layerOfFile(path)] = true
	}
	linter := checker.New(checker.Options{Rules: rules.All()})
	repair := must(linter.Fix(dir, from, false))
	result := linttest.Result(t, linter, manifest.ProblemInvalid) // some edits give a field the wrong type
	for _, left := range repair.Skipped {
		amiss += "\n    left: " + left.Message
	}
	for _, f := range slices.Concat(repair.NewErrors, result.Findings) {
		if f.Rule == string(manifest.ProblemCrash) {
			t.Errorf("%v: %s", edits, f.Message)
		}
		if f.Severity == lint.Error {
			return amiss + "\n    " + f.Rule + ": " + f.Message
		}
	}
	for _, e := range repair.Edits {
		if layerOfFile(e.Path) == from {
			t.Errorf("%v: the edit is not kept in %s", edits, e.Path)
		}
		delete(untouched, layerOfFile(e.Path))
		must(0, os.WriteFile(e.Path, e.After, 0o600))
	}
	maps.DeleteFunc(untouched, func(layer cluster.Layer, _ bool) bool {
		return layer == "" || layer == bootstrap || layer == from || isOwn && layer == cluster.LayerCPMS
	})
	if len(untouched)+len(result.Errors) > 0 {
		return fmt.Sprintf("%s\n    it does not reach %v %v", amiss, slices.Sorted(maps.Keys(untouched)), result.Errors)
	}
	linter = checker.New(checker.Options{Rules: rules.All()})
	again := must(linter.Fix(dir, from, false))
	findings := linttest.Result(t, linter).Findings
	if len(again.Edits) > 0 || slices.ContainsFunc(findings, isError) {
		t.Errorf("%v: a second fix changes %d files, and finds %v", edits, len(again.Edits), findings)
	}
	return ""
}

func isError(f lint.Finding) bool { return f.Severity == lint.Error }

func valuesFor(table *platform.Table, layer cluster.Layer, path string) (values []any) {
	shape := schema.Builtin().ProviderSpec(table.ProviderSpec)
	if layer == cluster.LayerCAPI {
		shape = schema.Builtin().InfraSpec(table.InfraMachine)
	}
	for _, step := range pathStep.FindAllString(path, -1) {
		if _, below := shape.Key(step); step[0] == '[' {
			shape = shape.Item()
		} else {
			shape = below
		}
	}
	for _, choice := range shape.Choices() {
		values = append(values, choice)
	}
	switch {
	case values != nil:
		return values
	case shape.IsOpenMap():
		return []any{map[string]any{"other": "value"}}
	case shape.ScalarType() == manifest.NumberType:
		return []any{200, 2, 32768}
	case shape.ScalarType() == manifest.BoolType:
		return []any{true, false}
	}
	return []any{"other", "200Gi", "2", map[string]any{}}
}

// A rowCase is one row or detail in one layer.
type rowCase struct {
	name  string
	paths []string
}

func casesOf(table *platform.Table, layer cluster.Layer) (cases []rowCase) {
	side := inMAPI
	if layer == cluster.LayerCAPI {
		side = inCAPI
	}
	for i := range table.Rows {
		row := &table.Rows[i]
		own := rowCase{row.Name, side.source(row).Fields()}
		for j, path := range own.paths {
			if side.source(row).IsOnInfraCluster() {
				own.paths[j] = "/" + path
			}
		}
		cases = append(cases, own)
		for j := range row.Details {
			detail := rowCase{name: row.Name + ": " + row.Details[j].Name}
			for _, list := range side.source(row).Lists() {
				for _, field := range side.source(&row.Details[j]).Fields() {
					detail.paths = append(detail.paths, list[0]+"."+field)
				}
			}
			cases = append(cases, detail)
		}
	}
	return cases
}

// TestFixCarriesEachRowFromEachLayer wants, for each row, some value that every other layer follows.
func TestFixCarriesEachRowFromEachLayer(t *testing.T) {
	needs := readNeeds()
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		for _, layer := range []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS} {
			for i, c := range casesOf(table, layer) {
				isSampled := !isSlowBuild || i%12 == 0
				if len(c.paths) > 0 && isSampled && (layer != cluster.LayerCPMS || !table.LacksCPMS) {
					checkCarrying(t, table, layer, c, needs[table.Key])
				}
			}
		}
	})
}

// A need says what a row takes beyond a value of its type. The file describes it.
type need struct {
	Rows             []string
	Layers           []cluster.Layer
	From, Left, Skip string
	CAPI, MAPI       map[string]any
	At               struct{ CAPI, MAPI string }
	Values           []any
	Everywhere       bool
	IsOwn            bool `yaml:"isOwn"`
}

func readNeeds() (needs map[string][]need) {
	must(0, yaml.Load(must(os.ReadFile("testdata/carry.yaml")), &needs, yaml.WithKnownFields(true)))
	return needs
}

func (n need) isFor(row string, layer cluster.Layer) bool {
	isNamed := func(name string) bool {
		return name == row || strings.HasSuffix(name, ":") && strings.HasPrefix(row, name)
	}
	return slices.ContainsFunc(n.Rows, isNamed) && (n.Layers == nil || slices.Contains(n.Layers, layer))
}

func (n need) companions(edited cluster.Layer) (edits []edit) {
	for layer, values := range map[cluster.Layer]map[string]any{cluster.LayerCAPI: n.CAPI, bootstrap: n.CAPI, cluster.LayerMAPI: n.MAPI, cluster.LayerCPMS: n.MAPI} {
		for _, path := range slices.Sorted(maps.Keys(values)) {
			if layer == edited || n.Everywhere {
				edits = append(edits, edit{layer, path, values[path]})
			}
		}
	}
	return edits
}

func checkCarrying(t *testing.T, table *platform.Table, layer cluster.Layer, c rowCase, needs []need) {
	t.Helper()
	all := need{From: table.Key + "-default"}
	var companions []edit
	for _, n := range needs {
		if !n.isFor(c.name, layer) {
			continue
		}
		if at := map[bool]string{true: n.At.CAPI, false: n.At.MAPI}[layer == cluster.LayerCAPI]; at != "" {
			c.paths = []string{at}
		}
		companions = append(companions, n.companions(layer)...)
		all = need{From: cmp.Or(n.From, all.From), Left: n.Left + all.Left, Skip: n.Skip + all.Skip, Values: append(all.Values, n.Values...), IsOwn: n.IsOwn || all.IsOwn}
	}
	if all.Skip != "" {
		return
	}
	var tried string
	for _, path := range c.paths {
		for _, value := range slices.Concat(all.Values, valuesFor(table, layer, path)) {
			amiss := fixAfter(t, "../../fixtures/generations/"+all.From, append(slices.Clone(companions), edit{layer, path, value}), all.IsOwn)
			switch {
			case amiss == "" && all.Left != "":
				t.Errorf("%s, from %s, is carried after all", c.name, layer)
				return
			case amiss == "" || all.Left != "" && strings.Contains(amiss, all.Left):
				return
			}
			tried += fmt.Sprintf("\n  %s=%v%s", path, value, amiss)
		}
	}
	t.Errorf("%s, from %s:%s", c.name, layer, tried)
}
