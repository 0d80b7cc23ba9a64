package platform_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A layer is one API's fields, beside what a table says of them.
type layer struct {
	name               string
	fields, paths      []string
	withoutCounterpart []string
}

func layersOf(table *platform.Table) (capi, mapi layer) {
	read := table.ComparedFields()
	exempt := table.ExemptFields()
	capi = layer{name: table.InfraMachine, paths: slices.Concat(read.CAPI, exempt.CAPI)}
	mapi = layer{name: table.ProviderSpec, paths: slices.Concat(read.MAPI, exempt.MAPI)}
	if table.InfraMachine != "" {
		capi.fields = schema.Builtin().InfraSpec(table.InfraMachine).Fields()
	}
	mapi.fields = schema.Builtin().ProviderSpec(table.ProviderSpec).Fields()
	for _, exemption := range table.Exempt {
		if exemption.HasNoCounterpart {
			capi.withoutCounterpart = append(capi.withoutCounterpart, exemption.CAPI...)
			mapi.withoutCounterpart = append(mapi.withoutCounterpart, exemption.MAPI...)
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

// TestTablesCoverEveryFieldOfTheSchemas fails when regenerated schemas bring a field that upstream has added.
func TestTablesCoverEveryFieldOfTheSchemas(t *testing.T) {
	withMachines(t, func(t *testing.T, table *platform.Table) {
		t.Helper()
		capi, mapi := layersOf(table)
		for _, l := range []layer{capi, mapi} {
			coverage := platform.CoverageOf(l.paths)
			for _, field := range l.fields {
				if !coverage.Covers(field) {
					t.Errorf("%s has %s, which is in no row and no list", l.name, field)
				}
			}
		}
	})
}

// TestEachPathIsAKnownField catches a misspelled path, which a test that edits would write and then find.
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

// has reports whether the API has a field at or below a path.
func (l layer) has(path string) bool {
	path = withEveryItem(fieldpath.Parse(path))
	for _, field := range l.fields {
		if field == path || strings.HasPrefix(field, path+".") || strings.HasPrefix(field, path+"[]") {
			return true
		}
		isOpenMap := strings.HasSuffix(field, "profile")
		if isOpenMap && strings.HasPrefix(path, field+".") {
			return true
		}
	}
	return false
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
			for _, path := range pair[0].withoutCounterpart {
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
			{capi: nil, mapi: "on", want: "warning unmapped-field"},
			{capi: "on", mapi: nil, want: "warning unmapped-field"},
			{capi: "on", mapi: "off", want: "error field-mismatch"},
			{capi: map[string]any{"lanes": 2}, mapi: map[string]any{"lanes": 3}, want: "error field-mismatch"},
			{capi: "on", mapi: "On", want: ""},
			{capi: "", mapi: nil, want: ""},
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

func TestCoverage(t *testing.T) {
	coverage := platform.CoverageOf([]string{"whole", "bare.", "nics[0].net", "ports[1:].id", "disks[?boot=true].size"})
	for path, want := range map[string]bool{
		"WHOLE.below[].a": true,
		"bare.below":      false,
		"nics[].net":      true,
		"nics[1].net":     false,
		"ports[0].id":     false,
		"ports[2].id":     true,
		"disks[].boot":    true,
		"disks[].type":    false,
		"disks":           false,
	} {
		if coverage.Covers(path) != want {
			t.Errorf("Covers(%q) should be %v", path, want)
		}
	}
}
