package schema

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// typeKeys are harmless wherever they are.
var typeKeys = []string{"apiVersion", "kind", "creationTimestamp"}

// checkUnknownKey reports a key that the schema lacks, but only if it can say what was meant or what is lost.
// Any other key may belong to a release that has no built-in schemas.
func (v *Validation) checkUnknownKey(parent typedNode, child *manifest.Node) {
	key := child.Name()
	if parent.schema.XPreserveUnknownFields || slices.Contains(typeKeys, key) || v.wasAcceptedByServer(parent) {
		return
	}
	if v.checkUnavailableField(child) {
		return
	}
	if !v.kind.isOutline() {
		v.UnknownKeys = append(v.UnknownKeys, child)
	}
	nearest, edits := manifest.Nearest(key, v.keysInAnyRelease(parent))
	isTypoInLongKey := edits == 2 && len(nearest) >= 10
	if isTypo(key, nearest, edits) || isTypoInLongKey {
		v.add(Dropped, child, "%s has an unknown key %q; did you mean %q?", nameOf(parent.node), key, nearest)
		return
	}
	if intended := v.intendedField(child); intended != nil {
		v.add(Dropped, child, "%s has no effect in %s; move it to %s", key, describePath(parent.node), intended.Path().Relative())
		return
	}
	if group := v.namesakeWith(parent, key); group != "" {
		v.add(Dropped, child, "%s has no effect in this %s; it is a key of the %s of %s, which needs a file of its own", key, v.object.Kind, v.object.Kind, group)
		return
	}
	if providers := v.otherProvidersWith(parent, key); len(providers) > 0 {
		v.add(Dropped, child, "%s has no effect on this platform; it is a key of %s", key, strings.Join(providers, " and "))
		return
	}
	isOnlyKey := len(parent.node.Children()) == 1
	isPrunedByCRD := !v.kind.isOutline() && !parent.isDecoded
	// A spec that is left empty has no effect at all, whichever release its key belongs to.
	isWholeSpec := hasPath(parent.node, "spec") && !v.Target.IsOld() && !v.object.IsPartial
	if isOnlyKey && isPrunedByCRD && (v.object.InMachineGroup() || isWholeSpec) {
		v.add(Dropped, child, "unknown key %q is dropped, which leaves %s empty; the valid keys are %.200s%s",
			key, nameOf(parent.node), strings.Join(sortedKeys(parent.schema), ", "), v.asOfRelease())
	}
}

// isTypo reports whether a word, which is some edits away from another, is likely to be a mistake for it.
func isTypo(word, meant string, edits int) bool {
	switch edits {
	case 0: // only the case differs
		return true
	case 1: // short words, such as id and lun, are all near each other
		return min(len(word), len(meant)) >= 3 && max(len(word), len(meant)) >= 4
	case 2: // two letters are swapped
		return slices.Equal(sortedLetters(word), sortedLetters(meant))
	default:
		return false
	}
}

func sortedLetters(word string) []rune {
	letters := []rune(strings.ToLower(word))
	slices.Sort(letters)
	return letters
}

// commonKeys occur all over every API, so finding one elsewhere says nothing.
var commonKeys = []string{"name", "namespace", "id", "type", "value", "key", "status"}

// intendedField returns the nearest field that has a misplaced value's key and would fit its type, or nil.
func (v *Validation) intendedField(misplaced *manifest.Node) *manifest.Node {
	if slices.Contains(commonKeys, misplaced.Name()) {
		return nil
	}
	for _, ancestor := range slices.Backward(v.ancestors) {
		if found := v.fittingFieldBelow(ancestor, misplaced); found != nil {
			return found
		}
	}
	return nil
}

// fittingFieldBelow is intendedField for one map and a few levels below it, which it searches breadth first.
func (v *Validation) fittingFieldBelow(start typedNode, misplaced *manifest.Node) *manifest.Node {
	const levels = 4
	key := misplaced.Name()
	level := []typedNode{start}
	for range levels {
		var next []typedNode
		for _, candidate := range level {
			property, isKnown := candidate.schema.Properties[key]
			if isKnown && hasRightType(misplaced, &property) {
				return candidate.node.Key(key)
			}
			next = append(next, v.mapsWithin(candidate)...)
		}
		level = next
	}
	return nil
}

// mapsWithin returns the maps that a map may hold, whether or not they are there, and the first item of each list that it does hold.
func (v *Validation) mapsWithin(parent typedNode) []typedNode {
	var found []typedNode
	for _, key := range sortedKeys(parent.schema) {
		child := v.typedChild(parent, parent.node.Key(key))
		if child.schema == nil {
			continue
		}
		items := child.node.Items()
		if child.schema.Type == mapType {
			found = append(found, child)
		} else if child.schema.Items != nil && len(items) > 0 {
			found = append(found, typedNode{node: items[0], schema: child.schema.Items})
		}
	}
	return found
}

// namesakeWith returns the API group whose kind of the same name has a key in its spec, if parent is a spec that lacks it.
// Network, DNS, Console and Authentication each have one kind for the cluster and one for the operator.
func (v *Validation) namesakeWith(parent typedNode, key string) string {
	if !hasPath(parent.node, "spec") {
		return ""
	}
	for _, group := range v.library.groupsWith(v.object.Kind) {
		spec := schemaOfKey(v.library.lookUp(group, v.object.Kind).latestVersion().newest(), "spec")
		if group != v.object.Group && spec != nil && schemaOfKey(spec, key) != nil {
			return group
		}
	}
	return ""
}

// otherProvidersWith returns the kinds of provider spec that have a key, if parent is a provider spec that lacks it.
func (v *Validation) otherProvidersWith(parent typedNode, key string) []string {
	if !isProviderSpec(parent.node) {
		return nil
	}
	var kinds []string
	for _, name := range v.library.kindsIn(providerGroup) {
		other := v.library.fragment(providerGroup, name)
		if other != v.providerHistory && schemaOfKey(other.newest(), key) != nil {
			kinds = append(kinds, name)
		}
	}
	return kinds
}
