package cluster

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A Violation is a place where an object does not fit its API.
type Violation struct {
	// Subject holds no infraID.
	Subject string
	Node    *manifest.Node
	// Message never quotes free text.
	Message string
	// MayPass is set if the object may be created all the same.
	MayPass bool
}

// Violations are what a generation's schemas find.
type Violations struct {
	// Values lie outside their enumerations, Keys are dropped by the server, and Others are the rest.
	Values, Keys, Others []Violation
	// Validated counts the objects that have a schema. WithoutSchema has the kind of each other one.
	Validated     int
	WithoutSchema []string
}

// Violations validates every object, on the first call.
func (g *Generation) Violations() *Violations {
	if g.inspector == nil {
		return &Violations{}
	}
	return g.inspector.violations()
}

// An inspector holds a generation's objects against their schemas, each once.
type inspector struct {
	library *schema.Library
	// isFinal is true of the objects that the installer will read, in a directory that is no excerpt.
	isFinal     func(*manifest.Object) bool
	objects     []*manifest.Object
	inspections map[*manifest.Object]*schema.Validation
	violations  func() *Violations
}

func newInspector(g *Generation, set *input.Input, schemas *Schemas) *inspector {
	inDirectory := map[string]bool{}
	for _, file := range set.Files {
		inDirectory[file.Path] = !g.Partial
	}
	in := &inspector{
		library: schemas.orBuiltin(), objects: g.Objects, inspections: map[*manifest.Object]*schema.Validation{},
		isFinal: func(o *manifest.Object) bool { return inDirectory[o.Root.Position().File] },
	}
	in.violations = sync.OnceValue(func() *Violations { return in.validate(g) })
	return in
}

// inspect takes the object's cluster, which may be nil.
func (in *inspector) inspect(object *manifest.Object, c *Cluster) *schema.Validation {
	if in.inspections[object] == nil {
		in.inspections[object] = in.library.Check(object, in.settingOf(object, c))
	}
	return in.inspections[object]
}

func (in *inspector) settingOf(object *manifest.Object, c *Cluster) schema.Options {
	setting := schema.Options{IsFinal: in.isFinal(object), IsDefined: in.isDefined}
	if c != nil {
		setting.ProviderKind, setting.InfraID = c.table.ProviderSpec, c.InfraID
	}
	return setting
}

func (in *inspector) isDefined(object *manifest.Object) bool {
	return slices.ContainsFunc(in.objects, func(crd *manifest.Object) bool {
		return schema.IsCRD(crd) && crd.Root.Get("spec.group").Text() == object.Group && crd.Root.Get("spec.names.kind").Text() == object.Kind
	})
}

func (in *inspector) validate(g *Generation) *Violations {
	machines := map[*manifest.Object]*Machine{}
	for _, c := range g.Clusters {
		for _, m := range c.descriptions {
			machines[m.Object], machines[m.Owner] = m, m
		}
	}
	found := &Violations{}
	for i, inspection := range in.validateAll(g) {
		object := g.Objects[i]
		if object.Kind == "" || object.Kind == manifest.KindInstallConfig {
			continue
		}
		if in.library.HasSchema(object) {
			found.Validated++
		} else {
			found.WithoutSchema = append(found.WithoutSchema, strings.Clone(object.Kind))
		}
		for _, fault := range inspection.Violations {
			switch m := machines[object]; {
			case m == nil:
				found.add(g.Subject(object), fault, object, inspection.IsFinal)
			case fault.Class != schema.WrongType: // that is one of the generation's Defects
				found.add(cmp.Or(m.Name, object.String()), fault, object, inspection.IsFinal)
			}
		}
	}
	return found
}

// validateAll works in parallel, since loading the schemas is much of the time that one generation takes.
func (in *inspector) validateAll(g *Generation) []*schema.Validation {
	var own *Cluster
	if !g.Loose {
		own = g.Clusters[0]
	}
	inspections := make([]*schema.Validation, len(g.Objects))
	panics := make([]any, len(g.Objects))
	validate := func(i int) {
		defer func() { panics[i] = recover() }()
		object := g.Objects[i]
		if inspections[i] = in.inspections[object]; inspections[i] == nil {
			inspections[i] = in.library.Check(object, in.settingOf(object, own))
		}
		inspections[i].CheckConstraints()
	}
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(g.Objects); i = int(taken.Add(1)) - 1 {
				validate(i)
			}
		})
	}
	workers.Wait()
	// The linter can report a panic only on the goroutine that it started.
	if cause := cmp.Or(panics...); cause != nil {
		panic(cause)
	}
	return inspections
}

func (v *Violations) add(subject string, fault schema.Violation, object *manifest.Object, isFinal bool) {
	violation := Violation{Subject: subject, Node: fault.Node, Message: fault.Message}
	switch fault.Class {
	case schema.NotInEnum:
		v.Values = append(v.Values, violation)
	case schema.Dropped:
		v.Keys = append(v.Keys, violation)
	default:
		mayBeExcerpt := fault.Class == schema.Missing && !isFinal
		violation.MayPass = fault.Class == schema.Suspicious || mayBeExcerpt || object.IsPartial
		v.Others = append(v.Others, violation)
	}
}
