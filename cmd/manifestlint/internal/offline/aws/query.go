package aws

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// A query holds the parameters of one call to AWS's Query API.
type query struct {
	url.Values
	call *mock.Call
	// filters maps the name of each filter in the request to the values that it accepts.
	filters     map[string][]string
	filterNames []string // sorted
	// unknownFilter is the name of a filter that the mock does not implement. It is set by applyFilters.
	unknownFilter string
}

// attributes describe one resource: they map the name of each filter that can select it to the resource's value.
type attributes map[string]string

// newQuery returns the query of a call whose form has been parsed.
func newQuery(c *mock.Call) *query {
	q := &query{Values: c.Form, call: c, filters: map[string][]string{}}
	// A filter is sent as Filter.1.Name, Filter.1.Value.1, Filter.1.Value.2 and so on.
	for key := range q.Values {
		prefix, isName := strings.CutSuffix(key, ".Name")
		if isName && strings.HasPrefix(key, "Filter.") {
			q.filters[q.Get(key)] = q.list(prefix + ".Value")
		}
	}
	q.filterNames = slices.Sorted(maps.Keys(q.filters))
	return q
}

// list returns the values of the parameters name.1, name.2 and so on, sorted and without duplicates.
// It scans every parameter, because the installer's numbering has gaps.
func (q *query) list(name string) []string {
	var all []string
	for key, values := range q.Values {
		index, found := strings.CutPrefix(key, name+".")
		if found && !strings.Contains(index, ".") {
			all = append(all, values...)
		}
	}
	return sortedUnion(all)
}

// listOr is like list, but returns the fallback if the request has no such parameters.
func (q *query) listOr(name string, fallback []string) []string {
	values := q.list(name)
	if len(values) == 0 {
		return fallback
	}
	return values
}

// applyFilters reports whether a resource passes all of the request's filters.
// If the resource has no attribute for some filter, it records that in q.unknownFilter.
func (q *query) applyFilters(resource attributes) bool {
	matches := true
	for _, name := range q.filterNames {
		value, known := resource[name]
		if !known {
			q.unknownFilter = name
		}
		if !slices.Contains(q.filters[name], value) {
			matches = false
		}
	}
	return matches
}

// shuffledList returns an element that contains the items in shuffled order.
func (q *query) shuffledList(name string, items []element) element {
	return node(name, mock.Shuffled(q.call, name, items)...)
}

// isRequested reports whether a request for some IDs includes id. A request that lists none is for all of them.
func isRequested(requested []string, id string) bool {
	return len(requested) == 0 || slices.Contains(requested, id)
}
