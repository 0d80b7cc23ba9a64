package diff

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A masker copies nodes into trees, and hides what is random by design. The zero masker hides nothing.
type masker struct {
	// masks are applied, in order, to every key and scalar.
	masks []platform.Mask
	// replacements has the text that replaces a whole value.
	replacements map[*manifest.Node]string
	// omitted are the values that count as absent.
	omitted map[*manifest.Node]bool
	// derivedFrom names the placement that decides a value: a subnet moves with its machine.
	derivedFrom map[*manifest.Node]string
	// isRound is set for output that we have just generated.
	isRound bool
	// unvetted are the values under unknown keys, in the object that is being copied.
	unvetted []*manifest.Node
}

// Copy makes a copy of a node in which nothing is masked.
func Copy(node *manifest.Node) *Tree { return new(masker).copy(node) }

func (m *masker) mask(text string) string {
	for _, mask := range m.masks {
		if mask.Text != "" && len(text) >= len(mask.Text) {
			text = strings.ReplaceAll(text, mask.Text, mask.With)
		}
	}
	return text
}

// copy makes a masked copy of a node. A null in a map counts as absent, as it does to Kubernetes.
func (m *masker) copy(node *manifest.Node) *Tree {
	tree := &Tree{}
	m.copyInto(tree, node, secret.Vetted)
	return tree
}

// copyObject is copy for an object's root. Its free text and its unvetted fields are compared, and are not shown.
func (m *masker) copyObject(root *manifest.Node, unvetted []*manifest.Node) *Tree {
	m.unvetted = unvetted
	tree := &Tree{}
	m.copyInto(tree, root, root.SecretPlace())
	return tree
}

func (m *masker) copyInto(tree *Tree, node *manifest.Node, place secret.Place) {
	position := node.Position()
	tree.line = int32(position.Line)
	tree.column = int32(position.Column)
	tree.derivedFrom = m.derivedFrom[node]

	if replacement, isReplaced := m.replacements[node]; isReplaced {
		tree.setScalar(manifest.StringType, secret.Plain(replacement))
		return
	}
	if node.IsHiddenIn(place) {
		m.copyDigestOnly(tree, node)
		return
	}
	if mayHoldDocument(node.Text()) {
		if document, _ := node.Embedded(node.Text()); document.IsSet() {
			node = document
			tree.isEmbedded = true
		}
	}
	switch {
	case node.IsMap() || node.IsList():
		m.copyChildren(tree, node, place)
	case node.IsSet():
		tree.setScalar(node.ScalarType(), node.Content().Map(m.mask))
	default:
		tree.setScalar(manifest.NullType, secret.Plain("null"))
	}
}

// copyDigestOnly keeps no text, not even the keys of a document in the text, since those may be credentials too.
func (m *masker) copyDigestOnly(tree *Tree, node *manifest.Node) {
	plain := masker{masks: m.masks}
	whole := plain.copy(node)
	tree.text = secret.NotShown
	tree.digest = whole.digest
	tree.unorderedDigest = whole.unorderedDigest
}

// mayHoldDocument reports whether a string looks like JSON, or like several lines of YAML.
func mayHoldDocument(text string) bool {
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		return true
	}
	return strings.Contains(text, "\n") && (strings.Contains(text, ":") || strings.HasPrefix(text, "- "))
}

func (t *Tree) setScalar(scalarType manifest.ScalarType, text secret.Text) {
	t.scalarType = scalarType
	t.text = text.String()
	full := text.Reveal()
	t.digest = maphash.String(seed, full) + uint64(scalarType)
	t.unorderedDigest = t.digest
	if strings.Contains(full, ",") {
		t.unorderedDigest = maphash.String(seed, sortCommaLists(full)) + uint64(scalarType)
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

func (m *masker) copyChildren(tree *Tree, node *manifest.Node, place secret.Place) {
	copies := make([]Tree, len(node.Children())) // one allocation for all
	tree.children = make([]*Tree, 0, len(copies))
	for i, child := range node.Children() {
		if (child.IsSet() || node.IsList()) && !m.omitted[child] {
			copies[i].key = m.mask(child.Name())
			m.copyInto(&copies[i], child, m.placeOf(child, place))
			tree.children = append(tree.children, &copies[i])
		}
	}
	tree.kind = listKind
	if node.IsMap() {
		tree.kind = mapKind
		slices.SortStableFunc(tree.children, compareKeys)
	}
	tree.digest = uint64(tree.kind)
	tree.unorderedDigest = uint64(tree.kind)
	for _, child := range tree.children {
		key := maphash.String(seed, child.key)
		tree.digest = mix(tree.digest+key, child.digest)
		tree.unorderedDigest += mix(key, child.unorderedDigest)
	}
}

// placeOf returns the place of a node whose parent's place is known. A round shows the annotations of its machines:
// nobody has edited those, each credential that the installer was given is hidden already, and settings can end up there.
func (m *masker) placeOf(node *manifest.Node, parent secret.Place) secret.Place {
	if m.isRound && node.Name() == "annotations" && manifest.IdentityOf(node).InMachineGroup() {
		return secret.Vetted
	}
	if slices.Contains(m.unvetted, node) {
		return secret.FreeText
	}
	return parent.Below(node.Name())
}

func compareKeys(a, b *Tree) int { return strings.Compare(a.key, b.key) }
