package cluster

import (
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/platform"
)

// inferEdits finds the edits in the following layers without the state file. Where the evidence
// does not say which layer was edited, it protects what a repair would delete.
func (k *carrier) inferEdits(edits *userEdits) {
	c := k.cluster()
	rows := slices.Concat(c.table.Rows, c.declared.rows)
	for _, m := range c.Masters {
		forms := k.readableForms(m)
		for i := range rows {
			for _, layer := range allLayers {
				if forms[layer] != nil && layer != k.from {
					k.inferInRow(edits, &rows[i], forms, layer)
				}
			}
		}
	}
	k.inferInPlacement(edits)
	k.inferOutsideRows(edits)
}

// readableForms returns a master's descriptions, by layer.
func (k *carrier) readableForms(m *Master) map[string]*Machine {
	forms := map[string]*Machine{fromCAPI: m.CAPI, fromMAPI: m.MAPI}
	if set := k.cluster().CPMS; set != nil {
		forms[fromCPMS] = set.Template
	}
	maps.DeleteFunc(forms, func(_ string, form *Machine) bool { return form == nil || form.Unreadable != "" })
	return forms
}

// inferInRow protects one setting of one following layer, if it seems to have been edited.
func (k *carrier) inferInRow(edits *userEdits, row *platform.Row, forms map[string]*Machine, layer string) {
	c := k.cluster()
	own := forms[layer]
	isZonal := c.table.IsZonal(row)
	if !isZonal && c.hasBootstrapLikeMasters(row) {
		for _, d := range differencesIn(row, own, c.Bootstrap) {
			d.protect(edits)
		}
		return
	}
	// A zonal setting moves with its master, and the template leaves it to the failure domains.
	hasMoved := forms[fromCAPI] != nil && forms[fromCAPI].Master.ZonesDiffer()
	if isZonal && (layer == fromCPMS || hasMoved) {
		return
	}
	for _, otherLayer := range allLayers {
		other := forms[otherLayer]
		if other == nil || otherLayer == layer || isZonal && otherLayer == fromCPMS {
			continue
		}
		for _, d := range differencesIn(row, own, other) {
			// If the two following layers disagree, one of them was edited.
			// A setting that the infrastructure cluster omits may follow from another of its settings.
			isDeletion := len(d.other.Lacking(d.own)) == 0 || d.other.Omitted && !row.CAPI.IsOnInfraCluster()
			if otherLayer != k.from || isDeletion {
				d.protectValues(edits)
			}
		}
	}
}

// hasBootstrapLikeMasters reports whether the bootstrap machine shows what the installer gave the masters for a setting.
func (c *Cluster) hasBootstrapLikeMasters(row *platform.Row) bool {
	if c.Bootstrap == nil || c.Bootstrap.Unreadable != "" {
		return false
	}
	// It shares the infrastructure cluster with the masters, and so any edit of that.
	return !row.CAPI.IsOnInfraCluster() && !slices.Contains(c.table.BootstrapDiffers, row.Name)
}

// A rowDifference is one setting in two machines that disagree on it.
type rowDifference struct{ own, other platform.Reading }

// differencesIn compares a setting in two machines of any layers. It leaves out a difference that the installer itself writes.
func differencesIn(row *platform.Row, own, other *Machine) []rowDifference {
	var matches []platform.Match
	isReversed := false
	switch {
	case own.IsCAPI() == other.IsCAPI():
		matches = row.Between(own.forTable, other.forTable)
	case own.IsCAPI():
		matches = row.Layers(own.forTable, other.forTable)
	default:
		matches = row.Layers(other.forTable, own.forTable)
		isReversed = true
	}
	var differences []rowDifference
	for _, match := range matches {
		switch {
		case !match.Differs || match.Usual != nil:
		case isReversed:
			differences = append(differences, rowDifference{match.Want, match.Have})
		default:
			differences = append(differences, rowDifference{match.Have, match.Want})
		}
	}
	return differences
}

// protect keeps what the own side has and the other lacks, and keeps out what it lacks.
func (d rowDifference) protect(edits *userEdits) {
	added := d.own.Lacking(d.other)
	for _, item := range added {
		edits.keep(item.Node)
	}
	if len(d.other.Lacking(d.own)) > len(added) && d.own.Node != nil {
		edits.removed = append(edits.removed, d.own.Node)
	}
}

// protectValues keeps only the values that are written on the own side.
func (d rowDifference) protectValues(edits *userEdits) {
	for _, item := range d.own.Lacking(d.other) {
		if item.Node != nil && item.Node.IsSet() {
			edits.keep(item.Node)
		}
	}
}

// inferInPlacement protects a Machine's zone, or the failure domains, if the other two layers agree with each other.
// A Cluster API master in another zone is not protected, since that is what the installer's zone bug writes.
func (k *carrier) inferInPlacement(edits *userEdits) {
	c := k.cluster()
	if c.CPMS == nil || !c.hasCAPIMasters() {
		return
	}
	layersAgree := true
	for _, m := range c.MAPIMasters() {
		if m.CAPI == nil {
			continue
		}
		sameSubnet, known := m.CAPI.Subnet.SameAs(m.MAPI.Subnet)
		if !m.ZonesDiffer() && (sameSubnet || !known) {
			continue
		}
		layersAgree = false
		domain := c.CPMS.DomainAt(m)
		if k.from != fromMAPI && domain != nil && domain.Zone.Text.Equal(m.CAPI.Zone.Text) && !m.MAPI.Zone.Text.Equal(domain.Zone.Text) {
			edits.keep(m.MAPI.Zone.Node)
			edits.keep(m.MAPI.Subnet.Node)
		}
	}
	if layersAgree && k.from != fromCPMS {
		domains := c.CPMS.Object.Root.Get(cpmsTemplatePath + ".failureDomains").Key(c.table.Key)
		edits.keep(domains)
		edits.removed = append(edits.removed, domains)
	}
}

// inferOutsideRows protects a field that only the Machines and the template have, if a repair would delete it, or only some Machines have it.
func (k *carrier) inferOutsideRows(edits *userEdits) {
	c := k.cluster()
	if c.CPMS == nil {
		return
	}
	compared, _ := c.table.Fields()
	inRows := platform.CoverageOf(compared.MAPI)
	var drifts []Difference
	masters := map[string]int{} // by field
	for master := range c.MAPIMasters() {
		for _, d := range c.drift(master) {
			if !inRows.Holds(d.Name) {
				drifts = append(drifts, d)
				masters[d.Name]++
			}
		}
	}
	for _, d := range drifts {
		switch {
		case k.from != fromCPMS && !d.Have.Node.IsSet():
			edits.keep(d.Want.Node)
		case k.from == fromCPMS && (!d.Want.Node.IsSet() || masters[d.Name] < len(c.MAPIMasters())):
			edits.keep(d.Have.Node)
		}
	}
}
