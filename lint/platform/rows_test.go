package platform_test

import (
	"encoding/json"
	"regexp"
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

// A side is one of the three sources of a row.
type side int

const (
	inCAPI side = iota
	inMAPI
	inConfig
)

func (s side) source(row *platform.Row) *platform.Source {
	switch s {
	case inCAPI:
		return &row.CAPI
	case inMAPI:
		return &row.MAPI
	default:
		return &row.Config
	}
}

// rule returns the rule that reports a change to this side of an ordinary row.
func (s side) rule() string {
	if s == inConfig {
		return "install-config-drift"
	}
	return "field-mismatch"
}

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
			path = list
			value = []any{value}
		}
		set(m.Config, "controlPlane.platform."+table.Key+"."+path, value)
	}
}

// A search tries edits to a master until one gets the expected finding.
type search struct {
	table *platform.Table
	row   *platform.Row
	side  side
	rule  string
	// predicate must match the finding's, unless it is nil.
	predicate *regexp.Regexp
}

// namingSetting matches a predicate that is about a setting. The pattern in next is what must follow the setting's name.
func namingSetting(name, next string) *regexp.Regexp {
	return regexp.MustCompile(`^[^"]*? (has|sets|does not set) ` + regexp.QuoteMeta(name) + next)
}

// succeeds sets each path to each value in turn, and reports whether master-0 ever gets the finding.
func (s search) succeeds(t *testing.T, original *master, paths []string) bool {
	t.Helper()
	for _, path := range paths {
		for _, value := range otherValues {
			m := original.clone()
			m.edit(s.table, s.row, s.side.source(s.row), path, value)
			if s.isFoundIn(m.check(t)) {
				return true
			}
		}
	}
	return false
}

func (s search) isFoundIn(result *checker.Result) bool {
	if len(result.Errors) > 0 {
		return false
	}
	for _, f := range result.Findings {
		if f.Rule != s.rule || f.Subject != "master-0" {
			continue
		}
		if s.predicate == nil || s.predicate.MatchString(f.Predicate) {
			return true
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
			t.Fatalf("the fixture has findings: %+v %+v", result.Findings, result.Errors)
		}
		rows := slices.Concat([]platform.Row{table.ZoneRow(), {Name: "subnet", Pair: table.Subnet}}, table.Rows)
		for i := range rows {
			for _, s := range []side{inCAPI, inMAPI, inConfig} {
				checkRow(t, table, &rows[i], s, original)
				checkDetails(t, table, &rows[i], s, original)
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

// checkRow changes one side of a row.
func checkRow(t *testing.T, table *platform.Table, row *platform.Row, s side, original *master) {
	t.Helper()
	if !s.source(row).IsDefined() {
		return
	}
	expected := search{table: table, row: row, side: s, rule: s.rule(), predicate: namingSetting(row.Name, `( "|, but| \(default| to an empty)`)}
	hasOwnRule := row.Name == "zone" || row.Name == "subnet"
	if hasOwnRule && s != inConfig {
		expected.rule = row.Name + "-mismatch"
		expected.predicate = nil
	}
	paths := s.source(row).Fields()
	if table.Name == "AWS" && row.Name == "subnet" {
		paths = []string{"subnet.filters[0].values[0]"}
	}
	if !expected.succeeds(t, startFor(table, row, original), paths) {
		t.Errorf("%s: no change to %s gives %s", row.Name, paths, expected.rule)
	}
}

// checkDetails changes one side of each detail of a row.
func checkDetails(t *testing.T, table *platform.Table, row *platform.Row, s side, original *master) {
	t.Helper()
	for i := range row.Details {
		detail := &row.Details[i]
		fields := s.source(detail).Fields()
		expected := search{table: table, row: row, side: s, rule: s.rule(), predicate: namingSetting(detail.Name, " of ")}
		if len(fields) > 0 && !expected.succeedsInItem(t, original, fields) {
			t.Errorf("%s, %s: no change to %s is found", row.Name, detail.Name, fields)
		}
	}
}

// succeedsInItem gives each side of the row one item with the same name, and then changes the fields of that item.
func (s search) succeedsInItem(t *testing.T, original *master, fields []string) bool {
	t.Helper()
	for _, mapiList := range s.row.MAPI.Lists() {
		lists := map[side]platform.List{inCAPI: s.row.CAPI.Lists()[0], inMAPI: mapiList}
		if s.side == inConfig {
			lists[inConfig] = s.row.Config.Lists()[0]
		}
		var paths []string
		for _, field := range fields {
			paths = append(paths, lists[s.side].Item+"."+field)
		}
		for _, name := range []any{"1Gi", 7777} {
			m := startFor(s.table, s.row, original)
			for listSide, list := range lists {
				if list.Name != list.Item {
					m.edit(s.table, s.row, listSide.source(s.row), list.Name, name)
				}
			}
			if s.succeeds(t, m, paths) {
				return true
			}
		}
	}
	return false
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

// isExempt reports whether a table need not compare a field of an infrastructure machine.
func isExempt(table *platform.Table, field *manifest.Node) bool {
	exempt := table.ExemptFields()
	path := withEveryItem(field.Path()[1:]) // without "spec"
	// In OpenStack's availabilityZone.from, any value but Machine means Name.
	return platform.CoverageOf(exempt.CAPI).Covers(path) || strings.HasSuffix(path, "availabilityZone.from")
}

// comparesLayers reports whether a rule that compares the layers has noticed a change. Where a
// zone is looked up, a changed subnet or cluster leaves it unknown, and then the rule must say so.
func comparesLayers(result *checker.Result) bool {
	for _, tally := range result.Rules {
		if tally.ID == "zone-mismatch" && tally.Failed+tally.Skipped > 0 {
			return true
		}
	}
	for _, f := range result.Findings {
		isMismatch := f.Rule == "field-mismatch" || f.Rule == "subnet-mismatch"
		if isMismatch && f.Severity == lint.Error {
			return true
		}
	}
	return false
}

// TestTablesAreComplete changes each value that the installer wrote into an infrastructure machine.
func TestTablesAreComplete(t *testing.T) {
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		for _, dir := range generationsOf(t, table) {
			original := readMaster(dir)
			if comparesLayers(original.check(t)) {
				t.Fatalf("%s has findings", dir)
			}
			spec := must(manifest.Parse("capi.json", must(json.Marshal(original.CAPI))))[0].Root.Key("spec")
			for _, leaf := range leavesOf(spec) {
				edited := original.clone()
				setAt(edited.CAPI, leaf.Path(), anotherValue(leaf))
				if !isExempt(table, leaf) && !comparesLayers(edited.check(t)) {
					t.Errorf("%s: %s is neither compared nor listed as having no counterpart", dir, leaf.Path())
				}
			}
		}
	})
}
