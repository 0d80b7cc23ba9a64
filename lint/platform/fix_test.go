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
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules"
)

// This file tests that "manifestlint fix" can write each row of each table, from each layer to the others.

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

// bootstrap is a pseudo-layer for the bootstrap machine, which fix reads and never changes.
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
		if layerOfFile(path) != e.layer {
			continue
		}
		var value any // a copy for each file, since later edits reach into it
		must(0, yaml.Unmarshal(must(yaml.Dump(e.value)), &value))
		kind := fmt.Sprint(document.(map[string]any)["kind"])
		inCluster, isOfCluster := strings.CutPrefix(e.path, "/")
		switch {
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

// rulesOfOneRow leaves out provider-refusal. It rejects many a field that is set alone, and fix must still be able to write each.
func rulesOfOneRow() []lint.Rule {
	return slices.DeleteFunc(rules.All(), func(rule lint.Rule) bool { return rule.ID == "provider-refusal" })
}

// fixAfter makes some edits to a fixture, and then repairs it. It says what went wrong, if anything.
func fixAfter(t *testing.T, fixture string, edits []edit, isOwn bool) (problem string) {
	t.Helper()
	dir := t.TempDir()
	files := readTree(fixture)
	from := edits[len(edits)-1].layer
	for _, e := range edits {
		files.apply(e)
	}
	unchanged := map[cluster.Layer]bool{}
	for path, document := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, path), must(yaml.Dump(document)), 0o600))
		unchanged[layerOfFile(path)] = true
	}
	c := checker.New(checker.Options{Rules: rulesOfOneRow()})
	repair := must(c.PlanFix(dir, from, false))
	result := linttest.Result(t, c, manifest.ProblemInvalid) // some edits give a field the wrong type
	for _, left := range repair.Skipped {
		problem += "\n    left: " + left.Message
	}
	for _, f := range slices.Concat(repair.NewErrors, result.Findings) {
		if f.Rule == string(manifest.ProblemCrash) {
			t.Errorf("%v: %s", edits, f.Message)
		}
		if f.Severity == lint.Error {
			return problem + "\n    " + f.Rule + ": " + f.Message
		}
	}
	for _, e := range repair.Edits {
		// A disk that is added to the Machines with no type gets the webhook's default written out.
		hasNewDefault := strings.Contains(string(e.After), "pd-standard") && !strings.Contains(string(e.Before), "pd-standard")
		if layerOfFile(e.Path) == from && !hasNewDefault {
			t.Errorf("%v: the edit is not kept in %s", edits, e.Path)
		}
		delete(unchanged, layerOfFile(e.Path))
		must(0, os.WriteFile(e.Path, e.After, 0o600))
	}
	for _, layer := range []cluster.Layer{"", bootstrap, from} {
		delete(unchanged, layer)
	}
	if isOwn {
		delete(unchanged, cluster.LayerCPMS)
	}
	if len(unchanged)+len(result.Errors) > 0 {
		return fmt.Sprintf("%s\n    it does not reach %v %v", problem, slices.Sorted(maps.Keys(unchanged)), result.Errors)
	}
	c = checker.New(checker.Options{Rules: rulesOfOneRow()})
	again := must(c.PlanFix(dir, from, false))
	findings := linttest.Result(t, c).Findings
	if len(again.Edits) > 0 || slices.ContainsFunc(findings, isError) {
		t.Errorf("%v: a second fix changes %d files, and finds %v", edits, len(again.Edits), findings)
	}
	return ""
}

func isError(f lint.Finding) bool { return f.Severity == lint.Error }

// valuesFor returns some values of the type that a field has.
func valuesFor(table *platform.Table, layer cluster.Layer, path string) (values []any) {
	shape := schema.Builtin().ProviderSpec(table.ProviderSpec)
	if layer == cluster.LayerCAPI {
		shape = schema.Builtin().InfraSpec(table.InfraMachine)
	}
	for _, step := range fieldpath.Parse(path) {
		if step.Kind == fieldpath.Key {
			_, shape = shape.Key(step.Key)
		} else {
			shape = shape.Item()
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
		own := rowCase{name: row.Name, paths: side.source(row).Fields()}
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
					detail.paths = append(detail.paths, list.Item+"."+field)
				}
			}
			cases = append(cases, detail)
		}
	}
	return cases
}

// TestFixPropagatesEachRowFromEachLayer wants, for each row, some value that every other layer follows.
func TestFixPropagatesEachRowFromEachLayer(t *testing.T) {
	needs := readNeeds()
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		for _, layer := range []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS} {
			if layer == cluster.LayerCPMS && table.LacksCPMS {
				continue
			}
			for i, c := range casesOf(table, layer) {
				isSampled := !isSlowBuild || i%12 == 0
				if len(c.paths) > 0 && isSampled {
					checkPropagation(t, table, layer, c, needs[table.Key])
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
	must(0, yaml.Load(must(os.ReadFile("testdata/fix.yaml")), &needs, yaml.WithKnownFields(true)))
	return needs
}

// isFor reports whether the entry applies to a row. A name that ends in a colon stands for all the details of a list.
func (n need) isFor(row string, layer cluster.Layer) bool {
	if n.Layers != nil && !slices.Contains(n.Layers, layer) {
		return false
	}
	for _, name := range n.Rows {
		isDetail := strings.HasSuffix(name, ":") && strings.HasPrefix(row, name)
		if name == row || isDetail {
			return true
		}
	}
	return false
}

func (n need) companions(edited cluster.Layer) (edits []edit) {
	byLayer := map[cluster.Layer]map[string]any{
		cluster.LayerCAPI: n.CAPI, bootstrap: n.CAPI, cluster.LayerMAPI: n.MAPI, cluster.LayerCPMS: n.MAPI,
	}
	for layer, values := range byLayer {
		for _, path := range slices.Sorted(maps.Keys(values)) {
			if layer == edited || n.Everywhere {
				edits = append(edits, edit{layer: layer, path: path, value: values[path]})
			}
		}
	}
	return edits
}

func checkPropagation(t *testing.T, table *platform.Table, layer cluster.Layer, c rowCase, needs []need) {
	t.Helper()
	all := need{From: table.Key + "-default"}
	var companions []edit
	for _, n := range needs {
		if !n.isFor(c.name, layer) {
			continue
		}
		at := n.At.MAPI
		if layer == cluster.LayerCAPI {
			at = n.At.CAPI
		}
		if at != "" {
			c.paths = []string{at}
		}
		companions = append(companions, n.companions(layer)...)
		all.From = cmp.Or(n.From, all.From)
		all.Left = n.Left + all.Left
		all.Skip = n.Skip + all.Skip
		all.Values = append(all.Values, n.Values...)
		all.IsOwn = all.IsOwn || n.IsOwn
	}
	if all.Skip != "" {
		return
	}
	var tried string
	for _, path := range c.paths {
		for _, value := range slices.Concat(all.Values, valuesFor(table, layer, path)) {
			edits := append(slices.Clone(companions), edit{layer: layer, path: path, value: value})
			problem := fixAfter(t, "../../fixtures/generations/"+all.From, edits, all.IsOwn)
			switch {
			case problem == "" && all.Left != "":
				t.Errorf("%s, from %s, is repaired after all", c.name, layer)
				return
			case problem == "":
				return
			case all.Left != "" && strings.Contains(problem, all.Left):
				return
			}
			tried += fmt.Sprintf("\n  %s=%v%s", path, value, problem)
		}
	}
	t.Errorf("%s, from %s:%s", c.name, layer, tried)
}

func TestFixWritesAnEntryWhoseKeyEndsLikeItsMap(t *testing.T) {
	edits := []edit{
		{layer: cluster.LayerCAPI, path: "additionalTags.subtags", value: "value"},
	}
	if problem := fixAfter(t, "../../fixtures/generations/azure-default", edits, false); problem != "" {
		t.Error(problem)
	}
}
