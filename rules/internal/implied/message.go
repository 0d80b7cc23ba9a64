package implied

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// describeAbsence returns the predicate for a row whose target has no object.
func describeAbsence(r *row, expected expectedValues) string {
	source := expected.describeCause()
	switch {
	case !r.target.isPooled:
		return fmt.Sprintf("is missing, but %s requires it", source)
	case expected.mode == anyValue:
		return fmt.Sprintf("no manifest sets %s, but %s requires it", nameOf(r.fields), source)
	default:
		return fmt.Sprintf("no manifest has %s in %s, but %s requires it", quote(expected.items), nameOf(r.fields), source)
	}
}

// describeDifference returns the predicate for a field that lacks some values, or has others.
func describeDifference(f fields, expected expectedValues, missing, extra []selector.Item) string {
	field := nameOf(f)
	source := expected.describeCause()
	verb := "has"
	if isSingleValue(f) {
		verb = "is"
	}
	switch {
	case expected.mode == anyValue:
		return fmt.Sprintf("%s is not set, but %s requires it", field, source)
	case len(extra) == 0:
		return fmt.Sprintf("%s lacks %s, which %s requires", field, quote(missing), source)
	case len(missing) == 0 && expected.mode == exactly:
		return fmt.Sprintf("%s %s %s, which does not match %s", field, verb, quote(extra), source)
	case expected.mode == someOf && len(expected.items) > 1:
		return fmt.Sprintf("%s %s %s, but %s requires one of %s", field, verb, quote(extra), source, quote(expected.items))
	case expected.mode == someOf:
		missing = expected.items
	}
	return fmt.Sprintf("%s %s %s, but %s requires %s", field, verb, quote(extra), source, quote(missing))
}

// isSingleValue reports whether the fields are a scalar, as opposed to a list or a map.
func isSingleValue(f fields) bool {
	first := f.Fields[0]
	readsKeys := first.Reader != nil && first.Label == ""
	return f.Separator == "" && !first.Entries && !readsKeys && !strings.Contains(first.Path, "[]")
}

// describeCause is causeName, followed by the setting's own value where the expected values were derived from it.
func (v expectedValues) describeCause() string {
	const longestShown = 40
	name := v.causeName()
	if v.setting == "" || v.node == nil {
		return name
	}
	for _, item := range v.items {
		if item.Node != nil && item.Node.IsSet() {
			return name
		}
	}
	if !v.node.IsSet() {
		return name + " (not set)"
	}
	text := v.node.Text()
	if text == "" || len(text) > longestShown || v.node.IsFreeText() {
		return name
	}
	return fmt.Sprintf("%s (%q)", name, text)
}

// causeName names the cause in a message.
func (c cause) causeName() string {
	switch {
	case c.setting != "":
		return "the install-config's " + c.setting
	case c.node != nil:
		return "the " + manifest.IdentityOf(c.node).Kind
	default:
		return "the installer"
	}
}

// quote lists the first few items.
func quote(items []selector.Item) string {
	const most = 4
	var quoted []string
	for _, item := range items[:min(len(items), most)] {
		if isHidden(item) {
			quoted = append(quoted, "a hidden value")
		} else {
			quoted = append(quoted, fmt.Sprintf("%.120q", item.String()))
		}
	}
	if len(items) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(quoted, ", ")
}

// isHidden reports whether an item is free text, which may hold a credential that nothing recognizes.
func isHidden(item selector.Item) bool {
	return item.Node != nil && item.Node.IsSet() && item.Node.IsFreeText()
}

// shown returns an item's text, unless that is hidden.
func shown(item selector.Item) string {
	if isHidden(item) {
		return "<not shown>"
	}
	return item.String()
}

func locate(item selector.Item) manifest.Location {
	location := lint.At(manifest.Value{Text: secret.Plain(shown(item)), Node: item.Node})
	if item.Line > 0 {
		location.Line = item.Line
		location.Column = 1
	}
	return location
}

// locateNode locates a field without its value.
func locateNode(node *manifest.Node) manifest.Location { return locate(selector.NewItem("", node)) }
