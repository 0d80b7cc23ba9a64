package aws

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

// A query is the parameters of one call.
type query struct {
	url.Values
	call *standin.Call
	// unknownFilter is set once a filter has been met that the stand-in cannot apply.
	unknownFilter string
}

// list gives the values of Name.1, Name.2 and so on, each once. The installer's numbering has gaps.
func (q *query) list(name string) []string {
	var values []string
	for key, given := range q.Values {
		if index, found := strings.CutPrefix(key, name+"."); found && !strings.Contains(index, ".") {
			values = append(values, given...)
		}
	}
	return distinct(values)
}

// listOr gives a list's values, or else the fallback.
func (q *query) listOr(name string, fallback []string) []string {
	if values := q.list(name); len(values) > 0 {
		return values
	}
	return fallback
}

func (q *query) filters() map[string][]string {
	filters := map[string][]string{}
	for key := range q.Values {
		if prefix, found := strings.CutSuffix(key, ".Name"); found && strings.HasPrefix(key, "Filter.") {
			filters[q.Get(key)] = q.list(prefix + ".Value")
		}
	}
	return filters
}

// matcher gives a test of whether an item, described by the filters that apply to it, passes them all.
func (q *query) matcher() func(facts map[string]string) bool {
	filters := q.filters()
	names := slices.Sorted(maps.Keys(filters))
	return func(facts map[string]string) bool {
		passes := true
		for _, name := range names {
			value, known := facts[name]
			if !known {
				q.unknownFilter = name
			}
			passes = passes && slices.Contains(filters[name], value)
		}
		return passes
	}
}

// set gives the items of a reply, in a new order.
func (q *query) set(name string, items []element) element {
	return node(name, standin.Shuffled(q.call, name, items)...)
}
