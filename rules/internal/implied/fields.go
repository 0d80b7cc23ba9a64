package implied

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// fields selects the values that a row compares, in an object or in the install-config.
type fields = selector.Selector[*scope]

// at selects the values at some paths, as they were typed and without the space around them.
// A template gives no value if one of its fields is blank.
func at(paths ...string) fields {
	f := selector.At[*scope](paths...).Then("", trimSpace)
	f.Literal = true
	f.SkipIncomplete = true
	return f
}

func trimSpace(_ *scope, text string) string { return strings.TrimSpace(text) }

// cloudKey selects one key of the cloud provider's config, which its ConfigMap holds as INI or as JSON.
func cloudKey(key string) fields {
	f := at("data.config").Using(func(config *manifest.Node) []selector.Item {
		var items []selector.Item
		for _, found := range lookup.CloudConfigValues(config, key) {
			item := selector.NewItem(found.Value, config)
			item.Line = found.Line
			items = append(items, item)
		}
		return items
	})
	f.Fields[0].Label = key
	return f
}

// blankMapsOf reads a map as the keys of its empty maps.
func blankMapsOf(node *manifest.Node) []selector.Item {
	var items []selector.Item
	for _, entry := range node.Children() {
		if entry.IsMap() && entry.IsEmpty() {
			items = append(items, selector.NewItem(entry.Name(), entry))
		}
	}
	return items
}

// matchedBy cuts each value down to what the pattern's one group matches. A value that does not match stays whole.
func matchedBy(f fields, pattern string) fields {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return f.Then("", func(_ *scope, text string) string {
		if match := compiled().FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return text
	})
}

// withoutOwn drops the values that contain the infraID, such as the tag that marks the cluster's resources.
func withoutOwn(f fields) fields { return f.Then("", unlessOwn) }

func unlessOwn(s *scope, text string) string {
	if strings.Contains(text, s.InfraID) {
		return ""
	}
	return text
}

// nameOf returns a name for the fields that is short enough for a message.
func nameOf(f fields) string {
	first := f.Fields[0]
	if name := cmp.Or(first.Label, strings.TrimSuffix(first.Path, "[]")); name != "" {
		return name
	}
	// A template for a whole object has the object's name, and then the field.
	_, paths := first.Template.Parts()
	return paths[len(paths)-1]
}

// A section is a platform's key, under which the install-config and the Infrastructure keep its settings.
type section string

// path returns the install-config's path of one of the platform's settings.
func (s section) path(path string) string { return "platform." + string(s) + "." + path }

// config selects one of the platform's settings in the install-config.
func (s section) config(path string) fields { return at(s.path(path)) }

// spec selects one of the platform's settings in the Infrastructure's spec.
func (s section) spec(path string) fields { return at("spec.platformSpec." + string(s) + "." + path) }

// status selects one of the platform's settings in the Infrastructure's status.
func (s section) status(path string) fields {
	return at("status.platformStatus." + string(s) + "." + path)
}
