package cluster

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/internal/platform"
	"github.com/manifestlint/manifestlint/lint/internal/shape"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Remark is a key or a value that does not fit its API.
type Remark struct {
	Subject string
	Node    *manifest.Node
	// Expected is the key that was probably meant, or the values that are allowed.
	Expected []string
}

// validate holds a machine's objects against their shapes. A wrong type makes it unreadable.
func (c *Cluster) validate(m *Machine) {
	var faults shape.Faults
	for _, object := range slices.Compact([]*manifest.Object{m.Object, m.Owner}) {
		if object != nil {
			faults.Check(object.Root, shape.Envelope(object.Group, object.Kind))
		}
	}
	specShape := c.table.MAPIShape
	if m.IsCAPI() {
		specShape = c.table.CAPIShape
	}
	if specShape != nil && m.Unreadable == "" && len(faults.WrongTypes) == 0 {
		faults.Check(m.Spec, specShape())
		c.Vetted = true
	}
	for _, wrong := range faults.WrongTypes {
		c.wrongTypes = append(c.wrongTypes, Defect(wrong))
		m.Unreadable = platform.WrongTypeReason
	}
	for _, invalid := range faults.Invalid {
		c.Invalid = append(c.Invalid, Remark{m.Name, invalid.Node, invalid.Expected})
	}
	for _, misspelt := range faults.Misspelt {
		c.Misspelt = append(c.Misspelt, Remark{m.Name, misspelt.Node, misspelt.Expected})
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
