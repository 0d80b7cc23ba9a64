// Package diff finds the fields that differ among generations. Objects are matched by identity,
// list items by content or natural key, and documents inside strings by their content.
package diff

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Masker hides what is random by design.
type Masker struct {
	// Text rewrites every key and scalar.
	Text func(string) string
	// Nodes gives the text that replaces a whole value.
	Nodes map[*manifest.Node]string
	// Topics names the cause that a value, and all below it, may be a symptom of.
	Topics map[*manifest.Node]string
}

type valueKind uint8

const (
	scalarKind valueKind = iota
	mapKind
	listKind
)

// A Value is a masked copy of a node. It does not keep the node's file in memory.
type Value struct {
	key      string
	text     string
	topic    string
	children []*Value // a map's are sorted by key

	// digest covers the content, and bag the same with the order of lists left out.
	digest, bag  uint64
	line, column int32
	kind         valueKind
	embedded     bool // it is the document inside a string
}

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// Copy makes a masked copy of a node. A null in a map counts as absent, as it does to Kubernetes.
func (m *Masker) Copy(node *manifest.Node) *Value {
	value := &Value{}
	m.copyInto(value, node)
	return value
}

func (m *Masker) copyInto(value *Value, node *manifest.Node) {
	value.topic = m.Topics[node]
	position := node.Position()
	value.line, value.column = int32(position.Line), int32(position.Column)
	replacement, replaced := m.Nodes[node]
	if !replaced && holdsDocument(node.Text()) {
		if document, _ := node.Embedded(node.Text()); document.IsSet() {
			node, value.embedded = document, true
		}
	}
	switch {
	case replaced:
		value.setText(replacement)
	case node.IsMap() || node.IsList():
		m.copyChildren(value, node)
	case !node.IsSet():
		value.setText("null")
	default:
		value.setText(m.Text(node.Text()))
	}
}

func holdsDocument(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") ||
		strings.Contains(text, "\n") && (strings.Contains(text, ":") || strings.HasPrefix(text, "- "))
}

func (v *Value) setText(text string) {
	v.text, v.digest = text, maphash.String(seed, text)
	if v.bag = v.digest; strings.Contains(text, ",") {
		v.bag = maphash.String(seed, sortCommaLists(text))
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

func (m *Masker) copyChildren(value *Value, node *manifest.Node) {
	value.kind = listKind
	value.children = make([]*Value, 0, len(node.Children()))
	copies := make([]Value, len(node.Children()))
	for i, child := range node.Children() {
		if child.IsSet() || node.IsList() {
			copies[i].key = m.Text(child.Name())
			m.copyInto(&copies[i], child)
			value.children = append(value.children, &copies[i])
		}
	}
	if node.IsMap() {
		value.kind = mapKind
		slices.SortStableFunc(value.children, func(a, b *Value) int { return strings.Compare(a.key, b.key) })
	}
	value.digest, value.bag = uint64(value.kind), uint64(value.kind)
	for _, child := range value.children {
		key := maphash.String(seed, child.key)
		value.digest = mix(value.digest+key, child.digest)
		value.bag += mix(key, child.bag)
	}
}

// Digest is equal for equal values, within one process.
func (v *Value) Digest() uint64 { return v.digest }

// layout is equal for equal values that also stand on the same lines.
func (v *Value) layout() uint64 {
	sum := uint64(v.line)<<32 + uint64(v.column) + uint64(len(v.topic))<<16
	for _, child := range v.children {
		sum = sum*31 + child.layout()
	}
	return sum
}

func (v *Value) child(key string) *Value {
	if i := slices.IndexFunc(v.children, func(c *Value) bool { return c.key == key }); i >= 0 && v.kind == mapKind {
		return v.children[i]
	}
	return nil
}

// The fields that name a list's item, the most telling first.
var naturalKeys = []string{
	"name", "id", "key", "path", "description", "deviceName", "nameSuffix", "networkName", "cidrSubnetName",
	"zone", "availabilityZone", "uuid", "server", "cidr", "port", "type",
}

// naturalKey is what an item is called, or empty.
func (v *Value) naturalKey() string {
	if placement := v.child("placement"); placement != nil {
		return placement.naturalKey()
	}
	for _, key := range naturalKeys {
		if child := v.child(key); child != nil && child.text != "" {
			return child.text
		}
	}
	return ""
}

// String writes the value on one line, in YAML's flow style.
func (v *Value) String() string {
	if v.kind == scalarKind {
		if v.text == "" {
			return `""`
		}
		return v.text
	}
	parts := make([]string, len(v.children))
	for i, child := range v.children {
		if parts[i] = child.String(); v.kind == mapKind {
			parts[i] = child.key + ": " + parts[i]
		}
	}
	if v.kind == mapKind {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
