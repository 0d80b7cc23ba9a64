package repair

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file repairs settings between the Machines and the CPMS's template. They have the same type,
// so a value is copied as it is. A master's index here is among the cluster's MAPI masters.

// templateDifferences lists the fields in which a master's Machine differs from the template itself, and not from a failure domain.
func (p *planner) templateDifferences(c *cluster.Cluster, master int) []drift.Difference {
	m := c.MAPIMasters()[master].MAPI
	var differences []drift.Difference
	for _, d := range p.compareWithTemplate(m) {
		if !d.ByDomain && !d.OnlyAsWritten && strings.EqualFold(m.PathInSpec(d.Have.Node), c.CPMS.Template.PathInSpec(d.Want.Node)) {
			differences = append(differences, d)
		}
	}
	return differences
}

// A machineAndTemplate is the two objects that decide the result of [drift.FromTemplate]. An edit replaces its object.
type machineAndTemplate struct{ machine, template *manifest.Object }

// compareWithTemplate compares each version of a Machine with each version of the template only once.
func (p *planner) compareWithTemplate(m *cluster.Machine) []drift.Difference {
	pair := machineAndTemplate{machine: m.Object, template: m.Cluster.CPMS.Object}
	differences, isKnown := p.templateComparisons[pair]
	if !isKnown {
		differences = drift.FromTemplate(m).Differences
		p.templateComparisons[pair] = differences
	}
	return differences
}

func (p *planner) copyTemplateToMachines() {
	for master := range p.cluster().MAPIMasters() {
		m := p.cluster().MAPIMasters()[master].MAPI
		if p.differsFromItsDomain(m) {
			p.apply(m.Name, "failure domain", m.View.EditsToMove(m.Zone.String()))
		}
		for _, d := range p.templateDifferences(p.cluster(), master) {
			if err := checkCanCopy(m.Cluster.Table, d); err != nil {
				p.skip(m.Name, d.Want.Node, "%s: %v", d.Name, err)
				continue
			}
			p.apply(m.Name, d.Name, platform.Edits{edit.Set(d.Have.Node, edit.Copy(d.Want.Node))})
		}
	}
	p.skipFieldsOnlyInMAPI()
}

// settleMachines writes each Machine as Machine API's webhook would store it, where the operator would otherwise see a difference.
// That changes nothing in what is built, so it is done whichever layer is the source.
func (p *planner) settleMachines() {
	if p.cluster().CPMS == nil {
		return
	}
	for master := range p.cluster().MAPIMasters() {
		m := p.cluster().MAPIMasters()[master].MAPI
		for _, d := range p.compareWithTemplate(m) {
			if d.OnlyAsWritten {
				p.apply(m.Name, d.Name, platform.Edits{edit.Set(d.Have.Node, storedValue(d))})
			}
		}
	}
}

// storedValue returns what the webhook would leave in a field, which is nil for nothing.
func storedValue(d drift.Difference) *edit.Content {
	text := d.Want.String()
	switch {
	case text == "":
		return nil
	case !d.Want.Omitted:
		return edit.Copy(d.Want.Node)
	}
	// Only a number is written without quotes, and PowerVS's 0.5 processors are a string.
	if _, err := strconv.Atoi(text); err == nil {
		return edit.Scalar(manifest.NumberType, text)
	}
	return edit.Text(text)
}

func (p *planner) differsFromItsDomain(m *cluster.Machine) bool {
	for _, d := range p.compareWithTemplate(m) {
		if d.ByDomain {
			return true
		}
	}
	return false
}

// copyMachinesToTemplate copies each value that all the Machines share.
func (p *planner) copyMachinesToTemplate() {
	c := p.cluster()
	if c.CPMS == nil {
		return
	}
	masters := c.MAPIMasters()
	byMaster := make([][]drift.Difference, len(masters))
	for master := range masters {
		byMaster[master] = p.templateDifferences(c, master)
	}
	for master, differences := range byMaster {
		for _, d := range differences {
			if p.isInConflict(d.Have.Node) {
				continue
			}
			if err := p.checkCanCopyToTemplate(master, d, byMaster); err != nil {
				p.skip(masters[master].Name, d.Have.Node, "%s: %v", d.Name, err)
				continue
			}
			if master == 0 { // the others have the same value
				p.apply(c.CPMS.Template.Name, d.Name, platform.Edits{edit.Set(d.Want.Node, edit.Copy(d.Have.Node))})
			}
		}
	}
	p.skipFieldsOnlyInMAPI()
}

func (p *planner) checkCanCopyToTemplate(master int, d drift.Difference, byMaster [][]drift.Difference) error {
	for _, differences := range byMaster {
		if !hasSameDifference(differences, d) {
			return errors.New(mastersDisagree)
		}
	}
	if p.From == cluster.LayerCAPI && p.differedOutsideRows(master, d) {
		return errors.New("the Machines and the ControlPlaneMachineSet differ, and Cluster API has no value to copy; " +
			"use --from mapi or --from cpms")
	}
	return checkCanCopy(p.cluster().Table, d)
}

// hasSameDifference reports whether another master differs from the same field of the template, with the same value.
func hasSameDifference(differences []drift.Difference, d drift.Difference) bool {
	for _, other := range differences {
		if slices.Equal(other.Want.Node.Path(), d.Want.Node.Path()) && edit.Equal(other.Have.Node, d.Have.Node) {
			return true
		}
	}
	return false
}

// checkCanCopy returns an error if a field cannot be copied between a Machine and the template, in either direction.
func checkCanCopy(table *platform.Table, d drift.Difference) error {
	if d.Explanation != "" {
		return errors.New("Machine API has no such field, so it has no counterpart") //nolint:staticcheck // it starts with a name
	}
	if table.Operator.Ignores == nil {
		return nil
	}
	for _, item := range d.Have.Node.Items() {
		for _, field := range item.Children() {
			if table.Operator.Ignores(d.Name+"[]."+field.Name(), item) {
				return errors.New("this list has values that are specific to each Machine, so it cannot be copied")
			}
		}
	}
	return nil
}

// differedOutsideRows reports whether a difference was there before any edit, in a field that no row links to Cluster API.
func (p *planner) differedOutsideRows(master int, d drift.Difference) bool {
	c := p.start.model.Clusters[p.clusterIndex]
	exempt := c.Table.ExemptFields()
	if !platform.CoverageOf(exempt.MAPI).Covers(d.Name) {
		return false
	}
	for _, original := range p.templateDifferences(c, master) {
		if original.Name == d.Name {
			return true
		}
	}
	return false
}

// skipFieldsOnlyInMAPI records the fields that are copied between the template and the Machines, but that Cluster API lacks.
func (p *planner) skipFieldsOnlyInMAPI() {
	if p.From == cluster.LayerCAPI {
		return
	}
	c := p.start.model.Clusters[p.clusterIndex]
	for master, m := range c.MAPIMasters() {
		if m.CAPI == nil {
			continue
		}
		for _, d := range p.templateDifferences(c, master) {
			if why := c.Table.WhyNoCounterpart(d.Name, false); why != "" {
				p.skip(m.Name, d.Have.Node, "%s: no counterpart (%s), so the initial masters are created without it", d.Name, why)
			}
		}
	}
}
