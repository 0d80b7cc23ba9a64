package diff

import (
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type treeKind uint8

const (
	scalarKind treeKind = iota
	mapKind
	listKind
)

// A Tree is a masked copy of a node. It does not keep the node's file in memory.
type Tree struct {
	key  string
	text string // redacted
	// derivedFrom names the placement that decides this value, and all below it. It is usually empty.
	derivedFrom string
	children    []*Tree // a map's are sorted by key
	// digest covers the full content, and unorderedDigest the same without the order of lists.
	// Their seed is new in each process, and neither is ever printed.
	digest, unorderedDigest uint64
	line, column            int32
	kind                    treeKind
	scalarType              manifest.ScalarType
	// isEmbedded is set for the document inside a string.
	isEmbedded bool
}

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// Digest is equal for equal trees, within one process.
func (t *Tree) Digest() uint64 { return t.digest }

// layoutDigest is equal for equal trees whose values are also on the same lines.
func (t *Tree) layoutDigest() uint64 {
	sum := uint64(t.line)<<32 + uint64(t.column) + uint64(len(t.derivedFrom))<<16
	for _, child := range t.children {
		sum = sum*31 + child.layoutDigest()
	}
	return sum
}

// child returns the value of a map's key, or nil.
func (t *Tree) child(key string) *Tree {
	for _, child := range t.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

// nameKeys are the fields that can name a list's item, the most specific first.
var nameKeys = []string{
	"name", "id", "key", "path", "description", "deviceName", "nameSuffix", "networkName", "cidrSubnetName",
	"zone", "availabilityZone", "uuid", "server", "cidr", "port", "type",
}

// itemName returns what a list's item is called, or "".
func (t *Tree) itemName() string {
	if placement := t.child("placement"); placement != nil {
		return placement.itemName()
	}
	for _, key := range nameKeys {
		if child := t.child(key); child != nil && child.text != "" {
			return child.text
		}
	}
	return ""
}

// String writes the tree on one line, in YAML's flow style. Text has no quotes, unless it is empty.
func (t *Tree) String() string { return t.format(false) }

// format is String. With showTypes, it also quotes a text that would otherwise read as a number, a boolean or null.
func (t *Tree) format(showTypes bool) string {
	if t.kind == scalarKind {
		if t.text == "" || showTypes && t.readsAsAnotherType() {
			return strconv.Quote(t.text)
		}
		return t.text
	}
	parts := make([]string, len(t.children))
	for i, child := range t.children {
		parts[i] = child.format(showTypes)
		if t.kind == mapKind {
			parts[i] = child.key + ": " + parts[i]
		}
	}
	if t.kind == mapKind {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (t *Tree) readsAsAnotherType() bool {
	unquoted, _ := manifest.ResolveScalar(t.text)
	return t.scalarType == manifest.StringType && unquoted != manifest.StringType
}
