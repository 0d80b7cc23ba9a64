package addresses

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// A scope is the object that is being checked, in its generation.
type scope struct {
	generation *cluster.Generation
	object     *manifest.Object
}

func (s scope) get(path string) *manifest.Node { return s.object.Root.Get(path) }

func (s scope) all(path string) []*manifest.Node { return s.object.Root.All(path) }

// A source reads some addresses or ranges.
type source struct {
	// name is what a message calls one of them, without an article.
	name   string
	values selector.Selector[scope]
	// roots returns the nodes at which the selector's paths start. If it is nil, they start at the object.
	roots func(scope) []*manifest.Node
	// keepsFirstAddress is set by firstAddresses.
	keepsFirstAddress bool
	// compute replaces reading the selector, for spans that are not each written in one field.
	compute func(scope) []span
}

// at returns a source for the values at some paths, as they were typed.
func at(name string, paths ...string) source {
	values := selector.At[scope](paths...)
	values.Literal = true
	return source{name: name, values: values}
}

// in starts the source's paths at other nodes than the object.
func (src source) in(roots func(scope) []*manifest.Node) source {
	src.roots = roots
	return src
}

// then adds a step, which rewrites a value or drops it by returning "".
func (src source) then(apply func(scope, string) string) source {
	src.values = src.values.Then("", apply)
	return src
}

// firstAddresses keeps the first address of each range, which is all that the installer checks of an existing subnet.
func (src source) firstAddresses() source {
	src.keepsFirstAddress = true
	return src
}

func (src source) read(s scope) []span {
	if src.compute != nil {
		return src.compute(s)
	}
	roots := []*manifest.Node{s.object.Root}
	if src.roots != nil {
		roots = src.roots(s)
	}
	var spans []span
	for _, root := range roots {
		for _, item := range src.values.Select(s, root).Items {
			parsed := parseSpan(item.String(), item.Node)
			if src.keepsFirstAddress {
				parsed.last = parsed.first
			}
			spans = append(spans, parsed)
		}
	}
	return spans
}
