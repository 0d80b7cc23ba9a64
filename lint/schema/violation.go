package schema

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Class says what becomes of an object that has a violation.
type Class uint8

// The classes.
const (
	// Rejected is any violation for which the object is not created, and which no other class describes.
	Rejected Class = iota
	// WrongType is a value of the wrong type, whose meaning cannot be guessed.
	WrongType
	// Missing is a field that is required.
	Missing
	// NotInEnum is a value outside its enumeration.
	NotInEnum
	// Dropped is a key that the server discards.
	Dropped
	// Suspicious is accepted, and is unlikely to do what was meant.
	Suspicious
)

// A Violation is one field in which an object does not fit its API.
type Violation struct {
	Class   Class
	Node    *manifest.Node
	Message string
}

// describeValue returns a value for a message. It quotes the value only if that is safe to show.
func describeValue(node *manifest.Node) string {
	switch {
	case node.IsMap():
		return "a map"
	case node.IsList():
		return "a list"
	case node.IsFreeText():
		return "the value given"
	}
	return fmt.Sprintf("%.60q", node.Text())
}

// nameOf names a field for a message, by the last key of its path. An item of a list is named as in disks[0].
func nameOf(node *manifest.Node) string {
	if node.Name() != "" {
		return node.Name()
	}
	path := node.Path()
	if len(path) == 0 {
		return "the object"
	}
	start := len(path) - 1
	for start > 0 && !isWrittenWithDot(path[start]) {
		start--
	}
	return path[start:].Relative()
}

// isWrittenWithDot reports whether a step is a plain key, and not something in brackets.
func isWrittenWithDot(step fieldpath.Step) bool { return strings.HasPrefix(step.String(), ".") }

// describePath returns a node's path for a message.
func describePath(node *manifest.Node) string {
	if node.Parent() == nil {
		return "the top level"
	}
	return node.Path().String()
}
