package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/platform"
)

const mastersDisagree = "the masters disagree among themselves, and the ControlPlaneMachineSet has one value for all; give each the same"

// forms gives a master's form that leads, and the one that follows. Both are nil unless both can be read.
func (k *carrier) forms(master int) (from, to *Machine) {
	m := k.cluster().Masters[master]
	switch {
	case m.CAPI == nil || m.MAPI == nil || m.CAPI.Unreadable+m.MAPI.Unreadable != "":
		return nil, nil
	case k.from == fromCAPI:
		return m.CAPI, m.MAPI
	}
	return m.MAPI, m.CAPI
}

func (k *carrier) carryMaster(master int) {
	from, _ := k.forms(master)
	if from == nil {
		return
	}
	c := k.cluster()
	rows := slices.Concat(c.table.Rows, c.declared.rows)
	if k.carryPlacement(master) {
		rows = slices.Concat(from.Master.CAPI.forTable.PlacementRows(), rows)
	}
	for i := range rows {
		k.carryRow(master, &rows[i], rows)
	}
}

// differing is nil, and not ok, if a change has made the master unreadable.
func (d draft) differing(cluster, master int, rows ...platform.Row) (matches []platform.Match, ok bool) {
	m := d.model.Clusters[cluster].Masters[master]
	if m.CAPI.Unreadable+m.MAPI.Unreadable != "" {
		return nil, false
	}
	for i := range rows {
		matches = append(matches, rows[i].Layers(m.CAPI.forTable, m.MAPI.forTable)...)
	}
	return slices.DeleteFunc(matches, func(match platform.Match) bool { return !match.Differs }), true
}

// carryRow takes the row's differences one at a time, since mending a list brings out those of its items.
func (k *carrier) carryRow(master int, row *platform.Row, all []platform.Row) {
	var met []string
	for {
		matches, _ := k.differing(k.index, master, *row)
		at := slices.IndexFunc(matches, func(match platform.Match) bool { return !slices.Contains(met, match.Name) })
		if at < 0 {
			return
		}
		match := &matches[at]
		met = append(met, match.Name)
		if match.Usual != nil && match.Usual.IsHarmless {
			continue
		}
		from, _ := k.forms(master)
		source := match.Want
		if from.IsCAPI() {
			source = match.Have
		}
		if k.isInConflict(source.Node) {
			continue
		}
		why := k.whyNotCarry(master, row, match)
		if why == "" && k.slip != nil && source.Omitted {
			why = k.slipError().Error()
		}
		if why == "" {
			why = k.carryMatch(master, match, all)
		}
		if why != "" {
			k.leave(from.Name, source.Node, "%s: %s", match.Name, why)
		}
	}
}

func (k *carrier) whyNotCarry(master int, row *platform.Row, match *platform.Match) string {
	c := k.cluster()
	from, _ := k.forms(master)
	isByDomain := c.CPMS != nil && row.IsDecidedBy(c.CPMS.supplied())
	switch {
	case match.Usual != nil && from.IsCAPI():
		return "the installer " + match.Usual.Cause + ", so this may be no edit of yours; --from mapi carries it the other way"
	case isByDomain && c.table.NamesItsDomains && match.Name == row.Name && !k.isAsItsDomainSays(from):
		return "the master's failure domain decides it; change that too, in the Infrastructure"
	case isByDomain || c.CPMS == nil:
		return ""
	}
	for other := range c.Masters {
		sibling, _ := k.forms(other)
		differs := func(between platform.Match) bool {
			return between.Differs && (between.Name == match.Name || between.Name == row.Name)
		}
		if sibling != nil && slices.ContainsFunc(row.Between(from.forTable, sibling.forTable), differs) {
			return mastersDisagree
		}
	}
	return ""
}

// carryMatch takes the first way that mends a difference, and if there is a choice, one that brings no other.
func (k *carrier) carryMatch(master int, match *platform.Match, all []platform.Row) (whyNot string) {
	_, to := k.forms(master)
	ways, why := match.PossibleEdits(to.IsCAPI(), to.shape())
	before, _ := k.differing(k.index, master, all...)
	var best *draft
	for _, way := range ways {
		next, err := k.after(way)
		if err != nil {
			return err.Error()
		}
		remaining, ok := next.differing(k.index, master, all...)
		if !ok || slices.ContainsFunc(remaining, func(left platform.Match) bool { return left.Name == match.Name }) {
			continue
		}
		if len(remaining) < len(before) {
			best = &next
			break
		}
		best = cmp.Or(best, &next)
	}
	if best == nil {
		return cmp.Or(why, "the other layer has no counterpart that can say this")
	}
	k.draft = *best
	return ""
}

// noteWhatIsAlone names the fields of the leading layer that have nowhere to go.
func (k *carrier) noteWhatIsAlone() {
	c := k.cluster()
	for master := range c.Masters {
		from, _ := k.forms(master)
		if from == nil {
			continue
		}
		for _, field := range from.outsideTable() {
			k.leave(from.Name, field, "%s: it has no known counterpart; the config file's fields can name one", from.pathOf(field))
		}
		if !from.IsCAPI() || c.Bootstrap == nil || c.Bootstrap.Unreadable != "" {
			continue
		}
		// What the bootstrap machine has too is the installer's own.
		_, exempt := c.table.Fields()
		for _, path := range exempt.CAPI {
			fields := from.Spec.All(path)
			if why := c.table.WhyNoCounterpart(path, true); why != "" && len(fields) > 0 && !fields[0].IsEmpty() && len(c.Bootstrap.Spec.All(path)) == 0 {
				k.leave(from.Name, fields[0], "%s: %s, so it has no counterpart, and a replacement will not have it", strings.TrimSuffix(path, "[]"), why)
			}
		}
	}
}
