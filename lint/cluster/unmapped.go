package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Field is a setting that a user adds to a platform's table. With both paths it is compared, and
// with one it has no counterpart.
type Field struct {
	Platform string
	// CAPI starts at the infrastructure machine's spec, and MAPI at the provider spec.
	CAPI, MAPI string
	// Spellings go from a value of Cluster API to Machine API's word for it.
	Spellings map[string]string
	// Default is what both layers take if they omit the field, as Machine API spells it.
	Default string
}

// Validate says what is wrong with a field, if anything.
func (f *Field) Validate() error {
	if table := platform.Named(f.Platform); table == nil || table.ProviderSpec == "" {
		return fmt.Errorf("%q is no platform that has machines", f.Platform)
	}
	if f.CAPI == "" && f.MAPI == "" {
		return errors.New("a field needs a path in capi, in mapi or in both")
	}
	for _, path := range []string{f.CAPI, f.MAPI} {
		if path != "" && !platform.IsPlainPath(path) {
			return fmt.Errorf("%q is no path; write one such as disks[].size, with no leading dot", path)
		}
	}
	return nil
}

// declared is what the user's fields add to one platform's table.
type declared struct {
	rows       []platform.Row
	capi, mapi *platform.Coverage
}

func declaredFor(table *platform.Table, fields []Field) declared {
	var rows []platform.Row
	var capi, mapi []string
	for _, field := range fields {
		if platform.Named(field.Platform) != table {
			continue
		}
		if field.CAPI != "" {
			capi = append(capi, field.CAPI)
		}
		if field.MAPI != "" {
			mapi = append(mapi, field.MAPI)
		}
		if field.CAPI != "" && field.MAPI != "" {
			rows = append(rows, platform.DeclaredRow(field.CAPI, field.MAPI, field.Spellings, field.Default))
		}
	}
	return declared{rows, platform.CoverageOf(capi), platform.CoverageOf(mapi)}
}

// Unmapped lists the fields that a master sets, which no row compares and no list exempts, and which the
// other layer does not have under the same name. It needs the MAPI form, and readable specs.
func (m *Master) Unmapped() []*manifest.Node {
	_, alone := m.unmapped()
	return alone
}

func (m *Master) unmapped() (alike []platform.Match, alone []*manifest.Node) {
	var built []*manifest.Node
	if m.CAPI != nil {
		built = m.CAPI.outsideTable()
	}
	recorded := m.MAPI.outsideTable()
	for _, field := range built {
		index := m.namesakeOf(field, recorded)
		if index >= 0 {
			if match, isAlike := platform.MatchAlike(m.CAPI.pathOf(field), field, recorded[index]); isAlike {
				alike = append(alike, match)
				recorded = slices.Delete(recorded, index, index+1)
				continue
			}
		}
		alone = append(alone, field)
	}
	return alike, append(alone, recorded...)
}

// namesakeOf prefers a field at the same path to one that only has the same key.
func (m *Master) namesakeOf(built *manifest.Node, recorded []*manifest.Node) int {
	index := slices.IndexFunc(recorded, func(field *manifest.Node) bool { return strings.EqualFold(m.MAPI.pathOf(field), m.CAPI.pathOf(built)) })
	if index >= 0 || built.Name() == "" {
		return index
	}
	return slices.IndexFunc(recorded, func(field *manifest.Node) bool { return strings.EqualFold(field.Name(), built.Name()) })
}

func (m *Machine) pathOf(field *manifest.Node) string {
	return strings.TrimPrefix(strings.TrimPrefix(field.Path().String(), m.Spec.Path().String()), ".")
}

// outsideTable leaves out a key that is a slip of a known one, which is then the cause.
func (m *Machine) outsideTable() []*manifest.Node {
	c := m.cluster
	users := c.declared.mapi
	if m.IsCAPI() {
		users = c.declared.capi
	}
	return slices.DeleteFunc(platform.Outside(m.Spec, c.table.Coverage(m.IsCAPI()), users), m.isSlip)
}

func (m *Machine) isSlip(field *manifest.Node) bool { return slices.Contains(m.slips, field) }
