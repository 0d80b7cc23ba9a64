package repair

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file repairs a master's settings between Cluster API and Machine API.

const mastersDisagree = "the masters have different values, but the ControlPlaneMachineSet can hold only one; give them all the same value"

// sourceAndTarget returns a master's two machines, in the direction of the repair. Both are nil unless both are readable.
// When the CPMS is the source, the Machine has already been made to agree with it.
func (p *planner) sourceAndTarget(master int) (source, target *cluster.Machine) {
	m := p.cluster().Masters[master]
	switch {
	case !m.IsReadable():
		return nil, nil
	case p.From == cluster.LayerCAPI:
		return m.CAPI, m.MAPI
	default:
		return m.MAPI, m.CAPI
	}
}

func (p *planner) repairMaster(master int) {
	m := p.cluster().Masters[master]
	if !m.IsReadable() {
		return
	}
	var rows []*platform.Row
	if p.repairPlacement(master) {
		placementRows := m.CAPI.View.PlacementRows()
		for i := range placementRows {
			rows = append(rows, &placementRows[i])
		}
	}
	rows = append(rows, p.cluster().Rows()...)
	for _, row := range rows {
		p.repairRow(master, row, rows)
	}
}

// differences lists the settings of some rows in which a readable master's layers differ.
func differences(m *cluster.Master, rows ...*platform.Row) []platform.Match {
	var differing []platform.Match
	for _, row := range rows {
		for _, match := range row.CompareLayers(m.CAPI.View, m.MAPI.View) {
			if match.Differs {
				differing = append(differing, match)
			}
		}
	}
	return differing
}

// repairRow takes a row's differences one at a time, since repairing a list reveals the differences within its items.
func (p *planner) repairRow(master int, row *platform.Row, allRows []*platform.Row) {
	tried := map[string]bool{}
	for {
		match := nextDifference(p.cluster().Masters[master], row, tried)
		if match == nil {
			return
		}
		tried[match.Name] = true
		if match.Quirk != nil && match.Quirk.IsHarmless {
			continue
		}
		source, _ := p.sourceAndTarget(master)
		value := match.Want
		if source.IsCAPI() {
			value = match.Have
		}
		if p.isInConflict(value.Node) {
			continue
		}
		err := p.checkCanPropagate(source, row, match)
		if err == nil && p.misspelledKey != nil && value.Omitted {
			err = p.misspelledKeyError()
		}
		if err == nil {
			err = p.repairSetting(master, match, allRows)
		}
		if err != nil {
			p.skip(source.Name, value.Node, "%s: %v", match.Name, err)
		}
	}
}

// nextDifference returns a difference in the row that has not been tried, or nil.
func nextDifference(m *cluster.Master, row *platform.Row, tried map[string]bool) *platform.Match {
	if !m.IsReadable() {
		return nil
	}
	for _, match := range differences(m, row) {
		if !tried[match.Name] {
			return &match
		}
	}
	return nil
}

// checkCanPropagate returns an error if the source's value should not be written to the other layers.
func (p *planner) checkCanPropagate(source *cluster.Machine, row *platform.Row, match *platform.Match) error {
	c := p.cluster()
	if match.Quirk != nil && source.IsCAPI() {
		return fmt.Errorf("the installer %s, so this may not be your edit; use --from mapi to copy the Machine API value instead",
			match.Quirk.Cause)
	}
	if c.CPMS == nil {
		return nil
	}
	if !row.IsDecidedBy(c.CPMS.SuppliedFields()) {
		return p.checkMastersAgree(source, row, match.Name)
	}
	if c.Table.NamesItsDomains && match.Name == row.Name && !p.agreesWithItsDomain(source) {
		return errors.New("this value comes from the master's failure domain; change it in the Infrastructure too")
	}
	return nil
}

// checkMastersAgree returns an error if another master of the source layer has another value for a row, or for the detail of it that has this name.
func (p *planner) checkMastersAgree(source *cluster.Machine, row *platform.Row, name string) error {
	for master := range p.cluster().Masters {
		other, _ := p.sourceAndTarget(master)
		if other == nil {
			continue
		}
		for _, match := range row.CompareMachines(source.View, other.View) {
			if match.Differs && (match.Name == name || match.Name == row.Name) {
				return errors.New(mastersDisagree)
			}
		}
	}
	return nil
}

// repairSetting tries each way to write a setting in the target, and reads the result back.
// It keeps the first that removes the difference and adds no other, or else the first that removes it.
func (p *planner) repairSetting(master int, match *platform.Match, allRows []*platform.Row) error {
	_, target := p.sourceAndTarget(master)
	candidates, whyNone := match.PossibleEdits(target.IsCAPI(), target.Shape())
	differencesBefore := len(differences(target.Master, allRows...))
	var best *draft
	for _, edits := range candidates {
		next, err := p.try(edits)
		if err != nil {
			return err
		}
		edited := next.model.Clusters[p.clusterIndex].Masters[master]
		if !edited.IsReadable() {
			continue
		}
		remaining := differences(edited, allRows...)
		if hasMatchNamed(remaining, match.Name) {
			continue
		}
		if len(remaining) < differencesBefore {
			best = &next
			break
		}
		if best == nil {
			best = &next
		}
	}
	if best == nil {
		return errors.New(cmp.Or(whyNone, "the other layer has no counterpart that accepts this value"))
	}
	p.draft = *best
	return nil
}

func hasMatchNamed(matches []platform.Match, name string) bool {
	for i := range matches {
		if matches[i].Name == name {
			return true
		}
	}
	return false
}

// skipFieldsWithoutCounterpart records the fields of the source layer that no other layer can have.
func (p *planner) skipFieldsWithoutCounterpart() {
	for master := range p.cluster().Masters {
		source, _ := p.sourceAndTarget(master)
		if source == nil {
			continue
		}
		for _, field := range drift.OutsideTable(source) {
			p.skip(source.Name, field, `%s: this field has no known counterpart; declare one under "fields" in .manifestlint.yaml`,
				source.PathInSpec(field))
		}
		if source.IsCAPI() {
			p.skipFieldsOnlyInCAPI(source)
		}
	}
}

// skipFieldsOnlyInCAPI records the fields that a user added to a CAPI master, and that Machine API lacks.
// A field that the bootstrap machine has too is the installer's own.
func (p *planner) skipFieldsOnlyInCAPI(source *cluster.Machine) {
	c := p.cluster()
	if c.Bootstrap == nil || !c.Bootstrap.IsReadable() {
		return
	}
	exempt := c.Table.ExemptFields()
	for _, path := range exempt.CAPI {
		fields := source.Spec.All(path)
		if len(fields) == 0 || fields[0].IsEmpty() || len(c.Bootstrap.Spec.All(path)) > 0 {
			continue
		}
		if why := c.Table.WhyNoCounterpart(path, true); why != "" {
			name := strings.TrimSuffix(path, "[]")
			p.skip(source.Name, fields[0], "%s: no counterpart (%s), so a replacement master will not have it", name, why)
		}
	}
}
