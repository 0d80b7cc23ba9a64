package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A selector picks some items of a list. A path is one of [manifest.Node.All], in which "[]" is
// every item, and it may also hold one selector:
//
//	[1:]            all but the first
//	[?key=value]    those that have that value
//	[?key!=value]   those that do not
//
// A value such as "a|b" is either of the two.
type selector struct {
	allButFirst bool
	key, value  string
	negated     bool
}

// cutSelector splits a path around its selector, which is nil if it has none.
func cutSelector(path string) (list string, picks *selector, rest string) {
	if list, rest, found := strings.Cut(path, "[1:]"); found {
		return list, &selector{allButFirst: true}, rest
	}
	list, condition, found := strings.Cut(path, "[?")
	if !found {
		return path, nil, ""
	}
	condition, rest, _ = strings.Cut(condition, "]")
	key, value, _ := strings.Cut(condition, "=")
	key, negated := strings.CutSuffix(key, "!")
	return list, &selector{key: key, value: value, negated: negated}, rest
}

func (s *selector) matches(index int, item *manifest.Node) bool {
	if s.allButFirst {
		return index > 0
	}
	return slices.Contains(strings.Split(s.value, "|"), item.Key(s.key).Text()) != s.negated
}

// picksOne is true of a selector that names one item, such as the boot disk.
func (s *selector) picksOne() bool { return !s.allButFirst && !s.negated }

// find gives the values at a path, and the node that holds them or should.
func find(root *manifest.Node, path string) (holder *manifest.Node, values []*manifest.Node) {
	list, picks, rest := cutSelector(path)
	if picks == nil {
		head, _, _ := strings.Cut(path, "[]")
		holder = root.Get(head)
		return holder, holder.All(path[len(head):])
	}
	holder = root.Get(list)
	for i, item := range holder.Items() {
		if !picks.matches(i, item) {
			continue
		}
		values = append(values, item.All(rest)...)
		if picks.picksOne() {
			holder = item.Get(rest)
		}
	}
	return holder, values
}
