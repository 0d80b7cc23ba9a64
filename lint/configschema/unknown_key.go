package configschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file works out what was meant by a key that its map does not have.

func (c *checker) describeUnknownKey(parent *Field, node *manifest.Node) string {
	name := node.Name()
	if before, _, found := strings.Cut(name, ":"); found && parent.key(before) != nil {
		return "is read as one long key; put a space after the colon"
	}
	var siblings []string
	for _, key := range parent.keys {
		siblings = append(siblings, key.name)
	}
	withoutSeparators := strings.NewReplacer("-", "", "_", "").Replace(name)
	nearest, edits := manifest.Nearest(withoutSeparators, siblings)
	didYouMean := fmt.Sprintf("is not a known key; did you mean %q?", nearest)
	if nearest != "" && edits <= 1 {
		return didYouMean
	}
	if home := c.nearestHome(node); home != nil {
		return "is in the wrong place; it belongs " + describeParent(home)
	}
	if nearest != "" && edits <= max(2, len(name)/4) {
		return didYouMean
	}
	return "is not a known key"
}

// describeParent says where a key goes. The steps lead to it, and end with the key.
func describeParent(steps []string) string {
	if len(steps) == 1 {
		return "at the top level"
	}
	parent := strings.ReplaceAll(strings.Join(steps[:len(steps)-1], "."), ".[]", "[]")
	if list, isItem := strings.CutSuffix(parent, "[]"); isItem {
		return "in an item of " + list
	}
	return "under " + parent
}

// nearestHome returns the steps to the nearest field that has the node's name and could take its value, or nil.
func (c *checker) nearestHome(node *manifest.Node) []string {
	from := stepsTo(node.Parent())
	var best []string
	c.visit(c.top, nil, func(field *Field, steps []string) {
		fits := !node.IsSet() || field.acceptsTypeOf(node) && field.acceptsValueOf(node, c.target)
		if !strings.EqualFold(field.name, node.Name()) || !fits {
			return
		}
		if best == nil || distance(from, steps) < distance(from, best) {
			best = slices.Clone(steps)
		}
	})
	return best
}

// visit calls use for each field below one, leaving out those of other platforms and releases.
func (c *checker) visit(field *Field, steps []string, use func(*Field, []string)) {
	if field.kind == kindArray {
		c.visit(field.element, append(steps, "[]"), use)
	}
	platforms := c.root.Key("platform")
	for _, key := range field.keys {
		if !key.releases.includes(c.target) {
			continue
		}
		below := append(slices.Clone(steps), key.name)
		use(key, below)
		isOtherPlatform := field.name == "platform" && !platforms.Has(key.name)
		if !isOtherPlatform {
			c.visit(key, below, use)
		}
	}
}

// stepsTo returns the keys that lead to a node, with [] for each list index.
func stepsTo(node *manifest.Node) []string {
	var steps []string
	for ; node.Parent() != nil; node = node.Parent() {
		if node.Parent().IsList() {
			steps = append(steps, "[]")
		} else {
			steps = append(steps, node.Name())
		}
	}
	slices.Reverse(steps)
	return steps
}

// distance counts the steps from one field up to what it has in common with another, and down to that one.
func distance(from, to []string) int {
	common := 0
	for common < min(len(from), len(to)) && strings.EqualFold(from[common], to[common]) {
		common++
	}
	return len(from) + len(to) - 2*common
}
