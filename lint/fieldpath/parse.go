package fieldpath

import (
	"strconv"
	"strings"
)

const (
	pipe     = " | "
	fromYAML = pipe + "from_yaml"
)

// Parse reads a path. It never fails: text that is not in the syntax is read as a key, which matches only itself.
func Parse(text string) Path {
	var path Path
	for {
		step, rest, found := Cut(text)
		if !found {
			return path
		}
		path = append(path, step)
		text = rest
	}
}

// Cut reads the first step of a path, and returns the text after it. It reports false if there is no step.
// It allocates nothing, so a look-up can follow a path without parsing all of it first.
func Cut(text string) (step Step, rest string, found bool) {
	text = skipSeparators(text)
	switch {
	case text == "":
		return Step{}, "", false
	case text[0] == '[':
		step, rest = cutBrackets(text)
		return step, rest, true
	case strings.HasPrefix(text, fromYAML):
		return Step{Kind: Embedded}, text[len(fromYAML):], true
	}
	end := endOfKey(text)
	return Step{Key: text[:end]}, text[end:], true
}

// skipSeparators removes the dots, and the pipe after "from_yaml", that come before a step.
func skipSeparators(text string) string {
	for text != "" {
		switch {
		case text[0] == '.':
			text = text[1:]
		case text[0] == ' ' && strings.HasPrefix(text, pipe+"."):
			text = text[len(pipe):]
		default:
			return text
		}
	}
	return text
}

// endOfKey returns the length of the key with which the text starts.
func endOfKey(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '.' || text[i] == '[' || text[i] == ' ' && strings.HasPrefix(text[i:], pipe) {
			return i
		}
	}
	return len(text)
}

// cutBrackets reads a step that starts with "[".
func cutBrackets(text string) (step Step, rest string) {
	if strings.HasPrefix(text, `["`) {
		if quoted, err := strconv.QuotedPrefix(text[1:]); err == nil {
			key, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			return Step{Key: key}, strings.TrimPrefix(text[1+len(quoted):], "]")
		}
	}
	inner, rest, _ := strings.Cut(text[1:], "]")
	switch inner {
	case "":
		return Step{Kind: Every}, rest
	case "1:":
		return Step{Kind: AllButFirst}, rest
	case "+":
		return Step{Kind: Append}, rest
	}
	if condition, isCondition := strings.CutPrefix(inner, "?"); isCondition {
		key, values, _ := strings.Cut(condition, "=")
		if key, isNegated := strings.CutSuffix(key, "!"); isNegated {
			return Step{Kind: WhereNot, Key: key, Values: values}, rest
		}
		return Step{Kind: Where, Key: key, Values: values}, rest
	}
	index, err := strconv.ParseUint(inner, 10, 31)
	if err != nil {
		return Step{Key: "[" + inner + "]"}, rest
	}
	return Step{Kind: Index, Index: int(index)}, rest
}

// The functions below are for the "field" of a report, a flag or the config file. That is a printed path,
// or else a name such as "worker placement", which they treat as one key and leave as it is written.

// IsWithin reports whether a field equals outer, or lies below it.
// The field "." stands for an object that came or went, and nothing lies below it.
func IsWithin(field, outer string) bool {
	outerPath := Parse(outer)
	if len(outerPath) == 0 {
		return field == outer
	}
	return Parse(field).IsWithin(outerPath)
}

// WithoutIndexes is [Path.WithoutIndexes] for a field.
func WithoutIndexes(field string) string {
	var general strings.Builder
	for {
		step, rest, found := Cut(field)
		if !found {
			return general.String() + field
		}
		written := field[:len(field)-len(rest)]
		if step.Kind == Index {
			written = written[:strings.LastIndexByte(written, '[')] + "[]"
		}
		general.WriteString(written)
		field = rest
	}
}
