package schema

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file compares the target's schema with those of other releases and feature sets. It runs only once
// something has been rejected, in order to say which of them would accept it, and how sure we are.

// A fieldVariant is the schema that some releases and feature sets have for one field.
type fieldVariant struct {
	in     release.Set
	schema *structural.Structural
}

// variantsOf yields each built-in schema that some releases and feature sets have for a node, the newest first.
// It unpacks them one at a time, since that is slow, and a kind may have more than a dozen.
func (v *Validation) variantsOf(node *manifest.Node, among release.Set) iter.Seq[fieldVariant] {
	return func(yield func(fieldVariant) bool) {
		h, path := v.historyOf(node)
		if h == v.history && !v.kind.isBuiltin() {
			return
		}
		for _, candidate := range h.variantsIn(among) {
			schema := schemaAt(candidate.schema(), path)
			if schema != nil && !yield(fieldVariant{in: candidate.in, schema: schema}) {
				return
			}
		}
	}
}

// historyOf returns the schemas that describe a node, and its path in them. A provider spec has schemas of its own.
func (v *Validation) historyOf(node *manifest.Node) (*history, fieldpath.Path) {
	path := node.Path()
	for above := node; above != nil; above = above.Parent() {
		if isProviderSpec(above) && v.providerHistory != nil {
			return v.providerHistory, path[len(above.Path()):]
		}
	}
	return v.history, path
}

// schemaAt returns the schema at a path below another, or nil.
func schemaAt(schema *structural.Structural, path fieldpath.Path) *structural.Structural {
	for _, step := range path {
		if step.Kind == fieldpath.Key {
			schema = schemaOfKey(schema, step.Key)
		} else {
			schema = schema.Items
		}
		if schema == nil {
			return nil
		}
	}
	return schema
}

// hasField reports whether one of some releases and feature sets has a node's field.
func (v *Validation) hasField(node *manifest.Node, among release.Set) bool {
	for range v.variantsOf(node, among) {
		return true
	}
	return false
}

// havingField returns the releases and feature sets that have a node's field.
func (v *Validation) havingField(node *manifest.Node) release.Set {
	var set release.Set
	for field := range v.variantsOf(node, release.All) {
		set |= field.in
	}
	return set
}

// listingValue returns the releases and feature sets whose enum has a node's value.
func (v *Validation) listingValue(node *manifest.Node) release.Set {
	var set release.Set
	for field := range v.variantsOf(node, release.All) {
		if isInEnum(node, field.schema) {
			set |= field.in
		}
	}
	return set
}

// constrainingOtherwise returns the releases and feature sets that put other constraints on a node than the target does.
func (v *Validation) constrainingOtherwise(node *manifest.Node) release.Set {
	own := schemaAt(v.variant.schema(), node.Path())
	var set release.Set
	for field := range v.variantsOf(node, release.All) {
		if own != nil && !reflect.DeepEqual(own.ValueValidation, field.schema.ValueValidation) {
			set |= field.in
		}
	}
	return set
}

// isBeyondPins reports whether the release shipped, or will ship, after the newest built-in schemas were made.
// A development build of the newest release is not: its pin is that of such a build.
func (v *Validation) isBeyondPins() bool {
	if !v.kind.isBuiltin() || !v.Target.HasRelease() {
		return false
	}
	if release.Newest().IsBefore(v.Target.First) {
		return true
	}
	return v.Target.IsExact() && v.Target.ReleaseSet() == release.Newest().Set()
}

// mayHaveShipped reports whether the release could accept what the given releases and feature sets accept, though its pin does not.
func (v *Validation) mayHaveShipped(accepting release.Set) bool {
	switch {
	case !v.kind.isBuiltin() || !v.Target.HasRelease():
		return false
	case v.Target.IsOld():
		return true // it has no pin
	case v.isBeyondPins():
		return accepting&release.Newest().Set() != 0 // a feature may have left its gate
	case v.Target.Last.IsBefore(v.kind.mayLagFrom):
		return false
	default:
		later := v.Target.Last.AndLater() &^ v.Target.ReleaseSet()
		return accepting&later&v.Target.FeatureSet.Set() != 0 // a backport
	}
}

// doubtLast marks the violation that was added last as one that the release itself may not have.
func (v *Validation) doubtLast() {
	last := &v.Violations[len(v.Violations)-1]
	last.IsUncertain = true
	last.Message += "; the built-in schemas may not match this release, so check with --schemas"
}

// markLastAsNew marks the violation that was added last as one that a newer API may explain.
func (v *Validation) markLastAsNew() { v.Violations[len(v.Violations)-1].MayBeNew = v.kind.isBuiltin() }

// describeTarget names the release and the feature set for a message, as in "OpenShift 4.18 with the Default feature set".
// It leaves out a feature set that makes no difference to what some others accept.
func (v *Validation) describeTarget(accepting release.Set) string {
	name := "OpenShift " + v.Target.Releases()
	if accepting&v.Target.ReleaseSet() == 0 {
		return name
	}
	if !v.Target.HasRelease() {
		return fmt.Sprintf("the %s feature set", v.Target.FeatureSet)
	}
	return fmt.Sprintf("%s with the %s feature set", name, v.Target.FeatureSet)
}

// addUnavailable records that the target rejects something that other releases or feature sets accept.
func (v *Validation) addUnavailable(class Class, node *manifest.Node, what string, accepting release.Set) {
	v.add(class, node, "%s is not available in %s; it needs %s", what, v.describeTarget(accepting), accepting.Needs(v.Target))
	if v.mayHaveShipped(accepting) {
		v.doubtLast()
	}
}

// checkUnavailableField reports a key that only other releases or feature sets have, and returns whether it is one.
func (v *Validation) checkUnavailableField(node *manifest.Node) bool {
	if v.hasField(node, v.set) || !v.hasField(node, release.All) {
		return false
	}
	// The installer writes some gated fields with every feature set, but only with their defaults. Dropping those loses nothing.
	if !v.setsAnything(node) {
		return true
	}
	having := v.havingField(node)
	// A later patch release of the installer often has a newer Cluster API provider, whose new fields it then writes.
	// People edit the machines, so for those only the next release's fields are accepted.
	newer := v.Target.Last.Next().Set()
	if v.IsInstallers && strings.HasSuffix(v.object.Kind, "Cluster") {
		newer = v.Target.Last.AndLater()
	}
	if v.object.Group == infraGroup && having&newer != 0 {
		return true
	}
	v.add(Unavailable, node, "%s is ignored by %s; it needs %s", nameOf(node), v.describeTarget(having), having.Needs(v.Target))
	return true
}

// setsAnything reports whether a tree has a scalar that is neither empty nor its field's default.
func (v *Validation) setsAnything(node *manifest.Node) bool {
	for _, child := range node.Children() {
		if v.setsAnything(child) {
			return true
		}
	}
	if !node.IsScalar() || node.IsEmpty() {
		return false
	}
	// The CRDs give this one no default.
	if node.Name() == "dnsRecordsType" {
		return node.Text() != "Internal"
	}
	for field := range v.variantsOf(node, release.All) {
		if field.schema.Default.Object != nil && enumText(field.schema.Default) == node.Text() {
			return false
		}
	}
	return true
}

// keysInAnyRelease returns the sorted keys that a map has in some release or feature set.
func (v *Validation) keysInAnyRelease(parent typedNode) []string {
	keys := sortedKeys(parent.schema)
	for field := range v.variantsOf(parent.node, release.All) {
		keys = append(keys, sortedKeys(field.schema)...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
