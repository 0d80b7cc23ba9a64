package drift

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file finds the differences that equal text does not show. Before the operator compares, it encodes its template, which
// drops most empty lists, and has the webhook default it. It does neither to a Machine. See ensureValidProviderConfig in
// pkg/machineproviders of openshift/cluster-control-plane-machine-set-operator.

// compareEmpty compares a list, or a map with free keys, that has no items on either side. To the operator, an empty one
// differs from none. It reports whether the field is of that sort.
func (c *specComparer) compareEmpty(f fieldPair) bool {
	isCollection := f.shape.IsList() || f.shape.IsOpenMap()
	hasItems := len(f.have.Children())+len(f.want.Children()) > 0
	if !isCollection || hasItems || f.shape.IsPointer() || f.have.IsScalar() || f.want.IsScalar() {
		return false
	}
	isKept := slices.Contains(c.operator.AlwaysEncoded, f.path)
	inTemplate := isKept && f.want.IsSet()
	if f.have.IsSet() == inTemplate || c.have.IsUnavailable(f.have) || c.want.IsUnavailable(f.want) {
		return true
	}
	c.Compared++
	difference := Difference{Name: f.path, Have: sideOfNode(f.have), Want: sideOfNode(f.want), OnlyAsWritten: !isKept}
	if !isKept {
		difference.Want = Side{Value: manifest.Value{Node: f.want}, Omitted: true}
	}
	c.Differences = append(c.Differences, difference)
	return true
}

// findEmptyValuesOfDomain finds the Machine's empty values inside a field that the failure domain supplies. The operator builds
// that field anew for the template, and so without them.
func (c *specComparer) findEmptyValuesOfDomain() {
	for _, path := range c.skipped {
		shape := c.have.Shape()
		for key := range strings.SplitSeq(path, ".") {
			_, shape = shape.Key(key)
		}
		for _, empty := range emptyValuesBelow(c.have.Spec.Get(path), shape) {
			name := c.have.PathInSpec(empty)
			want := Side{Value: manifest.Value{Node: c.want.Spec.Get(name)}, Omitted: true}
			c.Differences = append(c.Differences, Difference{Name: name, Have: sideOfNode(empty), Want: want, OnlyAsWritten: true})
		}
	}
}

// emptyValuesBelow returns the empty values that Go tells from none: a list, and a string behind a pointer.
func emptyValuesBelow(node *manifest.Node, shape schema.Shape) []*manifest.Node {
	var found []*manifest.Node
	for _, child := range node.Children() {
		below := shape.Item()
		if node.IsMap() {
			_, below = shape.Key(child.Name())
		}
		if child.IsEmpty() && (child.IsList() || child.IsScalar() && below.IsPointer()) {
			found = append(found, child)
		}
		found = append(found, emptyValuesBelow(child, below)...)
	}
	return found
}

// compareHeader checks the first keys of a Machine whose spec the operator compares as text. Encoding the template drops an
// empty kind or apiVersion, and always writes the metadata. No webhook does the same to the Machine.
func (c *specComparer) compareHeader() {
	if !c.operator.ComparesText || c.have.Object.IsPartial || c.have.Incomplete != "" {
		return
	}
	for _, key := range []string{"apiVersion", "kind"} {
		have := c.have.Spec.Key(key)
		want := c.want.Spec.Key(key)
		if have.IsSet() && have.IsEmpty() && want.IsEmpty() {
			omitted := Side{Value: manifest.Value{Node: want}, Omitted: true}
			c.Differences = append(c.Differences, Difference{Name: key, Have: sideOfNode(have), Want: omitted})
		}
	}
	if have := c.have.Spec.Key("metadata"); !have.IsSet() {
		written := Side{Value: manifest.Value{Text: secret.Plain("{}"), Node: c.want.Spec.Key("metadata")}}
		c.Differences = append(c.Differences, Difference{Name: "metadata", Have: sideOfNode(have), Want: written})
	}
}

// compareDefaults finds the fields that the Machine leaves out, and that have the webhook's default in the template.
func (c *specComparer) compareDefaults() {
	for _, path := range c.operator.DefaultedPaths() {
		for _, f := range c.pairsAt(path) {
			value := c.operator.DefaultAt(path, c.want.View)
			hasDefault := isZero(f.shape, f.want) || f.want.Text() == value
			if value != "" && isZero(f.shape, f.have) && hasDefault {
				want := Side{Value: manifest.Value{Text: secret.Plain(value), Node: f.want}, Omitted: isZero(f.shape, f.want)}
				c.Differences = append(c.Differences, Difference{Name: path, Have: sideOfNode(f.have), Want: want, OnlyAsWritten: true})
			}
		}
	}
	for _, path := range c.operator.FilledIn {
		for _, f := range c.pairsAt(path) {
			if f.have.IsEmpty() && f.want.IsEmpty() {
				want := Side{Value: manifest.Value{Text: secret.Plain("that of a worker"), Node: f.want}, Omitted: true}
				c.Differences = append(c.Differences, Difference{Name: path, Have: Side{Value: manifest.Value{Node: f.have}, Omitted: true}, Want: want})
			}
		}
	}
}

// pairsAt returns a field of both specs, whether or not it is set, and for a path through a list one for each item that both have.
// It returns none if the field is not compared, or cannot be.
func (c *specComparer) pairsAt(path string) []fieldPair {
	isSkipped := slices.ContainsFunc(c.skipped, func(skipped string) bool { return fieldpath.IsWithin(path, skipped) })
	if isSkipped || c.have.Object.IsPartial || c.want.Object.IsPartial || c.have.Incomplete != "" {
		return nil
	}
	pairs := []fieldPair{{shape: c.have.Shape(), have: c.have.Spec, want: c.want.Spec}}
	for step := range strings.SplitSeq(path, ".") {
		key, isList := strings.CutSuffix(step, "[]")
		var below []fieldPair
		for _, f := range pairs {
			_, shape := f.shape.Key(key)
			below = append(below, pairsIn(shape, f.have.Key(key), f.want.Key(key), isList)...)
		}
		pairs = below
	}
	return slices.DeleteFunc(pairs, func(f fieldPair) bool { return f.have.IsUnknown() || f.want.IsUnknown() })
}

func pairsIn(shape schema.Shape, have, want *manifest.Node, isList bool) []fieldPair {
	if !isList {
		return []fieldPair{{shape: shape, have: have, want: want}}
	}
	var pairs []fieldPair
	for i := range min(len(have.Items()), len(want.Items())) {
		pairs = append(pairs, fieldPair{shape: shape.Item(), have: have.Item(i), want: want.Item(i)})
	}
	return pairs
}
