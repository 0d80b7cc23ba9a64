// Package fieldpath parses, prints and compares the path of a field in a YAML or JSON document.
//
// The syntax is that of yq, with a few more ways to select from a list. The leading dot is optional.
//
//	.spec.zone            a key of a map
//	["a.b/c"]             a key that is not a plain word
//	[2]                   one item of a list
//	[]                    every item
//	[1:]                  every item but the first
//	[?type=a|b]           the items whose key "type" is a or b
//	[?type!=a]            the items whose key "type" is not a
//	[+]                   a new item at the end
//	| from_yaml           the document that a string holds
package fieldpath

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Path is the steps from the top of a document to a field. The empty path is the document itself.
type Path []Step

// A Step goes from a value to the values directly inside it.
type Step struct {
	Kind Kind
	// Key is the map key of a [Key] step, or the key that a [Where] or [WhereNot] step tests in each item.
	Key string
	// Index is the position of an [Index] step.
	Index int
	// Values are the values, separated by "|", that a [Where] or [WhereNot] step tests for.
	Values string
}

// A Kind is one form of [Step]. The package comment shows how each is written.
type Kind uint8

// The kinds of step.
const (
	Key Kind = iota
	Index
	Every
	AllButFirst
	Where
	WhereNot
	Append
	Embedded
)

// HasValue reports whether a text is one of the step's Values.
func (s Step) HasValue(text string) bool {
	for value := range strings.SplitSeq(s.Values, "|") {
		if value == text {
			return true
		}
	}
	return false
}

// Child returns the path with one more step. It does not change p.
func (p Path) Child(step Step) Path { return append(slices.Clip(p), step) }

// IsWithin reports whether the path equals outer, or lies below it.
func (p Path) IsWithin(outer Path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// WithoutIndexes returns the path that stands for every item of each list: .disks[0].size becomes .disks[].size.
func (p Path) WithoutIndexes() Path {
	general := slices.Clone(p)
	for i, step := range general {
		if step.Kind == Index {
			general[i] = Step{Kind: Every}
		}
	}
	return general
}

// String returns the path as a yq expression, with its leading dot.
func (p Path) String() string {
	var text strings.Builder
	needsDot := true
	for i, step := range p {
		if i > 0 && p[i-1].Kind == Embedded && step.Kind != Embedded {
			text.WriteString(" | ")
			needsDot = true
		}
		written := step.String()
		if needsDot && !strings.HasPrefix(written, ".") {
			text.WriteString(".")
		}
		text.WriteString(written)
		needsDot = false
	}
	return cmp.Or(text.String(), ".")
}

// Relative returns the path without its leading dot, as the tables and the config file's "fields" write it.
func (p Path) Relative() string { return strings.TrimPrefix(p.String(), ".") }

// String returns the step as it is written after another step.
func (s Step) String() string {
	switch s.Kind {
	case Index:
		return "[" + strconv.Itoa(s.Index) + "]"
	case Every:
		return "[]"
	case AllButFirst:
		return "[1:]"
	case Where:
		return "[?" + s.Key + "=" + s.Values + "]"
	case WhereNot:
		return "[?" + s.Key + "!=" + s.Values + "]"
	case Append:
		return "[+]"
	case Embedded:
		return fromYAML
	default:
		if isPlainKey(s.Key) {
			return "." + s.Key
		}
		return "[" + strconv.Quote(s.Key) + "]"
	}
}

// isPlainKey reports whether yq accepts a key without quotes.
func isPlainKey(key string) bool {
	for i, r := range key {
		isLetter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		isDigit := '0' <= r && r <= '9'
		if !isLetter && (!isDigit || i == 0) {
			return false
		}
	}
	return key != ""
}
