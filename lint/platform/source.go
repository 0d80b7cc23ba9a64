package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// A Source says where one layer keeps a setting, and how to bring it to a form that all layers share.
// It is a selector, together with the object that its paths start in and what fix needs in order to write a value back.
// The zero value means that the layer has no such setting.
type Source struct {
	selector selector.Selector[*View]
	origin   origin

	isOptional    bool                 // set by ifSet: a blank value is not compared
	isChoice      bool                 // set by anyOne: each machine takes one value of the list
	hasUniqueKeys bool                 // set by firstPerKey: of two entries with one key, the first counts
	implicit      func(*View) []string // set by plusComputed: values that the provider adds by itself
	unknown       *unknownWhen         // set by unknownIf: when the value cannot be checked
	otherPaths    []string             // set by alsoReads: fields that affect the value, and are not a part of it

	// hints has one entry for each of the selector's fields.
	hints []fieldHints
	// inverses undo the selector's steps, and are in the same order. A step needs none if its result is valid in this layer too.
	inverses   []inverse
	isReadOnly bool
}

// An origin is the object in which a source's paths start.
type origin int

const (
	// fromSpec is the infrastructure machine's spec in CAPI, and the provider spec in MAPI.
	fromSpec origin = iota
	// fromOwner is the spec of the CAPI Machine.
	fromOwner
	// fromInfraCluster is the spec of the CAPI infrastructure cluster.
	fromInfraCluster
	// fromPool is the platform's section of the machine's pool in the install-config.
	fromPool
	// fromPlatform is the platform's own section of the install-config.
	fromPlatform
)

// unknownWhen makes a setting unknown on the machines to which it applies.
type unknownWhen struct {
	note    string
	reason  manifest.Reason
	applies func(*View) bool
}

// fieldHints are what a table knows of a field besides how to read it.
type fieldHints struct {
	// isMissing is set if the API has no such field here, so that only the default can apply.
	isMissing bool
	// isSearchTerm is set for one condition of a search.
	isSearchTerm bool
	// isPartOfItem is set if the value is one field of a list's item that has others.
	isPartOfItem bool
	// accepts reports whether a value may be written here. It is nil if any may.
	accepts func(m *View, text string) bool
	// name is the source that reads the value inside each item, or nil.
	name       *Source
	companions []companion
}

// A companion is a field that the API requires next to a value.
type companion struct {
	path string
	// text is its value. If that is empty, it is copied from the other layer's item.
	text string
	// onlyIfUnset is set if any value of the user's will do.
	onlyIfUnset bool
}

// An inverse turns a value in the shared form into the form that one layer uses.
type inverse func(m *View, value newValue) string

// A newValue is a text that is about to be written.
type newValue struct {
	text string
	// inOtherLayer is how the other layer has it, and replaces is what the field holds now.
	inOtherLayer, replaces string
}

// IsDefined reports whether the layer has the setting at all.
func (s *Source) IsDefined() bool { return len(s.selector.Fields) > 0 }

// IsChoice reports whether this is an install-config's list from which each machine takes one value.
func (s *Source) IsChoice() bool { return s.isChoice }

// IsOnInfraCluster reports whether Cluster API keeps the setting on the infrastructure cluster, and not on each machine.
func (s *Source) IsOnInfraCluster() bool { return s.origin == fromInfraCluster }

// firstPath returns the path of the first field, which stands for the source as a whole. The source must be defined.
func (s *Source) firstPath() string { return s.selector.Fields[0].Path }

// Read returns the setting of one machine.
func (s *Source) Read(m *View) Reading {
	lacksInfraCluster := s.origin == fromInfraCluster && len(m.InfraClusters) == 0
	if !s.IsDefined() || lacksInfraCluster {
		return Reading{Value: manifest.Value{Node: m.Spec}, Omitted: true, isUnspecified: true}
	}
	if s.origin == fromOwner && m.OwnerSpec == nil {
		return Reading{Value: manifest.Value{Node: m.Spec, Unknown: "the Cluster API Machine of an infrastructure machine is not in the input"}}
	}

	result := s.selector.Select(m, s.origin.root(m))
	r := Reading{
		Value:             manifest.Value{Node: result.Node, Unknown: result.Unknown},
		Omitted:           result.Omitted,
		isOrdered:         s.selector.Ordered,
		isUnspecified:     result.Omitted && s.isOptional,
		isComputedDefault: result.IsComputedDefault,
		partial:           result.Partial,
	}
	if r.IsKnown() && s.unknown != nil && s.unknown.applies(m) {
		r.Unknown = s.unknown.reason
	}
	if !result.Omitted {
		r.Items = result.Items
	} else if len(result.Items) > 0 {
		r.addUnwritten(m, result.Items[0].String())
	}
	if s.implicit != nil {
		for _, text := range s.implicit(m) {
			r.addUnwritten(m, text)
			r.hasImplicitItems = true
		}
	}
	if s.hasUniqueKeys {
		r.Items = firstOfEachKey(r.Items)
	}
	r.summarize()
	return r
}

// root returns where the paths start for one machine.
func (o origin) root(m *View) selector.Root {
	if o == fromPool && m.item == nil {
		return poolRoot(m.PoolSetting)
	}
	return o.node(m)
}

// node is like root, for any origin but the pool, which is not one node.
func (o origin) node(m *View) *manifest.Node {
	switch {
	case m.item != nil:
		return m.item
	case o == fromOwner:
		return m.OwnerSpec
	case o == fromInfraCluster:
		return m.InfraClusters[0].Key("spec")
	case o == fromPlatform:
		return m.Config
	default:
		return m.Spec
	}
}

// A poolRoot looks a setting up in a pool, and then in the default pool. A list always comes whole from one of the two.
type poolRoot func(path string) *manifest.Node

func (lookUp poolRoot) Get(path string) *manifest.Node { return lookUp(path) }

// Fields lists every path that the source reads, down to the fields of its templates.
func (s *Source) Fields() []string {
	return append(s.withoutMissingFields().Paths(), s.otherPaths...)
}

// withoutMissingFields returns the selector with only the fields that the API has.
func (s *Source) withoutMissingFields() selector.Selector[*View] {
	existing := s.selector
	existing.Fields = nil
	for i, field := range s.selector.Fields {
		if !s.hints[i].isMissing {
			existing.Fields = append(existing.Fields, field)
		}
	}
	return existing
}

// below returns the paths with a parent's path in front of each.
func below(parent string, paths []string) []string {
	joined := make([]string, len(paths))
	for i, path := range paths {
		joined[i] = parent + "." + path
	}
	return joined
}

// IsBlankOrZero reports whether a field of an install-config is blank or 0. To the installer, both mean that the user chose nothing.
func IsBlankOrZero(node *manifest.Node) bool { return node.IsEmpty() || node.Text() == "0" }

func isChosen(node *manifest.Node) bool { return !IsBlankOrZero(node) }
