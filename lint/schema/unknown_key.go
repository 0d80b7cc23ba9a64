package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// judgeUnknownKey speaks only if it can say what was meant, or what is lost. Any other key may belong to another release.
func (in *Validation) judgeUnknownKey(at place, child *manifest.Node) {
	key := child.Name()
	if at.schema.XPreserveUnknownFields || in.object.IsLive() && !at.isDecoded || slices.Contains(typeKeys, key) {
		return
	}
	nearest, edits := manifest.Nearest(key, slices.Sorted(maps.Keys(at.schema.Properties)))
	isLongSlip := edits == 2 && len(nearest) >= 10
	if isSlip(key, nearest, edits) || isLongSlip {
		in.add(Dropped, child, "unknown key %q; did you mean %q?", key, nearest)
	} else if home := in.homeOf(child); home != nil {
		in.add(Dropped, child, "%s has no effect in %s; it belongs at %s", key, describePath(at.node), home.Path().String())
	} else if owners := in.otherProvidersWith(at, key); len(owners) > 0 {
		in.add(Dropped, child, "%s has no effect on this platform; it is a key of %s", key, strings.Join(owners, " and "))
	} else if len(at.node.Children()) == 1 && in.object.InMachineGroup() && !in.kind.isOutline && !at.isDecoded {
		known := strings.Join(slices.Sorted(maps.Keys(at.schema.Properties)), ", ")
		in.add(Dropped, child, "unknown key %q is dropped, which leaves %s empty; its keys are %.200s%s", key, nameOf(at.node), known, in.release())
	}
}

// typeKeys are harmless wherever they stand.
var typeKeys = []string{"apiVersion", "kind", "creationTimestamp"}

func describePath(node *manifest.Node) string {
	if node.Path().String() == "." {
		return "the top level"
	}
	return node.Path().String()
}

// isSlip reports whether a word is a near miss of another. Short ones, such as id and lun, are all near each other.
func isSlip(word, meant string, edits int) bool {
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(strings.ToLower(word)))) }
	isLong := min(len(word), len(meant)) >= 3 && max(len(word), len(meant)) >= 4
	return edits == 0 || edits == 1 && isLong || edits == 2 && slices.Equal(letters(word), letters(meant))
}

// homeOf finds the nearest place where the key is known and its value would fit, or nil.
func (in *Validation) homeOf(stray *manifest.Node) *manifest.Node {
	const deepest = 3
	// These stand all over every API, so their being elsewhere says nothing.
	if slices.Contains([]string{"name", "namespace", "id", "type", "value", "key", "status"}, stray.Name()) {
		return nil
	}
	for _, outer := range slices.Backward(in.above) {
		level := []place{outer}
		for range deepest + 1 {
			var below []place
			for _, candidate := range level {
				if known, isKnown := candidate.schema.Properties[stray.Name()]; isKnown && expectation(place{node: stray, schema: &known}) == "" {
					return candidate.node.Key(stray.Name())
				}
				below = append(below, in.mapsWithin(candidate)...)
			}
			level = below
		}
	}
	return nil
}

// mapsWithin lists the maps that a place may hold, and of a list only the items that it does hold.
func (in *Validation) mapsWithin(at place) []place {
	var found []place
	for _, key := range slices.Sorted(maps.Keys(at.schema.Properties)) {
		switch inner := in.descend(at, at.node.Key(key)); {
		case inner.schema == nil:
		case inner.schema.Type == mapType:
			found = append(found, inner)
		case inner.schema.Items != nil && len(inner.node.Items()) > 0:
			found = append(found, place{node: inner.node.Items()[0], schema: inner.schema.Items})
		}
	}
	return found
}

// otherProvidersWith lists the provider specs that have a key which this one lacks.
func (in *Validation) otherProvidersWith(at place, key string) []string {
	if !strings.HasSuffix(at.node.Path().String(), ".providerSpec.value") {
		return nil
	}
	return slices.DeleteFunc(in.library.kindsIn(providerGroup), func(name string) bool {
		other := in.library.part(providerGroup, name)
		return other == at.schema || valueAt(other, key) == nil
	})
}
