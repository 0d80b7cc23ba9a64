package diff

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Masker hides what is random by design.
type Masker struct {
	// Text rewrites every key and scalar.
	Text func(string) string
	// Nodes gives the text that replaces a whole value.
	Nodes map[*manifest.Node]string
	// Follows names the fact that a value, and all below it, follows from: a subnet moves with its machine.
	Follows map[*manifest.Node]string

	hidesFreeText bool
}

// Copy makes a copy of a node in which nothing is masked.
func Copy(node *manifest.Node) *Tree {
	unmasked := Masker{Text: func(text string) string { return text }}
	return unmasked.Copy(node)
}

// Copy makes a masked copy of a node. A null in a map counts as absent, as it does to Kubernetes.
func (m *Masker) Copy(node *manifest.Node) *Tree {
	value := &Tree{}
	m.copyInto(value, node)
	return value
}

// CopyObject is Copy for an object's root. Its free text is compared, and is not shown.
func (m *Masker) CopyObject(root *manifest.Node) *Tree {
	careful := *m
	careful.hidesFreeText = root.IsFreeText()
	return careful.Copy(root)
}

func (m *Masker) copyInto(value *Tree, node *manifest.Node) {
	value.follows = m.Follows[node]
	position := node.Position()
	value.line, value.column = int32(position.Line), int32(position.Column)
	if replacement, replaced := m.Nodes[node]; replaced {
		value.setScalar(manifest.StringType, replacement, replacement)
		return
	}
	if m.hidesFreeText && node.IsScalar() && node.IsFreeText() {
		m.copyUnshown(value, node)
		return
	}
	if holdsDocument(node.Text()) {
		if document, _ := node.Embedded(node.Text()); document.IsSet() {
			node, value.embedded = document, true
		}
	}
	switch {
	case node.IsMap() || node.IsList():
		m.copyChildren(value, node)
	case node.IsSet():
		text := node.Content().Map(m.Text)
		value.setScalar(node.ScalarType(), text.String(), text.Reveal())
	default:
		value.setScalar(manifest.NullType, "null", "null")
	}
}

// copyUnshown keeps only a digest, even of a document in the text, whose keys may be credentials too.
func (m *Masker) copyUnshown(value *Tree, node *manifest.Node) {
	whole := (&Masker{Text: m.Text}).Copy(node)
	value.text, value.digest, value.unordered = secret.NotShown, whole.digest, whole.unordered
}

func holdsDocument(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") ||
		strings.Contains(text, "\n") && (strings.Contains(text, ":") || strings.HasPrefix(text, "- "))
}

func (v *Tree) setScalar(typ manifest.ScalarType, shown, actual string) {
	v.scalarType, v.text = typ, shown
	v.digest = maphash.String(seed, actual) + uint64(typ)
	v.unordered = v.digest
	if strings.Contains(actual, ",") {
		v.unordered = maphash.String(seed, sortCommaLists(actual)) + uint64(typ)
	}
}

// sortCommaLists sorts each run such as "b,a,c", which is how a cloud provider's INI file holds a list.
func sortCommaLists(text string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		items := strings.Split(word, ",")
		slices.Sort(items)
		words = append(words, strings.Join(items, ","))
	}
	return strings.Join(words, " ")
}

func (m *Masker) copyChildren(value *Tree, node *manifest.Node) {
	value.kind = listKind
	value.children = make([]*Tree, 0, len(node.Children()))
	copies := make([]Tree, len(node.Children()))
	for i, child := range node.Children() {
		if child.IsSet() || node.IsList() {
			copies[i].key = m.Text(child.Name())
			m.copyInto(&copies[i], child)
			value.children = append(value.children, &copies[i])
		}
	}
	if node.IsMap() {
		value.kind = mapKind
		slices.SortStableFunc(value.children, func(a, b *Tree) int { return strings.Compare(a.key, b.key) })
	}
	value.digest, value.unordered = uint64(value.kind), uint64(value.kind)
	for _, child := range value.children {
		key := maphash.String(seed, child.key)
		value.digest = mix(value.digest+key, child.digest)
		value.unordered += mix(key, child.unordered)
	}
}
