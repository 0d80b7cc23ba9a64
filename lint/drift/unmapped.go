package drift

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// Unmapped lists the fields of a master that no row compares, no exemption covers, and the other
// layer does not have under the same name. It needs the MAPI Machine, and readable specs.
func Unmapped(master *cluster.Master) []*manifest.Node {
	_, unpaired := pairUnmapped(master)
	return unpaired
}

// OutsideTable lists the fields of a machine that neither its platform's table nor the user's fields mention.
// It leaves out a misspelled key, which has its own finding.
func OutsideTable(m *cluster.Machine) []*manifest.Node {
	userFields := m.Cluster.UserFields.MAPI
	if m.IsCAPI() {
		userFields = m.Cluster.UserFields.CAPI
	}
	var fields []*manifest.Node
	for _, field := range platform.Uncovered(m.Spec, m.Cluster.Table.Coverage(m.IsCAPI()), userFields) {
		if !m.IsDroppedKey(field) {
			fields = append(fields, field)
		}
	}
	return fields
}

// pairUnmapped compares the fields outside the table that both layers have under one name, and returns the others.
func pairUnmapped(master *cluster.Master) (paired []platform.Match, unpaired []*manifest.Node) {
	mapiFields := OutsideTable(master.MAPI)
	if master.CAPI == nil {
		return nil, mapiFields
	}
	for _, field := range OutsideTable(master.CAPI) {
		index := indexOfCounterpart(master, field, mapiFields)
		if index < 0 {
			unpaired = append(unpaired, field)
			continue
		}
		match, hasSameShape := platform.CompareLeaves(master.CAPI.PathInSpec(field), field, mapiFields[index])
		if !hasSameShape {
			unpaired = append(unpaired, field)
			continue
		}
		paired = append(paired, match)
		mapiFields = slices.Delete(mapiFields, index, index+1)
	}
	return paired, append(unpaired, mapiFields...)
}

// indexOfCounterpart finds the MAPI field that has a CAPI field's path, or else its key. It returns -1 if there is none.
func indexOfCounterpart(master *cluster.Master, capiField *manifest.Node, mapiFields []*manifest.Node) int {
	path := master.CAPI.PathInSpec(capiField)
	for i, field := range mapiFields {
		if strings.EqualFold(master.MAPI.PathInSpec(field), path) {
			return i
		}
	}
	for i, field := range mapiFields {
		if capiField.Name() != "" && strings.EqualFold(field.Name(), capiField.Name()) {
			return i
		}
	}
	return -1
}
