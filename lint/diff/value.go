// Package diff finds the fields that differ among generations. Objects are matched by identity,
// list items by content or natural key, and documents inside strings by their content.
package diff

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type valueKind uint8

const (
	scalarKind valueKind = iota
	mapKind
	listKind
)

// A Tree is a masked copy of a node. It does not keep the node's file in memory.
type Tree struct {
	key      string
	text     string // redacted
	follows  string
	children []*Tree // a map's are sorted by key

	// digest covers the content, redacted or not, and unordered the same with the order of lists
	// left out. Their seed is new in each process, and neither is ever printed.
	digest, unordered uint64
	line, column      int32
	kind              valueKind
	scalarType        manifest.ScalarType
	embedded          bool // it is the document inside a string
}

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// Digest is equal for equal values, within one process.
func (v *Tree) Digest() uint64 { return v.digest }

// layout is equal for equal values that also stand on the same lines.
func (v *Tree) layout() uint64 {
	sum := uint64(v.line)<<32 + uint64(v.column) + uint64(len(v.follows))<<16
	for _, child := range v.children {
		sum = sum*31 + child.layout()
	}
	return sum
}

func (v *Tree) child(key string) *Tree {
	if i := slices.IndexFunc(v.children, func(c *Tree) bool { return c.key == key }); i >= 0 && v.kind == mapKind {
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
func (v *Tree) naturalKey() string {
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

// String writes the value on one line, in YAML's flow style. Text has no quotes, unless it is empty.
func (v *Tree) String() string { return v.format(false) }

// typedString also quotes the text that would otherwise read as a number, a boolean or null.
func (v *Tree) typedString() string { return v.format(true) }

func (v *Tree) format(showTypes bool) string {
	if v.kind == scalarKind {
		if v.text == "" || showTypes && v.readsAsAnotherType() {
			return strconv.Quote(v.text)
		}
		return v.text
	}
	parts := make([]string, len(v.children))
	for i, child := range v.children {
		parts[i] = child.format(showTypes)
		if v.kind == mapKind {
			parts[i] = child.key + ": " + parts[i]
		}
	}
	if v.kind == mapKind {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (v *Tree) readsAsAnotherType() bool {
	unquoted, _ := manifest.ResolveScalar(v.text)
	return v.scalarType == manifest.StringType && unquoted != manifest.StringType
}
