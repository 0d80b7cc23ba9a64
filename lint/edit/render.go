package edit

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// blockEntry gives the lines of a map's entry or a list's item, indented as the installer does it.
func blockEntry(v *Content, isInMap bool) []string {
	head := "-"
	if isInMap {
		head = spell(Text(v.key), false) + ":"
	}
	if len(v.children) == 0 {
		return []string{head + " " + flow(v, false)}
	}
	var lines []string
	for _, child := range v.children {
		for _, line := range blockEntry(child, v.kind == mapKind) {
			if !isInMap || v.kind == mapKind {
				line = "  " + line
			}
			lines = append(lines, line)
		}
	}
	if isInMap {
		return append([]string{head}, lines...)
	}
	lines[0] = head + lines[0][1:]
	return lines
}

func flowEntry(v *Content, isInMap, isJSON bool) string {
	if isInMap {
		return spell(Text(v.key), isJSON) + ": " + flow(v, isJSON)
	}
	return flow(v, isJSON)
}

func flow(v *Content, isJSON bool) string {
	var entries []string
	for _, child := range v.children {
		entries = append(entries, flowEntry(child, v.kind == mapKind, isJSON))
	}
	switch v.kind {
	case mapKind:
		return "{" + strings.Join(entries, ", ") + "}"
	case listKind:
		return "[" + strings.Join(entries, ", ") + "]"
	default:
		return spell(v, isJSON)
	}
}

// requoted keeps the kind of quotes that the old value had, of which it takes the first byte.
func requoted(v *Content, opening byte, isJSON bool) string {
	if v.typ == manifest.StringType && opening == '\'' && !strings.ContainsFunc(v.text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "'" + strings.ReplaceAll(v.text, "'", "''") + "'"
	}
	return spell(v, isJSON || opening == '"')
}

// safePlain has a letter that is in no date and no time of day.
var safePlain = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\w/][\w./:@=+-]*)?[A-SU-Ya-z_/](?:[\w./:@=+-]*[\w./=])?$`)
})

func spell(v *Content, alwaysQuotes bool) string {
	if v.typ == manifest.NullType {
		return "null"
	}
	if reads, _ := manifest.ResolveScalar(v.text); v.typ != manifest.StringType || !alwaysQuotes && reads == manifest.StringType && safePlain().MatchString(v.text) {
		return v.text
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v.text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}
