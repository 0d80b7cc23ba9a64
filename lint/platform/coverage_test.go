package platform_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
)

var anySelector = regexp.MustCompile(`\[[^\]]*\]`)

// A layer is one API's fields, beside what a table says of them.
type layer struct {
	name            string
	fields, paths   []string
	withoutOpposite []string
}

func layersOf(table *platform.Table) (capi, mapi layer) {
	read, exempt := table.Fields()
	capi = layer{name: table.InfraMachine, paths: slices.Concat(read.CAPI, exempt.CAPI)}
	mapi = layer{name: table.ProviderSpec, paths: slices.Concat(read.MAPI, exempt.MAPI)}
	if table.InfraMachine != "" {
		capi.fields = schema.Builtin().InfraSpec(table.InfraMachine).Fields()
	}
	mapi.fields = schema.Builtin().ProviderSpec(table.ProviderSpec).Fields()
	for _, exemption := range table.Exempt {
		if exemption.HasNoCounterpart() {
			capi.withoutOpposite = append(capi.withoutOpposite, exemption.CAPI...)
			mapi.withoutOpposite = append(mapi.withoutOpposite, exemption.MAPI...)
		}
	}
	return capi, mapi
}

func withMachines(t *testing.T, test func(*testing.T, *platform.Table)) {
	t.Helper()
	for _, table := range platform.All() {
		if table.ProviderSpec != "" {
			t.Run(table.Name, func(t *testing.T) { test(t, table) })
		}
	}
}

// TestTablesHoldEveryFieldOfTheSchemas fails when regenerated schemas bring a field that upstream has added.
func TestTablesHoldEveryFieldOfTheSchemas(t *testing.T) {
	withMachines(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		capi, mapi := layersOf(table)
		for _, l := range []layer{capi, mapi} {
			coverage := platform.CoverageOf(l.paths)
			for _, field := range l.fields {
				if !coverage.Holds(field) {
					t.Errorf("%s has %s, which is in no row and no list", l.name, field)
				}
			}
		}
	})
}

// TestEachPathIsAKnownField catches a misspelt path, which a test that edits would write and then find.
func TestEachPathIsAKnownField(t *testing.T) {
	withMachines(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		capi, mapi := layersOf(table)
		for _, l := range []layer{capi, mapi} {
			for _, path := range l.paths {
				if !l.has(path) && !isOfAnotherList(table, path) {
					t.Errorf("%s has no %s", l.name, path)
				}
			}
		}
	})
}

func (l layer) has(path string) bool {
	path = strings.TrimSuffix(anySelector.ReplaceAllString(path, "[]"), ".")
	return slices.ContainsFunc(l.fields, func(field string) bool {
		isOpenMap := strings.HasSuffix(field, "profile") && strings.HasPrefix(path, field+".")
		return field == path || strings.HasPrefix(field, path+".") || strings.HasPrefix(field, path+"[]") || isOpenMap
	})
}

// isOfAnotherList excuses a detail that is read in both of OpenStack's lists of ports, and that only one has.
func isOfAnotherList(table *platform.Table, path string) bool {
	_, mapi := layersOf(table)
	list, detail, _ := strings.Cut(path, "].")
	return table.Name == "OpenStack" && list != "networks[0" && (mapi.has("networks[]."+detail) || mapi.has("ports[]."+detail))
}

func TestNoFieldWithoutCounterpartHasANamesake(t *testing.T) {
	eachTable(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		capi, mapi := layersOf(table)
		for _, pair := range [][2]layer{{capi, mapi}, {mapi, capi}} {
			for _, path := range pair[0].withoutOpposite {
				if pair[1].has(path) {
					t.Errorf("%s is said to have no counterpart, but %s has it too", path, pair[1].name)
				}
			}
		}
	})
}

func TestAMadeUpFieldIsReportedOnEveryPlatform(t *testing.T) {
	const capiField, mapiField = "spec.quantumLink", "spec.providerSpec.value.quantumLink"
	withMachines(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		for _, c := range []struct {
			capi, mapi any
			want       string
		}{
			{nil, "on", "warning unmapped-field"},
			{"on", nil, "warning unmapped-field"},
			{"on", "off", "error field-mismatch"},
			{map[string]any{"lanes": 2}, map[string]any{"lanes": 3}, "error field-mismatch"},
			{"on", "On", ""},
			{"", nil, ""},
		} {
			if c.capi != nil && table.InfraMachine == "" {
				continue
			}
			m := readMaster(generationsOf(t, table)[0])
			set(m.CAPI, capiField, c.capi)
			set(m.MAPI, mapiField, c.mapi)
			if got := verdictsOf(m.check(t)); got != c.want {
				t.Errorf("%v against %v: got %q, want %q", c.capi, c.mapi, got, c.want)
			}
		}
	})
}

func verdictsOf(result *checker.Result) string {
	var verdicts []string
	for _, f := range result.Findings {
		verdicts = append(verdicts, f.Severity.String()+" "+f.Rule)
	}
	return strings.Join(verdicts, ", ")
}
