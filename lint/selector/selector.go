// Package selector reads a set of values from a document, and describes in words how it does so.
// The tables of settings in package platform and in the rules are written with it.
//
// A [Selector] starts with [At], and each method returns a copy that does a little more:
//
//	At[S]("disks[].type").Then("in lower case", lower).Or("ssd")
//	At[S]("tags[]").As("{name}={value}")
//	At[S]("image.id").OrElse(At[S]("image.name"))
//
// In whichever order the methods were called, [Selector.Select] works in this one:
//
//  1. Find the nodes at each field's path, in the syntax of package fieldpath.
//  2. Keep the nodes that pass the filters ([Selector.Keep], [Selector.Where]).
//  3. Turn each node into text. A scalar is its own text, unless the field has another format
//     ([Selector.As], [Selector.Entries], [Selector.NamedBy], [Selector.IfPresent], [Selector.Using]).
//  4. Split the text ([Selector.Split]), and pass it through the steps ([Selector.Then], [Selector.Only]).
//     Empty text is dropped.
//  5. If nothing is left, take the first default that applies ([Selector.Or], [Selector.OrComputed]).
//
// A placeholder such as ${ZONE}, or a list where a scalar belongs, gives no item. It sets [Result.Unknown] instead.
// The text of an item prints redacted and compares in full.
//
// The type parameter S is the scope: whatever a table's steps and defaults need to know besides the text, such as the machine.
package selector

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Selector says which values to read from a document. The zero value reads none.
type Selector[S any] struct {
	Fields []Field[S]
	// FirstOnly stops at the first field that has a value. Otherwise the values of all fields are joined.
	FirstOnly bool
	// Ordered is set if the position of each value counts, so that one unknown value makes the whole list unknown.
	Ordered bool
	// Literal takes each scalar as it was typed. A placeholder is then text like any other, 0x78 is not 120, and nothing is unknown.
	Literal bool
	// SkipIncomplete drops a template's value if one of its fields is blank.
	SkipIncomplete bool

	Filters   []Filter
	Separator string
	Steps     []Step[S]
	Defaults  []Default[S]
}

// A Field is one path, and the format of the nodes there.
type Field[S any] struct {
	Path string
	// Label replaces Path in the description, if it is set.
	Label string
	// IsID is copied to the field's items.
	IsID bool

	// The first of these that is set is the format. With none, a scalar is read.
	// See [Selector.IfPresent], [Selector.Using], [Selector.NamedBy], [Selector.As] and [Selector.Entries].
	IfPresent string
	Reader    func(*manifest.Node) []Item
	NamedBy   *Selector[S]
	Template  Template
	Entries   bool
}

// A Filter decides whether a node is read. Like a step and a default, it is left out of the description if it has no Note.
type Filter struct {
	Note string
	Keep func(*manifest.Node) bool
}

// A Step rewrites one value, or drops it by returning "".
// For a credential it is called with both the redacted and the full text, so it must not record what it is given.
type Step[S any] struct {
	Note  string
	Apply func(scope S, text string) string
}

// A Default is the value of a setting that is left out.
type Default[S any] struct {
	Note string
	// Text is the value, unless Compute is set. If that returns "", the default does not apply.
	Text    string
	Compute func(scope S) string
}

// At returns a selector for the scalars at all of the paths.
func At[S any](paths ...string) Selector[S] {
	fields := make([]Field[S], len(paths))
	for i, path := range paths {
		fields[i].Path = path
	}
	return Selector[S]{Fields: fields}
}

// And adds the fields of another selector. The other's filters, steps and defaults are not used.
func (s Selector[S]) And(other Selector[S]) Selector[S] {
	s.Fields = slices.Concat(s.Fields, other.Fields)
	return s
}

// OrElse is like [Selector.And], but only the first field that has a value is read.
// That then holds for all the fields, so do not mix it with And.
func (s Selector[S]) OrElse(other Selector[S]) Selector[S] {
	s = s.And(other)
	s.FirstOnly = true
	return s
}

// Keep reads only the nodes that pass a test.
func (s Selector[S]) Keep(note string, keep func(*manifest.Node) bool) Selector[S] {
	s.Filters = append(slices.Clip(s.Filters), Filter{Note: note, Keep: keep})
	return s
}

// Where reads only the nodes that have a value at a path below them. Unlike the key in "[?key=value]", the path may enter a list.
func (s Selector[S]) Where(path, value string) Selector[S] {
	return s.Keep("where "+Code(path)+" is "+Code(value), func(node *manifest.Node) bool {
		for _, found := range node.All(path) {
			if found.Text() == value {
				return true
			}
		}
		return false
	})
}

// As builds each value from the fields of a map.
func (s Selector[S]) As(template Template) Selector[S] {
	s.Fields = slices.Clone(s.Fields)
	for i := range s.Fields {
		s.Fields[i].Template = template
	}
	return s
}

// Entries reads a map as one "key=value" for each entry. A scalar is still read as it is.
func (s Selector[S]) Entries() Selector[S] {
	s.Fields = slices.Clone(s.Fields)
	for i := range s.Fields {
		s.Fields[i].Entries = true
	}
	return s
}

// NamedBy reads each node as the value that another selector finds inside it. Of several, that is the one that sorts first.
func (s Selector[S]) NamedBy(name Selector[S]) Selector[S] {
	s.Fields = slices.Clone(s.Fields)
	for i := range s.Fields {
		s.Fields[i].NamedBy = &name
	}
	return s
}

// IfPresent reads any node, even an empty map, as a fixed text. It is for a field that turns something on by being there.
func (s Selector[S]) IfPresent(text string) Selector[S] {
	s.Fields = slices.Clone(s.Fields)
	for i := range s.Fields {
		s.Fields[i].IfPresent = text
	}
	return s
}

// Using reads each node with a function, for a format that only one table has.
func (s Selector[S]) Using(reader func(*manifest.Node) []Item) Selector[S] {
	s.Fields = slices.Clone(s.Fields)
	for i := range s.Fields {
		s.Fields[i].Reader = reader
	}
	return s
}

// Split reads each text as a list with this separator.
func (s Selector[S]) Split(separator string) Selector[S] {
	s.Separator = separator
	return s
}

// Then adds a [Step].
func (s Selector[S]) Then(note string, apply func(scope S, text string) string) Selector[S] {
	s.Steps = append(slices.Clip(s.Steps), Step[S]{Note: note, Apply: apply})
	return s
}

// Only adds a step that drops every value but these.
func (s Selector[S]) Only(values ...string) Selector[S] {
	return s.Then("only "+Code(values...), func(_ S, text string) string {
		if slices.Contains(values, text) {
			return text
		}
		return ""
	})
}

// Or adds a fixed default. The steps are not applied to it.
func (s Selector[S]) Or(text string) Selector[S] {
	s.Defaults = append(slices.Clip(s.Defaults), Default[S]{Note: Code(text), Text: text})
	return s
}

// OrComputed adds a default that depends on the scope. If compute returns "", the next default is tried.
func (s Selector[S]) OrComputed(note string, compute func(scope S) string) Selector[S] {
	s.Defaults = append(slices.Clip(s.Defaults), Default[S]{Note: note, Compute: compute})
	return s
}
