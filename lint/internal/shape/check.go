package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Faults are the places where a value does not fit its shape.
type Faults struct {
	WrongTypes []WrongType
	// Invalid are values that are none of those expected, and Misspelt are near misses of the one key expected.
	Invalid, Misspelt []Unexpected
}

// A WrongType is a value that cannot be decoded.
type WrongType struct {
	Node    *manifest.Node
	Message string
}

// An Unexpected is a key or a value, and what should stand there.
type Unexpected struct {
	Node     *manifest.Node
	Expected []string
}

// Check adds the faults of a node, and of all below it.
func (f *Faults) Check(node *manifest.Node, want *Shape) {
	if !node.IsSet() || want.kind == anyShape || node.IsUnknown() {
		return
	}
	if expected := want.mismatch(node); expected != "" {
		message := fmt.Sprintf("%s has the wrong type: it is %s; make it %s", node.Path(), typeName(node), expected)
		f.WrongTypes = append(f.WrongTypes, WrongType{node, message})
		return
	}
	if len(want.choices) > 0 && node.Text() != "" && !slices.Contains(want.choices, node.Text()) {
		f.Invalid = append(f.Invalid, Unexpected{node, want.choices})
	}
	for _, child := range node.Children() {
		if want.kind == listShape {
			f.Check(child, want.item)
		} else if field := want.fields[child.Name()]; field != nil {
			f.Check(child, field)
		} else if meant := want.meantKey(child.Name()); meant != "" {
			f.Misspelt = append(f.Misspelt, Unexpected{child, []string{meant}})
		}
	}
}

// mismatch says what the node should have been, or is empty if it fits. A number in quotes fits.
func (s *Shape) mismatch(node *manifest.Node) string {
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

// meantKey gives the known key of which this one is a near miss, or "". Longer keys are allowed
// more edits. Short ones, such as id and lun, are all near each other.
func (s *Shape) meantKey(key string) string {
	meant, edits := manifest.Nearest(key, s.keys)
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(strings.ToLower(word)))) }
	switch {
	case edits == 0,
		edits == 1 && len(meant) >= 4 && len(key) >= 3,
		edits == 2 && (len(meant) >= 10 || slices.Equal(letters(key), letters(meant))):
		return meant
	}
	return ""
}
