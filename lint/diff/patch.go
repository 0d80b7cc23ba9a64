package diff

import (
	"maps"
	"slices"
	"strings"
	"unique"

	textdiff "github.com/rogpeppe/go-internal/diff"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file writes masked objects as text, for a person to read.

// YAML returns an object as the series first had it, masked and with its secrets hidden. It is empty if the series never had it.
func (s *Series) YAML(object manifest.Identity) string {
	return yamlVariants(s.histories[unique.Make(entryID{object: object})])[0]
}

// Patch returns a unified diff of some objects, whose paths start with a label. Where an object
// varies, it compares the two variants that are most alike, so that the patch has as little noise as it can.
func Patch(label string, before, after *Series, objects map[manifest.Identity]bool) string {
	handles := map[unique.Handle[entryID]]bool{}
	for object := range objects {
		handles[unique.Make(entryID{object: object})] = true
	}
	var patch strings.Builder
	for _, handle := range slices.SortedFunc(maps.Keys(handles), compareIDs) {
		name := label + "/" + strings.ReplaceAll(objectLabel(handle.Value().object), " ", "_") + ".yaml"
		var shortest []byte
		isFirst := true
		for _, old := range yamlVariants(before.histories[handle]) {
			for _, current := range yamlVariants(after.histories[handle]) {
				text := textdiff.Diff("base/"+name, []byte(old), "new/"+name, []byte(current))
				if isFirst || len(text) < len(shortest) {
					shortest = text
					isFirst = false
				}
			}
		}
		patch.Write(shortest)
	}
	return patch.String()
}

// yamlVariants returns the first few variants of an object, or one empty text if there is no such object.
func yamlVariants(h *history) []string {
	const most = 4
	if h == nil {
		return []string{""}
	}
	var texts []string
	for _, variant := range h.variants[:min(len(h.variants), most)] {
		texts = append(texts, strings.Join(variant.root.yamlLines(), "\n")+"\n")
	}
	return texts
}

func (t *Tree) yamlLines() []string {
	if t.kind == scalarKind && strings.Contains(t.text, "\n") {
		return append([]string{"|"}, strings.Split(strings.TrimSuffix(t.text, "\n"), "\n")...)
	}
	if len(t.children) == 0 {
		return []string{t.format(true)}
	}
	var lines []string
	for _, child := range t.children {
		inner := child.yamlLines()
		switch {
		case t.kind == listKind:
			lines = append(lines, "- "+inner[0])
			inner = inner[1:]
		case len(child.children) == 0:
			lines = append(lines, child.key+": "+inner[0])
			inner = inner[1:]
		default:
			lines = append(lines, child.key+":")
		}
		for _, line := range inner {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}
