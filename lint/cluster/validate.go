package cluster

import (
	"fmt"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A validator checks each object of a generation against its schema, at most once.
type validator struct {
	generation *Generation
	// finalFiles are the paths of the files that the installer will read as they are.
	finalFiles map[string]bool
	checked    map[*manifest.Object]*schema.Validation
	// all is filled in by the first call of [Generation.Validate].
	all     []ValidatedObject
	allOnce sync.Once
}

func newValidator(g *Generation) *validator {
	v := &validator{generation: g, finalFiles: map[string]bool{}, checked: map[*manifest.Object]*schema.Validation{}}
	if g.Extent > NoManifestsDir {
		for _, file := range g.Files {
			v.finalFiles[file.Path] = true
		}
	}
	return v
}

// check finds an object's wrong types, keys and enum values, which is cheap. The cluster may be nil.
func (v *validator) check(object *manifest.Object, c *Cluster) *schema.Validation {
	if v.checked[object] == nil {
		v.checked[object] = v.checkAnew(object, c)
	}
	return v.checked[object]
}

// checkMachines is check for the objects of a cluster's machines, on every CPU. Most of that work is unpacking their schemas.
func (v *validator) checkMachines(c *Cluster) {
	var objects []*manifest.Object
	for _, m := range c.descriptions {
		if v.checked[m.Object] == nil {
			objects = append(objects, m.Object)
		}
		if m.Owner != nil && m.Owner != m.Object && v.checked[m.Owner] == nil {
			objects = append(objects, m.Owner)
		}
	}
	validations := make([]*schema.Validation, len(objects))
	parallel.ForEach(len(objects), func(i int) { validations[i] = v.checkAnew(objects[i], c) })
	for i, object := range objects {
		v.checked[object] = validations[i]
	}
}

// checkAnew is check without the record of earlier results. It is safe for concurrent use.
func (v *validator) checkAnew(object *manifest.Object, c *Cluster) *schema.Validation {
	file := object.Root.Position().File
	options := schema.Options{
		Target:       v.generation.Target,
		IsFinal:      v.finalFiles[file],
		IsInstallers: v.generation.Kind.IsGeneration() && input.IsInstallersFile(file),
		IsDefined:    v.hasCRDFor,
	}
	if c != nil {
		options.ProviderKind = c.Table.ProviderSpec
		options.InfraID = c.InfraID
	}
	return v.generation.options.Schemas.Check(object, options)
}

// hasCRDFor reports whether the input itself defines the object's kind.
func (v *validator) hasCRDFor(object *manifest.Object) bool {
	for _, crd := range v.generation.Objects {
		if schema.IsCRD(crd) && object.Is(crd.Root.Get("spec.group").Text(), crd.Root.Get("spec.names.kind").Text()) {
			return true
		}
	}
	return false
}

// A ValidatedObject is an object that has been checked against every constraint of its schema.
type ValidatedObject struct {
	Object *manifest.Object
	// Machine is the machine that the object describes, or nil.
	Machine *Machine
	*schema.Validation
}

// Validate checks every Kubernetes object against its schema. That is the most expensive part of
// a check, so it is done only when a rule first asks for it.
func (g *Generation) Validate() []ValidatedObject {
	g.validator.allOnce.Do(g.validator.validateAll)
	return g.validator.all
}

func (v *validator) validateAll() {
	g := v.generation
	machines := map[*manifest.Object]*Machine{}
	for _, c := range g.Clusters {
		for _, m := range c.descriptions {
			machines[m.Object] = m
			machines[m.Owner] = m
		}
	}
	var own *Cluster
	if g.Kind.IsGeneration() {
		own = g.Clusters[0]
	}
	all := make([]ValidatedObject, 0, len(g.Objects))
	for _, object := range g.Objects {
		if isKubernetesObject(object) {
			all = append(all, ValidatedObject{Object: object, Machine: machines[object], Validation: v.checked[object]})
		}
	}
	parallel.ForEach(len(all), func(i int) {
		if all[i].Validation == nil {
			all[i].Validation = v.checkAnew(all[i].Object, own)
		}
		all[i].CheckConstraints()
	})
	for _, validated := range all {
		v.checked[validated.Object] = validated.Validation
	}
	v.all = all
}

// UnvettedFields returns the values of an object that must not be shown because its schema lacks their keys: a mistyped key
// can hold anything. Those of a machine or of a round are shown, since they are mostly the new fields of a newer installer.
// It is not safe for concurrent use.
func (g *Generation) UnvettedFields(object *manifest.Object) []*manifest.Node {
	if !isKubernetesObject(object) || object.InMachineGroup() || g.Kind.IsRound() {
		return nil
	}
	var own *Cluster
	if g.Kind.IsGeneration() {
		own = g.Clusters[0]
	}
	return g.validator.check(object, own).UnknownKeys
}

// KindsWithoutSchema returns the kind of each Kubernetes object that cannot be validated.
func (g *Generation) KindsWithoutSchema() []string {
	var kinds []string
	for _, object := range g.Objects {
		if isKubernetesObject(object) && !g.options.Schemas.HasSchema(object) {
			kinds = append(kinds, strings.Clone(object.Kind)) // so that it does not keep its file in memory
		}
	}
	return kinds
}

// KnowsGroup reports whether there is a schema for some kind of an API group that is not Kubernetes' own.
func (g *Generation) KnowsGroup(group string) bool { return g.options.Schemas.HasCustomGroup(group) }

// isKubernetesObject leaves out documents such as IAM policies and install-configs.
func isKubernetesObject(object *manifest.Object) bool {
	return object.Kind != "" && !object.IsConfig()
}

// validate checks the types and keys of a machine's objects. A value of the wrong type makes the machine unreadable.
func (c *Cluster) validate(m *Machine) {
	validation := c.generation.validator.check(m.Object, c)
	c.recordViolations(m, validation.Violations)
	if m.IsReadable() && validation.CheckedSpec() {
		c.SpecWasValidated = true
	}
	if m.Owner != nil && m.Owner != m.Object {
		c.recordViolations(m, c.generation.validator.check(m.Owner, c).Violations)
	}
}

func (c *Cluster) recordViolations(m *Machine, violations []schema.Violation) {
	for _, violation := range violations {
		switch violation.Class {
		case schema.WrongType:
			c.wrongTypes = append(c.wrongTypes, invalidAt(violation.Node, violation.Message))
			m.Unreadable = manifest.WrongTypeReason
		case schema.Dropped:
			m.DroppedKeys = append(m.DroppedKeys, violation.Node)
		case schema.Unavailable:
			m.unavailableKeys = append(m.unavailableKeys, violation.Node)
		}
	}
}

// problems lists the values of the wrong type or, if there are none, the parts that are missing from a machine's objects.
func (c *Cluster) problems() []manifest.Problem {
	if len(c.wrongTypes) > 0 {
		return c.wrongTypes
	}
	var problems []manifest.Problem
	for _, m := range c.Machines() {
		if !m.Object.Root.Get("metadata.generateName").IsSet() {
			problems = appendIfMissing(problems, m.Object, m.Object.Root.Get("metadata.name"))
		}
		if m.Spec != nil {
			problems = appendIfMissing(problems, m.Object, m.Spec)
		}
		if m.Owner != nil {
			problems = appendIfMissing(problems, m.Owner, m.Owner.Root.Get("spec"))
		}
	}
	if c.CPMS != nil {
		problems = appendIfMissing(problems, c.CPMS.Object, c.CPMS.Object.Root.Get(cpmsTemplatePath))
	}
	return problems
}

// appendIfMissing adds a problem if an object lacks a part that every rule reads. The API server accepted a live
// object, so there the gap is the dump's, and the rules only skip it. The same goes for a partial object.
func appendIfMissing(problems []manifest.Problem, object *manifest.Object, part *manifest.Node) []manifest.Problem {
	if part.IsSet() || part.IsUnknown() || object.IsLive() || object.IsPartial {
		return problems
	}
	return append(problems, invalidAt(part, fmt.Sprintf("%s has no %s; the file may be truncated", object, part.Path().Relative())))
}

func invalidAt(node *manifest.Node, message string) manifest.Problem {
	return manifest.Problem{Kind: manifest.ProblemInvalid, Position: node.Position(), Message: message}
}
