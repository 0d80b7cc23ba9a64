package implied

import (
	"net/netip"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// expectedValues are what an expectation requires in one generation.
type expectedValues struct {
	items []selector.Item
	mode  mode
	cause
}

// A cause is the setting that something follows from. It is zero for what is so whatever the install-config says.
type cause struct {
	// setting is its name in the install-config. It is empty if the node is in another object.
	setting string
	node    *manifest.Node
}

// A mode says how the expected items are compared with a field's values.
type mode int

const (
	// exactly requires all of the items, and no others.
	exactly mode = iota
	// atLeast requires all of the items.
	atLeast
	// someOf requires a value, and allows only the items.
	someOf
	// anyValue requires a value.
	anyValue
	// unchecked requires nothing.
	unchecked
)

// dueTo returns the values with another cause, if they have none, or if only the other is a setting that is there.
func (v expectedValues) dueTo(other cause) expectedValues {
	otherIsSet := other.node != nil && other.node.IsSet()
	if v.node == nil || (otherIsSet && !v.node.IsSet()) {
		v.cause = other
	}
	return v
}

// compare returns the items that are expected and absent, and those that are there and not expected.
func (v expectedValues) compare(actual []selector.Item) (missing, extra []selector.Item) {
	if v.mode == anyValue {
		return nil, nil
	}
	if v.mode != someOf || len(actual) == 0 {
		missing = without(v.items, actual)
	}
	if v.mode != atLeast {
		extra = without(actual, v.items)
	}
	return missing, extra
}

func without(items, others []selector.Item) []selector.Item {
	var rest []selector.Item
	for _, item := range items {
		if !contains(others, item) {
			rest = append(rest, item)
		}
	}
	return rest
}

func contains(items []selector.Item, item selector.Item) bool {
	for _, other := range items {
		if item.Text.Equal(other.Text) || isSameRange(item.String(), other.String()) {
			return true
		}
	}
	return false
}

// isSameRange reports whether two texts are one address range, which IPv6 can write in many ways.
func isSameRange(a, b string) bool {
	first, err := netip.ParsePrefix(a)
	if err != nil {
		return false
	}
	second, err := netip.ParsePrefix(b)
	return err == nil && first == second
}

// hasPlaceholder reports whether an item is a placeholder. One that is a line of a longer text is not, whatever the other lines have.
func hasPlaceholder(items []selector.Item) bool {
	for _, item := range items {
		if item.Node != nil && item.Line == 0 && item.Node.IsPlaceholder() {
			return true
		}
	}
	return false
}
