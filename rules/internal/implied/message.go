package implied

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// describeAbsence words a finding on a row whose target has no object.
func describeAbsence(r *row, expected expectedValues) string {
	lack := "there is none"
	if r.target.isPooled {
		values := quote(expected.items)
		if expected.mode == anyValue {
			values = "set"
		}
		lack = fmt.Sprintf("none has %s %s", nameOf(r.fields), values)
	}
	return fmt.Sprintf("%s, though %s calls for one", lack, expected.causeName())
}

// describeDifference words a finding on a field that lacks some values, or has others.
func describeDifference(field string, expected expectedValues, missing, extra []selector.Item) string {
	source := expected.causeName()
	switch {
	case expected.mode == anyValue:
		return fmt.Sprintf("%s is not set, though %s calls for it", field, source)
	case len(extra) == 0:
		return fmt.Sprintf("%s lacks %s, which %s calls for", field, quote(missing), source)
	case len(missing) == 0 && expected.mode == exactly:
		return fmt.Sprintf("%s has %s, which %s does not call for", field, quote(extra), source)
	case expected.mode == someOf:
		missing = expected.items
	}
	return fmt.Sprintf("%s has %s, but %s calls for %s", field, quote(extra), source, quote(missing))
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
		quoted = append(quoted, fmt.Sprintf("%.120q", shown(item)))
	}
	if len(items) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(quoted, ", ")
}

// shown returns an item's text, unless that is free text, which may hold a credential that nothing recognizes.
func shown(item selector.Item) string {
	if item.Node != nil && item.Node.IsSet() && item.Node.IsFreeText() {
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
