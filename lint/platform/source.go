package platform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type origin int

const (
	fromSpec origin = iota
	fromOwner
	fromInfraCluster
	fromPool
	fromPlatform
)

// A Source says where one layer keeps a setting, and how to bring it to a form that all layers share.
// Several values compare as a set, unless ordered.
type Source struct {
	origin    origin
	places    []place
	firstOnly bool // use only the first place that has a value
	steps     []step
	defaults  []fallback // the provider's; the first that applies
	implied   *implied
	// isOptional is set if a blank says nothing, and so is not compared.
	isOptional bool
	// doubt gives the reason why a machine's value cannot be judged, or "".
	doubt *computed
	// alsoReads are fields that bear on the value, and are no part of it.
	alsoReads []string

	// isReadOnly is set if the value cannot be written back.
	isReadOnly bool

	ordered, isChoice, firstOfEachKey bool
}

// A place is a path of path.go, and the way to read what stands there. A map reads as its "key=value" entries.
type place struct {
	path     string
	template string  // builds the value out of a map's fields
	name     *Source // reads the value from within a map
	meaning  string  // the value that anything here stands for, even an empty map
	isID     bool
	isTerm   bool // one condition of a search, read as "key=value"
	isAbsent bool // the API has no such field here, so only the default can hold

	// The rest is for writing. suits is nil if any value may go here.
	suits      func(m *View, text string) bool
	companions []companion
	isPart     bool // the value is one field of an item that has others
}

// A companion is a field that the API wants beside a value. With no text, it has what the other layer's item has.
type companion struct {
	path, text string
	// isFiller is set if any value of the user's will do.
	isFiller bool
}

// A step rewrites one value, or drops it by returning "".
type step struct {
	note  string // for the docs
	apply func(m *View, text string) string
	// undo is nil if the shared text will do in this layer too.
	undo func(*View, spelling) string
}

// A spelling is a text on its way into a layer, with the other layer's own word for it and the one that it replaces.
type spelling struct{ text, theirs, old string }

// A computed text is one that depends on the rest of a machine.
type computed struct {
	note string
	of   func(*View) string
}

// A fallback is a fixed text, or else is computed. One that is computed does not apply if it is empty.
type fallback struct {
	text string
	*computed
}

// implied values are those that a provider adds without being told.
type implied struct {
	note string
	of   func(*View) []string
}

// IsDefined reports whether the layer has the setting at all.
func (s *Source) IsDefined() bool { return len(s.places) > 0 }

// IsChoice reports whether this is an install-config's list from which each machine takes one.
func (s *Source) IsChoice() bool { return s.isChoice }

// IsOnInfraCluster reports whether Cluster API keeps the setting on the infrastructure cluster, and not on each machine.
func (s *Source) IsOnInfraCluster() bool { return s.origin == fromInfraCluster }

func (s *Source) isInConfig() bool { return s.origin == fromPool || s.origin == fromPlatform }

// Read gives the setting of one machine.
func (s *Source) Read(m *View) Reading {
	switch {
	case !s.IsDefined() || s.origin == fromInfraCluster && len(m.InfraClusters) == 0:
		return Reading{Value: manifest.Value{Node: m.Spec}, Omitted: true, saysNothing: true}
	case s.origin == fromOwner && m.OwnerSpec == nil:
		return Reading{Value: manifest.Value{Node: m.Spec, Unknown: "an infrastructure machine has no CAPI Machine beside it"}}
	}
	r := s.readPlaces(m)
	if s.doubt != nil {
		r.Unknown = cmp.Or(r.Unknown, manifest.Reason(s.doubt.of(m)))
	}
	r.Omitted = !r.hasItems()
	r.saysNothing = r.Omitted && s.isOptional
	if r.Omitted {
		s.addDefault(&r, m)
	}
	if s.implied != nil {
		for _, text := range s.implied.of(m) {
			r.addUnwritten(m, text)
			r.hasImplied = true
		}
	}
	if s.firstOfEachKey {
		r.dropRepeatedKeys()
	}
	return r.summed()
}

func (s *Source) readPlaces(m *View) Reading {
	r := Reading{ordered: s.ordered}
	for i := range s.places {
		at := &s.places[i]
		if s.firstOnly && r.hasItems() {
			break
		}
		holder, nodes := find(s.start(m, at.path))
		hadItems := r.hasItems()
		if holder.IsPlaceholder() {
			r.Unknown = manifest.PlaceholderReason
		}
		for _, node := range nodes {
			s.collect(&r, m, at, node)
		}
		if r.Node == nil || !hadItems && r.hasItems() || !r.hasItems() && holder.IsSet() && !r.Node.IsSet() {
			r.Node = holder
		}
	}
	return r
}

func (s *Source) addDefault(r *Reading, m *View) {
	for _, fallback := range s.defaults {
		text := fallback.text
		if fallback.computed != nil {
			text = fallback.of(m)
		}
		if text != "" {
			r.addUnwritten(m, text)
			r.followsOthers = fallback.computed != nil
			return
		}
	}
}

// start gives the node at which a path starts, and what is then left of the path.
func (s *Source) start(m *View, path string) (*manifest.Node, string) {
	switch {
	case m.item != nil:
		return m.item, path
	case s.origin == fromOwner:
		return m.OwnerSpec, path
	case s.origin == fromInfraCluster:
		return m.InfraClusters[0].Key("spec"), path
	case s.origin == fromPlatform:
		return m.Config, path
	case s.origin == fromPool:
		// The installer replaces a list whole.
		head, _, _ := strings.Cut(path, "[")
		return m.PoolSetting(head), path[len(head):]
	}
	return m.Spec, path
}

// collect adds what one node holds to a reading.
func (s *Source) collect(r *Reading, m *View, at *place, node *manifest.Node) {
	item := draft{Item: Item{Node: node, isID: at.isID}}
	switch {
	case s.isInConfig() && IsUnset(node):
	case node.IsPlaceholder():
		r.Unknown = manifest.PlaceholderReason
	case at.meaning != "":
		item.write(at.meaning)
		s.add(r, m, item)
	case at.isTerm:
		for _, term := range termsOf(node) {
			s.add(r, m, term)
		}
	case at.name != nil:
		item.writeReading(at.name.Read(m.within(node)))
		s.add(r, m, item)
	case at.template != "":
		if !node.IsEmpty() {
			item.fill(at.template, s.fieldsOf(m, at, node))
			s.add(r, m, item)
		}
	case node.IsMap():
		for _, entry := range node.Children() {
			item := draft{Item: Item{Node: entry}}
			item.write(entry.Name() + "=")
			item.writeValue(entry, "")
			s.add(r, m, item)
		}
	default:
		item.writeValue(node, "")
		s.add(r, m, item)
	}
}

// fieldsOf looks up the fields of a map. In a pool, each may come from the default one instead.
func (s *Source) fieldsOf(m *View, at *place, node *manifest.Node) func(string) *manifest.Node {
	if s.origin != fromPool || m.item != nil || strings.Contains(at.path, "[") {
		return node.Get
	}
	return func(field string) *manifest.Node { return m.PoolSetting(at.path + "." + field) }
}

func (s *Source) add(r *Reading, m *View, item draft) {
	if item.unknown != "" {
		// Where the start of an item says which one it is, the others can still be compared.
		isNamed := item.unknown == manifest.PlaceholderReason && item.actual != "" && !s.ordered
		if isNamed {
			r.openItems = append(r.openItems, item.actual)
		} else {
			r.Unknown = cmp.Or(r.Unknown, item.unknown)
		}
		return
	}
	item.written = item.actual
	for _, step := range s.steps {
		if item.actual != "" {
			item.actual = step.apply(m, item.actual)
			item.Text = cmp.Or(step.apply(m, item.Text), item.Text)
		}
	}
	if item.actual != "" {
		r.Items = append(r.Items, item.Item)
	}
}

// shared is what a text would read as.
func (s *Source) shared(m *View, text string) string {
	for _, step := range s.steps {
		text = step.apply(m, text)
	}
	return text
}

// Fields lists every path that the source reads, down to the fields of its templates.
func (s *Source) Fields() []string {
	var paths []string
	for _, at := range s.places {
		if at.isAbsent {
			continue
		}
		inner := templateFields(at.template)
		if at.name != nil {
			inner = at.name.Fields()
		}
		if len(inner) == 0 {
			paths = append(paths, at.path)
		}
		paths = append(paths, below(at.path, inner)...)
	}
	return slices.Concat(paths, s.alsoReads)
}

func below(parent string, paths []string) []string {
	joined := make([]string, len(paths))
	for i, path := range paths {
		joined[i] = parent + "." + path
	}
	return joined
}

// IsUnset follows the installer, to which "" and 0 in an install-config mean that the user chose nothing.
func IsUnset(node *manifest.Node) bool { return node.IsEmpty() || node.Text() == "0" }
