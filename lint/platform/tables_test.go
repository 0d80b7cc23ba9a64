package platform_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A table does not give a field's type, so each of these is tried until one is accepted.
var otherValues = []any{"other", 7777, true, false, "1Gi", "ReadOnly", "switchdev", map[string]any{"other": "value"}, nil}

func eachTable(t *testing.T, test func(*testing.T, *platform.Table)) {
	t.Helper()
	for _, table := range platform.All() {
		if table.InfraMachine != "" {
			t.Run(table.Name, func(t *testing.T) {
				t.Parallel()
				test(t, table)
			})
		}
	}
}

// A side is one of the places where a row can be changed.
type side struct {
	source func(*platform.Row) *platform.Source
	rule   string
}

var (
	inCAPI   = side{source: func(r *platform.Row) *platform.Source { return &r.CAPI }}
	inMAPI   = side{source: func(r *platform.Row) *platform.Source { return &r.MAPI }}
	inConfig = side{source: func(r *platform.Row) *platform.Source { return &r.Config }, rule: "install-config-drift"}
)

// edit sets a path of one of a row's sources.
func (m *master) edit(table *platform.Table, row *platform.Row, source *platform.Source, path string, value any) {
	switch {
	case source == &row.MAPI:
		set(m.MAPI, "spec.providerSpec.value."+path, value)
	case source.IsOnOwner():
		set(m.Owner, "spec."+path, value)
	case source.IsOnInfraCluster():
		set(m.InfraCluster, "spec."+path, value)
	case source == &row.CAPI:
		set(m.CAPI, "spec."+path, value)
	case source.IsOnPlatform():
		set(m.Config, "platform."+table.Key+"."+path, value)
	default:
		// A list of choices is replaced, or the machine's own would still be among them.
		if list, isList := strings.CutSuffix(path, "[]"); isList {
			path, value = list, []any{value}
		}
		set(m.Config, "controlPlane.platform."+table.Key+"."+path, value)
	}
}

// someEditGives tries each path with each value, until master-0 gets a finding of the rule that starts with the row's name.
func someEditGives(t *testing.T, from *master, paths []string, edit func(*master, string, any), rule, name string) bool {
	t.Helper()
	for _, path := range paths {
		for _, value := range otherValues {
			m := from.clone()
			edit(m, path, value)
			result := m.check(t)
			if len(result.Errors) == 0 && slices.ContainsFunc(result.Findings, func(f lint.Finding) bool {
				return f.Rule == rule && f.Subject == "master-0" && (strings.HasPrefix(f.Predicate, name) || rule == name)
			}) {
				return true
			}
		}
	}
	return false
}

// TestEachRowGivesItsOwnFinding changes each row in each layer, and in the install-config, in turn.
func TestEachRowGivesItsOwnFinding(t *testing.T) {
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		original := readMaster(generationsOf(t, table)[0])
		if result := original.check(t); len(result.Findings)+len(result.Errors) > 0 {
			t.Fatalf("the fixture is not sound: %+v %+v", result.Findings, result.Errors)
		}
		rows := slices.Concat([]platform.Row{table.ZoneRow(), {Name: "subnet", Pair: table.Subnet}}, table.Rows)
		for i := range rows {
			for _, s := range []side{inCAPI, inMAPI, inConfig} {
				row, rule, name := &rows[i], "field-mismatch", rows[i].Name+": "
				if i < 2 && s.rule == "" {
					rule, name = row.Name+"-mismatch", row.Name+"-mismatch"
				}
				source, from := s.source(row), startFor(table, row, original)
				edit := func(m *master, path string, value any) { m.edit(table, row, source, path, value) }
				paths := source.Fields()
				if table.Name == "AWS" && row.Name == "subnet" && source.IsDefined() {
					paths = []string{"subnet.filters[0].values[0]"}
				}
				if source.IsDefined() && !someEditGives(t, from, paths, edit, cmp.Or(s.rule, rule), name) {
					t.Errorf("%s: no change to %s gives %s", row.Name, paths, cmp.Or(s.rule, rule))
				}
				checkDetails(t, table, row, s, original)
			}
		}
	})
}

// startFor prepares the rows that say nothing until another field is set, or is gone.
func startFor(table *platform.Table, row *platform.Row, original *master) *master {
	m := original.clone()
	switch table.Name + " " + row.Name {
	case "AWS zone": // a CAPI machine's zone is its subnet's
		set(m.Owner, "spec.failureDomain", "us-east-1a")
		set(m.CAPI, "spec.subnet", nil)
	case "PowerVS cluster's workspace":
		set(m.CAPI, "spec.serviceInstance", nil)
	case "PowerVS network":
		set(m.CAPI, "spec.network.name", "one")
		set(m.MAPI, "spec.providerSpec.value.network", map[string]any{"type": "Name", "name": "one"})
	case "PowerVS SSH key":
		set(m.CAPI, "spec.sshKey", "one")
		set(m.MAPI, "spec.providerSpec.value.keyPairName", "one")
	case "Azure data disks": // the layers' defaults differ
		set(m.CAPI, "spec.dataDisks[0].cachingType", "None")
	}
	return m
}

// checkDetails gives both layers and the install-config one item of a list, and then changes each of its details.
func checkDetails(t *testing.T, table *platform.Table, row *platform.Row, s side, original *master) {
	t.Helper()
	for i := range row.Details {
		detail := &row.Details[i]
		fields := s.source(detail).Fields()
		found := len(fields) == 0
		for _, inMachine := range row.MAPI.Lists() {
			for _, name := range []any{"1Gi", 7777} {
				from := startFor(table, row, original)
				lists := map[*platform.Source][2]string{&row.CAPI: row.CAPI.Lists()[0], &row.MAPI: inMachine}
				if s.rule != "" && row.Config.IsDefined() {
					lists[&row.Config] = row.Config.Lists()[0]
				}
				for source, list := range lists {
					if list[0] != list[1] {
						from.edit(table, row, source, list[1], name)
					}
				}
				source := s.source(row)
				edit := func(m *master, path string, value any) { m.edit(table, row, source, lists[source][0]+"."+path, value) }
				found = found || someEditGives(t, from, fields, edit, cmp.Or(s.rule, "field-mismatch"), detail.Name+" of ")
			}
		}
		if !found {
			t.Errorf("%s, %s: no change to %s is found", row.Name, detail.Name, fields)
		}
	}
}

func leavesOf(node *manifest.Node) (leaves []*manifest.Node) {
	if node.IsScalar() {
		return []*manifest.Node{node}
	}
	for _, child := range node.Children() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}

func anotherValue(leaf *manifest.Node) any {
	if number, isNumber := leaf.Int(); isNumber {
		return number + 1
	}
	if truth, err := strconv.ParseBool(leaf.Text()); err == nil {
		return !truth
	}
	return leaf.Text() + "9"
}

func isExempt(table *platform.Table, path string) bool {
	_, exempt := table.Fields()
	field := anySelector.ReplaceAllString(strings.TrimPrefix(path, ".spec."), "[]")
	return platform.CoverageOf(exempt.CAPI).Holds(field) || strings.HasSuffix(field, "availabilityZone.from") // any value but Machine means Name
}

// comparesLayers reports whether a rule that compares the layers has noticed a change. Where a
// zone is looked up, a changed subnet or cluster leaves it unknown, and then the rule must say so.
func comparesLayers(result *checker.Result) bool {
	return slices.ContainsFunc(result.Rules, func(tally checker.Tally) bool {
		switch tally.ID {
		case "zone-mismatch":
			return tally.Failed+tally.Skipped > 0
		case "field-mismatch", "subnet-mismatch":
			return slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Rule == tally.ID && f.Severity == lint.Error })
		}
		return false
	})
}

// TestTablesAreComplete changes each value that the installer wrote into an infrastructure machine.
func TestTablesAreComplete(t *testing.T) {
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		for _, dir := range generationsOf(t, table) {
			original := readMaster(dir)
			if comparesLayers(original.check(t)) {
				t.Fatalf("%s is not sound", dir)
			}
			spec := must(manifest.Parse("capi.json", must(json.Marshal(original.CAPI))))[0].Root.Key("spec")
			for _, leaf := range leavesOf(spec) {
				edited := original.clone()
				withSteps(edited.CAPI, stepsOf(leaf.Path().String()), anotherValue(leaf))
				if !isExempt(table, leaf.Path().String()) && !comparesLayers(edited.check(t)) {
					t.Errorf("%s: %s is neither compared nor listed as having no counterpart", dir, leaf.Path().String())
				}
			}
		}
	})
}

// stepsOf splits a yq path, in which a key that has dots stands in brackets and quotes.
func stepsOf(path string) []string {
	steps := pathStep.FindAllString(path, -1)
	for i, step := range steps {
		var key string
		if _, err := fmt.Sscanf(step, "[%q]", &key); err == nil {
			steps[i] = key
		}
	}
	return steps
}
