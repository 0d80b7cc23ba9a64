package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// validate holds a machine's objects against their schemas. A value that cannot be decoded makes it unreadable.
func (c *Cluster) validate(m *Machine) {
	for _, object := range slices.Compact([]*manifest.Object{m.Object, m.Owner}) {
		if object == nil {
			continue
		}
		inspection := c.inspector.inspect(object, c)
		for _, fault := range inspection.Violations {
			switch fault.Class {
			case schema.WrongType:
				c.wrongTypes = append(c.wrongTypes, Defect{fault.Node, fault.Message})
				m.Unreadable = manifest.WrongTypeReason
			case schema.Dropped:
				m.slips = append(m.slips, fault.Node)
			}
		}
		if object == m.Object && m.Unreadable == "" && inspection.CheckedSpec() {
			c.SpecWasValidated = true
		}
	}
}

// defects finds the objects that lack the part which every rule reads. A live object was
// accepted by its API server, so there the gap is the dump's, and the rules only skip it. So too with a partial one.
func (c *Cluster) defects() []Defect {
	defects := c.wrongTypes
	lacks := func(object *manifest.Object, node *manifest.Node) {
		if !node.IsSet() && !node.IsUnknown() && !object.IsLive() && !object.IsPartial && len(c.wrongTypes) == 0 {
			defects = append(defects, Defect{node, fmt.Sprintf("%s has no %s; the file may be cut short", object, node.Path().String())})
		}
	}
	for _, machine := range c.Machines() {
		if !machine.Object.Root.Get("metadata.generateName").IsSet() {
			lacks(machine.Object, machine.Object.Root.Get("metadata.name"))
		}
		if machine.Spec != nil {
			lacks(machine.Object, machine.Spec)
		}
		if machine.Owner != nil {
			lacks(machine.Owner, machine.Owner.Root.Get("spec"))
		}
	}
	if c.CPMS != nil {
		lacks(c.CPMS.Object, c.CPMS.Object.Root.Get(cpmsTemplatePath))
	}
	return defects
}
