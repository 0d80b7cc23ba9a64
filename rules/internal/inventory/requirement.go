package inventory

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A requirement is one entry of a selector, compared with the label that it names. A finding needs that detail, and lookup.Selector
// says only whether the whole selector matches.
type requirement struct {
	entry, label *manifest.Node
	// wanted says what the entry asks of the label, as a message writes it.
	wanted    string
	satisfied bool
	// known is not set if the entry or the label is a placeholder.
	known bool
}

// requirementsOf compares each valid entry of a selector with some labels.
func requirementsOf(selector, labels *manifest.Node) []requirement {
	var requirements []requirement
	for _, entry := range selector.Key("matchLabels").Children() {
		r := requirement{entry: entry, label: labels.Key(entry.Name()), wanted: fmt.Sprintf("to be %q", entry.Text())}
		r.satisfied, r.known = hasValue(r.label, entry)
		requirements = append(requirements, r)
	}
	for _, entry := range selector.Key("matchExpressions").Items() {
		if r, isValid := expressionRequirement(entry, labels); isValid {
			requirements = append(requirements, r)
		}
	}
	return requirements
}

// isKnownToSelect reports whether the labels satisfy every requirement of a selector, and none is a placeholder.
func isKnownToSelect(selector, labels *manifest.Node) bool {
	for _, r := range requirementsOf(selector, labels) {
		if !r.satisfied || !r.known {
			return false
		}
	}
	return true
}

// hasValue reports whether a label has a selector's value. A null in the selector is "", as it is to the API.
func hasValue(label, value *manifest.Node) (has, known bool) {
	equal, known := label.Equals(value)
	bothEmpty := label.IsEmpty() && value.IsEmpty()
	return label.IsSet() && (equal || bothEmpty), known
}

// expressionRequirement evaluates one entry of matchExpressions. It is not valid if its operator is unknown.
func expressionRequirement(entry, labels *manifest.Node) (r requirement, isValid bool) {
	r = requirement{entry: entry, label: labels.Key(entry.Key("key").Text())}
	r.known = !r.label.IsPlaceholder() && !entry.IsPlaceholder()

	var values []string
	isListed := false
	for _, value := range entry.Key("values").Items() {
		values = append(values, value.Text())
		if has, _ := hasValue(r.label, value); has {
			isListed = true
		}
	}
	operator := entry.Key("operator").Text()

	switch operator {
	case "In":
		r.satisfied = isListed
		r.wanted = fmt.Sprintf("to be one of %q", values)
	case "NotIn":
		r.satisfied = !isListed
		r.wanted = fmt.Sprintf("to be none of %q", values)
	case "Exists":
		r.satisfied = r.label.IsSet()
		r.wanted = "to exist"
	case "DoesNotExist":
		r.satisfied = !r.label.IsSet()
		r.wanted = "to be absent"
	default:
		return r, false
	}
	return r, true
}
