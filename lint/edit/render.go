package edit

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// blockEntry returns the lines of a map's entry or a list's item in block style, indented as the installer does it.
func blockEntry(c *Content, isInMap bool) []string {
	head := "-"
	if isInMap {
		head = renderScalar(Text(c.key), false) + ":"
	}
	if len(c.children) == 0 {
		return []string{head + " " + flowValue(c, false)}
	}
	indent := "  "
	if isInMap && c.kind == listKind {
		indent = "" // the dashes line up with the key
	}
	var lines []string
	for _, child := range c.children {
		for _, line := range blockEntry(child, c.kind == mapKind) {
			lines = append(lines, indent+line)
		}
	}
	if isInMap {
		return append([]string{head}, lines...)
	}
	// An item starts on the line of its dash.
	lines[0] = head + lines[0][len(head):]
	return lines
}

// flowEntry returns a map's entry or a list's item in flow style.
func flowEntry(c *Content, isInMap, isJSON bool) string {
	if isInMap {
		return renderScalar(Text(c.key), isJSON) + ": " + flowValue(c, isJSON)
	}
	return flowValue(c, isJSON)
}

// flowValue returns a value on one line, with maps and lists in brackets.
func flowValue(c *Content, isJSON bool) string {
	var entries []string
	for _, child := range c.children {
		entries = append(entries, flowEntry(child, c.kind == mapKind, isJSON))
	}
	switch c.kind {
	case mapKind:
		return "{" + strings.Join(entries, ", ") + "}"
	case listKind:
		return "[" + strings.Join(entries, ", ") + "]"
	default:
		return renderScalar(c, isJSON)
	}
}

// renderScalarLike returns a scalar in the same kind of quotes as the value that it replaces, whose first byte is given.
func renderScalarLike(c *Content, firstByte byte, isJSON bool) string {
	if firstByte == '\'' && c.scalarType == manifest.StringType && isPrintableASCII(c.text) {
		return "'" + strings.ReplaceAll(c.text, "'", "''") + "'"
	}
	return renderScalar(c, isJSON || firstByte == '"')
}

func isPrintableASCII(text string) bool {
	for _, r := range text {
		if r < ' ' || r > '~' {
			return false
		}
	}
	return true
}

// renderScalar returns a scalar as text. A string gets double quotes if it needs them, or if alwaysQuote is set.
func renderScalar(c *Content, alwaysQuote bool) string {
	if c.scalarType == manifest.NullType {
		return "null"
	}
	if c.scalarType != manifest.StringType {
		return c.text
	}
	if !alwaysQuote && isSafeWithoutQuotes(c.text) {
		return c.text
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(c.text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

// plainString matches text that has no special character, and has a letter that is in no date and no time of day.
var plainString = regexp.MustCompile(`^(?:[\w/][\w./:@=+-]*)?[A-SU-Ya-z_/](?:[\w./:@=+-]*[\w./=])?$`)

// isSafeWithoutQuotes reports whether every YAML parser reads the text as the same string.
func isSafeWithoutQuotes(text string) bool {
	scalarType, _ := manifest.ResolveScalar(text)
	return scalarType == manifest.StringType && plainString.MatchString(text)
}
