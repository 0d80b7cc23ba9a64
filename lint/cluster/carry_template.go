package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// The template and the Machines have one type, so a value is copied as it is.

// drift gives a master's differences from the template, less those with its failure domain.
func (c *Cluster) drift(master int) []Difference {
	m := c.MAPIMasters()[master].MAPI
	return slices.DeleteFunc(c.CPMS.CompareWithTemplate(m).Differences, func(d Difference) bool {
		return d.ByDomain || !strings.EqualFold(m.pathOf(d.Have.Node), c.CPMS.Template.pathOf(d.Want.Node))
	})
}

func (k *carrier) followTemplate() {
	for master := range k.cluster().MAPIMasters() {
		c := k.cluster()
		m := c.MAPIMasters()[master].MAPI
		if slices.ContainsFunc(c.CPMS.CompareWithTemplate(m).Differences, func(d Difference) bool { return d.ByDomain }) {
			k.take(m.Name, "failure domain", m.forTable.MoveTo(m.Zone.String()))
		}
		for _, d := range k.cluster().drift(master) {
			if why := c.whyNotCopy(d); why != "" {
				k.leave(m.Name, d.Want.Node, "%s: %s", d.Name, why)
			} else {
				k.take(m.Name, d.Name, platform.Edits{edit.Set(d.Have.Node, edit.Copy(d.Want.Node))})
			}
		}
	}
	k.noteWhatCAPILacks()
}

func (k *carrier) leadTemplate() {
	c := k.cluster()
	if c.CPMS == nil {
		return
	}
	var drifts [][]Difference
	for master := range c.MAPIMasters() {
		drifts = append(drifts, c.drift(master))
	}
	for master, drift := range drifts {
		for _, d := range drift {
			if k.isInConflict(d.Have.Node) {
				continue
			}
			lacksIt := func(others []Difference) bool {
				return !slices.ContainsFunc(others, func(o Difference) bool {
					return o.Want.Node.Path().String() == d.Want.Node.Path().String() && edit.Same(o.Have.Node, d.Have.Node)
				})
			}
			why := c.whyNotCopy(d)
			switch {
			case slices.ContainsFunc(drifts, lacksIt):
				why = mastersDisagree
			case k.from == fromCAPI && k.wasBeyondCAPI(master, d):
				why = "the Machines and the template differ, and Cluster API does not say which is right"
			}
			if why != "" {
				k.leave(c.MAPIMasters()[master].Name, d.Have.Node, "%s: %s", d.Name, why)
			} else if master == 0 {
				k.take(c.CPMS.Template.Name, d.Name, platform.Edits{edit.Set(d.Want.Node, edit.Copy(d.Have.Node))})
			}
		}
	}
	k.noteWhatCAPILacks()
}

func (c *Cluster) whyNotCopy(d Difference) string {
	if d.Excuse != "" {
		return "Machine API has no such field, so it has no counterpart"
	}
	for _, item := range d.Have.Node.Items() {
		for _, field := range item.Children() {
			if ignores := c.table.Operator.Ignores; ignores != nil && ignores(d.Name+"[]."+field.Name(), item) {
				return "each Machine has values of its own in this list"
			}
		}
	}
	return ""
}

// wasBeyondCAPI reports whether a difference was there from the start, in a field that no row reads.
func (k *carrier) wasBeyondCAPI(master int, d Difference) bool {
	c := k.first.model.Clusters[k.index]
	_, exempt := c.table.Fields()
	return platform.CoverageOf(exempt.MAPI).Holds(d.Name) && slices.ContainsFunc(c.drift(master), func(first Difference) bool { return first.Name == d.Name })
}

// noteWhatCAPILacks names what was carried between the template and the Machines, and can go no further.
func (k *carrier) noteWhatCAPILacks() {
	c := k.first.model.Clusters[k.index]
	for master, m := range c.MAPIMasters() {
		for _, d := range c.drift(master) {
			if why := c.table.WhyNoCounterpart(d.Name, false); why != "" && m.CAPI != nil && k.from != fromCAPI {
				k.leave(m.Name, d.Have.Node, "%s: %s, so it has no counterpart, and the first masters are built without it", d.Name, why)
			}
		}
	}
}
