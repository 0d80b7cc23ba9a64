package schema

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Class says what becomes of an object that has a violation.
type Class uint8

// The classes.
const (
	// Rejected is any violation for which the object is not created, and which no other class describes.
	Rejected Class = iota
	// WrongType is a value of the wrong type, whose meaning is unclear.
	WrongType
	// Missing is a field that is required.
	Missing
	// NotInEnum is a value outside its enumeration.
	NotInEnum
	// Dropped is a key that the server discards.
	Dropped
	// Unavailable is a key that the server discards, because only other releases or feature sets have it.
	Unavailable
	// Suspicious is accepted, and is unlikely to do what was meant.
	Suspicious
)

// A Violation is one field in which an object does not fit its API.
type Violation struct {
	Class   Class
	Node    *manifest.Node
	Message string
	// IsUncertain is set if the release may accept the value all the same, since its API may differ from the built-in schema.
	IsUncertain bool
	// MayBeNew is set for a kind, a version or an enum value that no built-in schema has, and that does not look like a typo.
	MayBeNew bool
}

// isHarmlessToValidation reports whether the rest of the object can be validated as if the violation were not there.
func (v Violation) isHarmlessToValidation() bool {
	return v.Class == Dropped || v.Class == Unavailable || v.Class == Suspicious
}

// shownValue returns a scalar for a message, with a string in quotes. It returns "" if the value may hold a secret.
func shownValue(node *manifest.Node) string {
	const longest = 100
	if !node.IsScalar() || node.IsFreeText() {
		return ""
	}
	text := node.Text()
	if utf8.RuneCountInString(text) > longest {
		text = fmt.Sprintf("%.*s...", longest, text)
	}
	if node.ScalarType() != manifest.StringType {
		return text
	}
	return strconv.Quote(text)
}

// butIs ends a message with a node's value, if that may be shown.
func butIs(node *manifest.Node) string {
	value := shownValue(node)
	if value == "" {
		return ""
	}
	return ", but is " + value
}

// butHasLength ends a message with the length of a string, unless that may be a secret.
func butHasLength(node *manifest.Node) string {
	if node.IsFreeText() || node.Content().IsHidden() {
		return ""
	}
	return fmt.Sprintf(", but has %d", utf8.RuneCountInString(node.Text()))
}

// butHasEntries ends a message with the size of a list or a map.
func butHasEntries(node *manifest.Node) string {
	return fmt.Sprintf(", but has %d", len(node.Children()))
}

func sayNothing(*manifest.Node) string { return "" }

// nameOf names a field for a message, by its path. Within a provider spec the path starts there,
// so that a Machine, a MachineSet and a ControlPlaneMachineSet with the same problem get the same message.
func nameOf(node *manifest.Node) string {
	if node.Parent() == nil {
		return "the object"
	}
	path := node.Path()
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if isProviderSpec(parent) {
			return path[len(parent.Path()):].Relative()
		}
	}
	if isProviderSpec(node) {
		return "providerSpec.value"
	}
	return path.Relative()
}

// describePath returns a node's whole path for a message.
func describePath(node *manifest.Node) string {
	if node.Parent() == nil {
		return "the top level"
	}
	return node.Path().Relative()
}
