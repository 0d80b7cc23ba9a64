package ack

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A tagState says whether a controller adds a tag of its own to every resource. The values run from best to worst.
type tagState int

const (
	hasDefaults tagState = iota
	unresolved
	noDefaults
)

// defaultTags is what is known of one controller's default tags.
type defaultTags struct {
	state tagState
	// reason never quotes a value, which may have come from a Secret.
	reason string
	at     *manifest.Node
}

// defaultTags reads the controller's --resource-tags. The values of a repeated flag add up, so the best one counts.
func (c controller) defaultTags() defaultTags {
	const flag = "--resource-tags"
	var values []defaultTags
	words := slices.Concat(c.container.All("command[]"), c.container.All("args[]"))
	for i, word := range words {
		if argument, found := strings.CutPrefix(word.Text(), flag+"="); found {
			values = append(values, c.parseTags(argument, word))
		} else if word.Text() == flag && i+1 < len(words) {
			values = append(values, c.parseTags(words[i+1].Text(), words[i+1]))
		}
	}
	if len(values) == 0 {
		return defaultTags{state: hasDefaults} // the built-in tags apply
	}
	best, _ := bestAndWorst(values)
	return best
}

// bestAndWorst returns the first entry with the best state, and the first with the worst. The list must not be empty.
func bestAndWorst(list []defaultTags) (best, worst defaultTags) {
	best = list[0]
	worst = list[0]
	for _, tags := range list {
		if tags.state < best.state {
			best = tags
		}
		if tags.state > worst.state {
			worst = tags
		}
	}
	return best, worst
}

// parseTags looks for a valid key=value pair in one argument of --resource-tags.
func (c controller) parseTags(argument string, at *manifest.Node) defaultTags {
	expanded, result := c.expand(argument, at)
	for item := range strings.SplitSeq(expanded, ",") {
		key, value, _ := strings.Cut(item, "=")
		key = strings.TrimSpace(key)
		value = strings.TrimSpace(value)
		switch {
		case value == "%MANAGED_BY%" || value == "%KRO_VERSION%":
			result.state = unresolved
			result.reason = value + " may expand to nothing"
		case key != "" && value != "" && strings.Count(item, "=") == 1:
			return defaultTags{state: hasDefaults}
		case strings.Contains(item, "${") || strings.Contains(item, "{{") || strings.Contains(item, "<"):
			result.state = unresolved
			result.reason = "the value is a placeholder"
		}
	}
	return result
}

// expand replaces each $(NAME) in an argument by the variable's value. It also returns what to conclude if the text holds no valid tag.
func (c controller) expand(argument string, at *manifest.Node) (expanded string, ifNoTag defaultTags) {
	ifNoTag = defaultTags{state: noDefaults, reason: "--resource-tags has no key=value pair", at: at}
	var text strings.Builder
	for {
		literal, rest, _ := strings.Cut(argument, "$(")
		text.WriteString(literal)
		name, rest, isVariable := strings.Cut(rest, ")")
		if !isVariable {
			return text.String(), ifNoTag
		}
		argument = rest

		v := c.variable(name)
		switch {
		case v.missing != "":
			ifNoTag = defaultTags{state: unresolved, reason: v.missing + " is not in the input", at: at}
		case v.at == nil: // Kubernetes leaves it as it is written
			text.WriteString("$(" + name + ")")
			ifNoTag.reason = name + " is not defined"
		default:
			text.WriteString(v.value)
			if ifNoTag.state == noDefaults {
				ifNoTag.reason = name + " has no key=value pair"
				ifNoTag.at = v.at
			}
		}
	}
}
