package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/internal/platform"
	"github.com/manifestlint/manifestlint/lint/internal/schema"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Remark is a key or a value that does not fit its API.
type Remark struct {
	Subject string
	Node    *manifest.Node
	// Expected is the key that was probably meant, or the values that are allowed.
	Expected []string
}

// validate holds a machine's objects against their schemas. A value that cannot be decoded makes it unreadable.
func (c *Cluster) validate(m *Machine) {
	for _, object := range slices.Compact([]*manifest.Object{m.Object, m.Owner}) {
		if object == nil {
			continue
		}
		inspection := c.inspector.inspect(object, c)
		for _, fault := range inspection.Faults {
			remark := Remark{m.Name, fault.Node, fault.Expected}
			switch fault.Class {
			case schema.Undecodable:
				c.wrongTypes = append(c.wrongTypes, Defect{fault.Node, fault.Message})
				m.Unreadable = platform.WrongTypeReason
			case schema.NotAChoice:
				c.Invalid = append(c.Invalid, remark)
			case schema.Dropped:
				m.slips = append(m.slips, fault.Node)
				if fault.Expected != nil {
					c.Misspelt = append(c.Misspelt, remark)
				}
			}
		}
		if object == m.Object && m.Unreadable == "" && inspection.ReadSpec() {
			c.Vetted = true
		}
	}
}

// defects finds the objects that lack the part which every rule reads. A live object was
// accepted by its API server, so there the gap is the dump's, and the rules only skip it. So too with a partial one.
func (c *Cluster) defects() []Defect {
	defects := c.wrongTypes
	lacks := func(object *manifest.Object, node *manifest.Node) {
		if !node.IsSet() && !node.IsUnknown() && !object.IsLive() && !object.IsPartial() && len(c.wrongTypes) == 0 {
			defects = append(defects, Defect{node, fmt.Sprintf("%s has no %s; the file may be cut short", object, node.Path())})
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
