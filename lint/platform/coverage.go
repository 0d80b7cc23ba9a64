package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// commonMAPIFields are in every provider spec, and describe no machine.
var commonMAPIFields = []string{"apiVersion", "kind", "metadata"}

// notBelow ends a path that covers a field, but nothing below it.
const notBelow = "."

// ComparedFields lists the paths that the rows read in each layer.
func (t *Table) ComparedFields() (read Paths) {
	rows := append([]Row{{Pair: t.Zone}, {Pair: t.Subnet}}, t.Rows...)
	for i := range rows {
		if rows[i].CAPI.origin == fromSpec {
			read.CAPI = append(read.CAPI, rows[i].fields(true)...)
		}
		read.MAPI = append(read.MAPI, rows[i].fields(false)...)
	}
	return read
}

// ExemptFields lists the paths that are in no row, on purpose.
func (t *Table) ExemptFields() (exempt Paths) {
	exempt.MAPI = slices.Clone(commonMAPIFields)
	for _, exemption := range t.Exempt {
		exempt.CAPI = append(exempt.CAPI, exemption.CAPI...)
		exempt.MAPI = append(exempt.MAPI, exemption.MAPI...)
	}
	return exempt
}

// fields lists the paths that a row and its details read in one layer.
func (r *Row) fields(isCAPI bool) []string {
	source := r.side(isCAPI)
	paths := source.Fields()
	for _, field := range source.selector.Fields {
		if field.IfPresent != "" {
			paths[slices.Index(paths, field.Path)] += notBelow
		}
		for i := range r.Details {
			paths = append(paths, below(field.Path, r.Details[i].fields(isCAPI))...)
		}
	}
	return paths
}

// A Coverage is a set of paths, as a tree. It ignores the case of keys. A nil Coverage is empty.
type Coverage struct {
	// isWhole is set if this field and all below it are covered.
	isWhole bool
	keys    map[string]*Coverage // in lower case
	// Of a list, some rows read only the first item, and some only the others.
	firstItem, laterItems *Coverage
}

// Coverage returns what the table accounts for in one layer.
func (t *Table) Coverage(isCAPI bool) *Coverage {
	t.coverageOnce.Do(t.buildCoverage)
	if isCAPI {
		return t.capiCoverage
	}
	return t.mapiCoverage
}

func (t *Table) buildCoverage() {
	read := t.ComparedFields()
	exempt := t.ExemptFields()
	t.capiCoverage = CoverageOf(slices.Concat(read.CAPI, exempt.CAPI))
	t.mapiCoverage = CoverageOf(slices.Concat(read.MAPI, exempt.MAPI))
}

// CoverageOf returns the coverage of some paths. Each covers all that is below it, unless it ends in a dot.
func CoverageOf(paths []string) *Coverage {
	root := &Coverage{}
	for _, path := range paths {
		root.add(path, !strings.HasSuffix(path, notBelow))
	}
	return root
}

// add adds a path to the coverage, which it creates if it is nil, and returns it.
func (c *Coverage) add(path string, isWhole bool) *Coverage {
	if c == nil {
		c = &Coverage{}
	}
	step, rest, found := fieldpath.Cut(path)
	if !found {
		c.isWhole = c.isWhole || isWhole
		return c
	}
	if step.Kind == fieldpath.Key {
		if c.keys == nil {
			c.keys = map[string]*Coverage{}
		}
		key := strings.ToLower(step.Key)
		c.keys[key] = c.keys[key].add(rest, isWhole)
		return c
	}

	if step.Kind != fieldpath.AllButFirst {
		c.firstItem = c.firstItem.add(rest, isWhole)
	}
	if step != (fieldpath.Step{Kind: fieldpath.Index, Index: 0}) {
		c.laterItems = c.laterItems.add(rest, isWhole)
	}
	// The key by which items are chosen is read too.
	if step.Kind == fieldpath.Where || step.Kind == fieldpath.WhereNot {
		c.firstItem.add(step.Key, true)
		c.laterItems.add(step.Key, true)
	}
	return c
}

// Covers reports whether a path is covered. In one such as "disks[].size", some item of each list is enough.
func (c *Coverage) Covers(path string) bool {
	if c == nil {
		return false
	}
	step, rest, found := fieldpath.Cut(path)
	if c.isWhole || !found {
		return c.isWhole
	}
	if step.Kind == fieldpath.Every {
		return c.firstItem.Covers(rest) || c.laterItems.Covers(rest)
	}
	return c.child(step).Covers(rest)
}

// child returns the coverage one step down, or nil.
func (c *Coverage) child(step fieldpath.Step) *Coverage {
	switch {
	case step.Kind == fieldpath.Key:
		return c.keys[strings.ToLower(step.Key)]
	case step.Kind == fieldpath.Index && step.Index == 0:
		return c.firstItem
	case step.Kind == fieldpath.Index || step.Kind == fieldpath.AllButFirst:
		return c.laterItems
	default:
		return nil
	}
}

// Uncovered returns the outermost fields of a spec that are not empty, and that none of the coverages has.
func Uncovered(spec *manifest.Node, coverages ...*Coverage) []*manifest.Node {
	var found []*manifest.Node
	for _, field := range spec.Children() {
		var inner []*Coverage
		isWhole := false
		for _, c := range coverages {
			if child := c.child(field.Step()); child != nil {
				inner = append(inner, child)
				isWhole = isWhole || child.isWhole
			}
		}
		if len(inner) == 0 && !field.IsEmpty() {
			found = append(found, field)
		} else if len(inner) > 0 && !isWhole {
			found = append(found, Uncovered(field, inner...)...)
		}
	}
	return found
}
