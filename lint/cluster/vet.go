package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Remark is a key or a value that does not fit its API.
type Remark struct {
	Subject string
	Node    *manifest.Node
	// Expected is the key that was probably meant, or the values that are allowed.
	Expected []string
}

// vetEnvelopes holds the machine's objects against their shapes, and reports whether every type is right.
func (m *Machine) vetEnvelopes() bool {
	ok := true
	for _, object := range slices.Compact([]*manifest.Object{m.Object, m.Owner}) {
		if object == nil {
			continue
		}
		envelope := envelopes[[2]string{object.Group, object.Kind}]
		if envelope == nil {
			envelope = infraEnvelope
		}
		ok = m.vetNode(object.Root, envelope()) && ok
	}
	return ok
}

// vet does the same for the platform's own part.
func (m *Machine) vet() bool {
	known := m.cluster.platform.mapiShape
	if m.IsCAPI() {
		known = m.cluster.platform.capiShape
	}
	if known == nil {
		return true
	}
	m.cluster.Vetted = true
	return m.vetNode(m.Spec, known())
}

func (m *Machine) vetNode(node *manifest.Node, want *shape) bool {
	if !node.IsSet() || want.kind == anyShape || node.IsUnknown() {
		return true
	}
	c := m.cluster
	if expected := want.mismatch(node); expected != "" {
		c.wrongTypes = append(c.wrongTypes, Defect{node, fmt.Sprintf("%s has the wrong type: it is %s; make it %s", node.Path(), typeName(node), expected)})
		return false
	}
	if len(want.choices) > 0 && node.Text() != "" && !slices.Contains(want.choices, node.Text()) {
		c.Invalid = append(c.Invalid, Remark{m.Name, node, want.choices})
	}
	ok := true
	for _, child := range node.Children() {
		switch field := want.fields[child.Name()]; {
		case want.kind == listShape:
			ok = m.vetNode(child, want.item) && ok
		case field != nil:
			ok = m.vetNode(child, field) && ok
		default:
			if meant, edits := manifest.Nearest(child.Name(), want.keys); meant != "" && isNearMiss(child.Name(), meant, edits) {
				c.Misspelt = append(c.Misspelt, Remark{m.Name, child, []string{meant}})
			}
		}
	}
	return ok
}

// mismatch says what the node should have been, or is empty if it fits. A number in quotes fits.
func (s *shape) mismatch(node *manifest.Node) string {
	switch {
	case s.kind == mapShape && !node.IsMap():
		return "a map"
	case s.kind == listShape && !node.IsList():
		return "a list"
	case s.kind == textShape && !node.IsScalar():
		return "a single value"
	case s.kind == booleanShape && node.Text() != "true" && node.Text() != "false":
		return "true or false"
	case s.kind == integerShape:
		if _, isInteger := node.Int(); !isInteger {
			return "a whole number"
		}
	}
	return ""
}

func typeName(node *manifest.Node) string {
	switch {
	case node.IsMap():
		return "a map"
	case node.IsList():
		return "a list"
	}
	return fmt.Sprintf("%.40q", node.Text())
}

// isNearMiss allows longer keys more edits. Short ones, such as id and lun, are all near each other.
func isNearMiss(key, meant string, edits int) bool {
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(strings.ToLower(word)))) }
	return edits == 0 || edits == 1 && len(meant) >= 4 && len(key) >= 3 ||
		edits == 2 && (len(meant) >= 10 || slices.Equal(letters(key), letters(meant)))
}
