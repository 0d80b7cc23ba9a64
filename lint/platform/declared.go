package platform

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

var plainPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w-]+(\[0?\])?(\.[\w-]+(\[0?\])?)*$`)
})

// IsPlainPath reports whether a user's path is one that a row can read.
func IsPlainPath(path string) bool { return plainPath().MatchString(path) }

// DeclaredRow makes a row of a user's pair of paths. Spellings go from Cluster API's to Machine API's.
func DeclaredRow(capi, mapi string, spellings map[string]string, fallback string) Row {
	var pairs []string
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		pairs = append(pairs, spelling, spellings[spelling])
	}
	return row(capi, at(capi).spelt(pairs...).or(fallback), at(mapi).or(fallback))
}

// MatchAlike compares two values that no row describes, leaf by leaf and in any case. It reports
// false if they are built differently, as a map and a list of pairs are.
func MatchAlike(name string, have, want *manifest.Node) (match Match, isAlike bool) {
	if have.IsMap() != want.IsMap() || have.IsList() != want.IsList() {
		return Match{}, false
	}
	return MatchOf(name, leavesOf(have), leavesOf(want)), true
}

func leavesOf(root *manifest.Node) Reading {
	r := Reading{Value: manifest.Value{Node: root}}
	anyCase := Source{}.anyCase()
	var visit func(label string, node *manifest.Node)
	visit = func(label string, node *manifest.Node) {
		for _, child := range node.Children() {
			if node.IsMap() {
				visit(label+child.Name()+"=", child)
			} else {
				visit(label, child)
			}
		}
		if node.IsScalar() && !node.IsEmpty() {
			item := draft{Item: Item{Node: node}}
			item.write(label)
			item.writeValue(node, "")
			anyCase.add(&r, nil, item)
		}
	}
	visit("", root)
	return r.summed()
}
