package repair

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// inferUserEdits finds the edits in the target layers without the state file. The bootstrap machine shows most of what the
// installer gave the masters. Where nothing says which layer was edited, it protects what a repair would delete.
func (p *planner) inferUserEdits(edits *userEdits) {
	c := p.cluster()
	rows := c.Rows()
	for _, master := range c.Masters {
		layers := readableLayers(master)
		for _, row := range rows {
			for _, layer := range cluster.MasterLayers {
				if layer != p.From && layers[layer] != nil {
					p.inferInRow(edits, row, layers[layer], layers)
				}
			}
		}
	}
	p.inferInPlacement(edits)
	p.inferOutsideRows(edits)
}

// readableLayers returns those of a master's three descriptions that exist and can be read.
func readableLayers(master *cluster.Master) map[cluster.Layer]*cluster.Machine {
	machines := master.Descriptions()
	if set := machines[0].Cluster.CPMS; set != nil {
		machines = append(machines, set.Template)
	}
	layers := map[cluster.Layer]*cluster.Machine{}
	for _, m := range machines {
		if m.IsReadable() {
			layers[m.Layer] = m
		}
	}
	return layers
}

// inferInRow protects one setting of a target, if it seems to have been edited. The layers are those of the same master.
func (p *planner) inferInRow(edits *userEdits, row *platform.Row, target *cluster.Machine, layers map[cluster.Layer]*cluster.Machine) {
	c := p.cluster()
	if c.Table.IsZonal(row) || !bootstrapShowsOriginal(c, row) {
		p.inferFromOtherLayers(edits, row, target, layers)
		return
	}
	for _, d := range differencesIn(row, target, c.Bootstrap) {
		d.protectAdditionsAndRemovals(edits)
	}
}

// inferFromOtherLayers is inferInRow for a setting that the bootstrap machine does not show.
func (p *planner) inferFromOtherLayers(edits *userEdits, row *platform.Row, target *cluster.Machine, layers map[cluster.Layer]*cluster.Machine) {
	isZonal := p.cluster().Table.IsZonal(row)
	// A zonal setting moves with its master, and the template leaves it to the failure domains.
	capi := layers[cluster.LayerCAPI]
	hasMoved := capi != nil && capi.Master.ZonesDiffer()
	if isZonal && (hasMoved || target.Layer == cluster.LayerCPMS) {
		return
	}
	for _, layer := range cluster.MasterLayers {
		other := layers[layer]
		if other == nil || other == target {
			continue
		}
		if isZonal && layer == cluster.LayerCPMS {
			continue
		}
		for _, d := range differencesIn(row, target, other) {
			// If the two target layers disagree, one of them was edited.
			if layer != p.From || d.isDeletion(row) {
				d.protectValues(edits)
			}
		}
	}
}

// bootstrapShowsOriginal reports whether the bootstrap machine shows what the installer gave the masters for a setting.
func bootstrapShowsOriginal(c *cluster.Cluster, row *platform.Row) bool {
	if c.Bootstrap == nil || !c.Bootstrap.IsReadable() {
		return false
	}
	// It shares the infrastructure cluster with the masters, and so any edit of that.
	return !row.CAPI.IsOnInfraCluster() && !slices.Contains(c.Table.BootstrapDiffers, row.Name)
}

// A rowDifference is one setting in a target and in another machine, which disagree on it.
type rowDifference struct{ target, other platform.Reading }

// differencesIn compares a setting in two machines of any layers. It leaves out a difference that the installer itself writes.
func differencesIn(row *platform.Row, target, other *cluster.Machine) []rowDifference {
	var matches []platform.Match
	targetIsHave := true
	switch {
	case target.IsCAPI() == other.IsCAPI():
		matches = row.CompareMachines(target.View, other.View)
	case target.IsCAPI():
		matches = row.CompareLayers(target.View, other.View)
	default:
		matches = row.CompareLayers(other.View, target.View)
		targetIsHave = false
	}
	var differences []rowDifference
	for _, match := range matches {
		if !match.Differs || match.Quirk != nil {
			continue
		}
		if targetIsHave {
			differences = append(differences, rowDifference{target: match.Have, other: match.Want})
		} else {
			differences = append(differences, rowDifference{target: match.Want, other: match.Have})
		}
	}
	return differences
}

// isDeletion reports whether making the target agree with the other machine would only remove values.
func (d rowDifference) isDeletion(row *platform.Row) bool {
	if len(d.other.NotIn(d.target)) == 0 {
		return true
	}
	// A setting that the infrastructure cluster omits may follow from another of its settings.
	return d.other.Omitted && !row.CAPI.IsOnInfraCluster()
}

// protectAdditionsAndRemovals protects what only the target has, and also the absence of what only the other has.
func (d rowDifference) protectAdditionsAndRemovals(edits *userEdits) {
	added := d.target.NotIn(d.other)
	for _, item := range added {
		edits.protect(item.Node)
	}
	if len(d.other.NotIn(d.target)) > len(added) && d.target.Node != nil {
		edits.removed = append(edits.removed, d.target.Node)
	}
}

// protectValues protects only the values that are written in the target.
func (d rowDifference) protectValues(edits *userEdits) {
	for _, item := range d.target.NotIn(d.other) {
		if item.Node != nil && item.Node.IsSet() {
			edits.protect(item.Node)
		}
	}
}

// inferInPlacement protects a Machine's zone, or the failure domains, if the other two layers agree with each other.
// A Cluster API master in another zone is not protected, since that is what the installer's zone bug writes.
func (p *planner) inferInPlacement(edits *userEdits) {
	c := p.cluster()
	if c.CPMS == nil || !c.HasCAPIMasters() {
		return
	}
	layersAgree := true
	for _, m := range c.Masters {
		if !m.IsPaired() {
			continue
		}
		if !m.ZonesDiffer() && !subnetsDiffer(m) {
			continue
		}
		layersAgree = false
		if p.From != cluster.LayerMAPI && onlyMachineMoved(c.CPMS, m) {
			edits.protect(m.MAPI.Zone.Node)
			edits.protect(m.MAPI.Subnet.Node)
		}
	}
	if layersAgree && p.From != cluster.LayerCPMS {
		domains := c.CPMS.DomainList()
		edits.protect(domains)
		edits.removed = append(edits.removed, domains)
	}
}

// onlyMachineMoved reports whether Cluster API and the master's failure domain have one zone, and its Machine another.
func onlyMachineMoved(set *cluster.CPMS, m *cluster.Master) bool {
	domain := set.DomainAt(m)
	return domain != nil && domain.Zone.Text.Equal(m.CAPI.Zone.Text) && !domain.Zone.Text.Equal(m.MAPI.Zone.Text)
}

// inferOutsideRows protects a field that Cluster API lacks, if a repair would delete it, or if only some Machines have it.
func (p *planner) inferOutsideRows(edits *userEdits) {
	c := p.cluster()
	if c.CPMS == nil {
		return
	}
	compared := c.Table.ComparedFields()
	inRows := platform.CoverageOf(compared.MAPI)
	masters := c.MAPIMasters()
	var differences []drift.Difference
	mastersDiffering := map[string]int{} // by field
	for master := range masters {
		for _, d := range p.templateDifferences(c, master) {
			if !inRows.Covers(d.Name) {
				differences = append(differences, d)
				mastersDiffering[d.Name]++
			}
		}
	}
	for _, d := range differences {
		inMachine := d.Have.Node
		inTemplate := d.Want.Node
		if p.From != cluster.LayerCPMS {
			if !inMachine.IsSet() {
				edits.protect(inTemplate)
			}
		} else if !inTemplate.IsSet() || mastersDiffering[d.Name] < len(masters) {
			edits.protect(inMachine)
		}
	}
}
