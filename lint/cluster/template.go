package cluster

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// CompareWithTemplate holds a MAPI master, as Have, against the template, as the operator does:
// field by field, with the order of lists, and without what a failure domain fills in.
// A Difference's name is a path in the provider spec.
func (s *CPMS) CompareWithTemplate(m *Machine) Comparison {
	t := templateComparer{platform: m.cluster.platform, ignored: []string{"apiVersion", "metadata"}}
	if !t.known(Value{Unknown: m.Unreadable}, Value{Unknown: s.Unreadable}, Value{Unknown: s.Template.Unreadable}) {
		return t.Comparison
	}
	for _, field := range s.fields {
		t.ignored = append(t.ignored, field.owns...)
	}
	t.compare("", m.Spec, s.Template.Spec)
	return t.Comparison
}

// IsBootImage reports whether a path of the provider spec is one that the operator does not compare.
func (s *CPMS) IsBootImage(path string) bool {
	image := s.Template.cluster.platform.bootImage
	return image != "" && (path == image || strings.HasPrefix(path, image+"."))
}

// Overruled lists the template's values that the failure domains should supply. The API refuses
// the first kind, and ignores the second.
func (s *CPMS) Overruled() (refused, ignored []*manifest.Node) {
	if len(s.fields) == 0 || s.Template.Unreadable != "" {
		return nil, nil
	}
	filled := func(paths []string) (nodes []*manifest.Node) {
		for _, path := range paths {
			nodes = append(nodes, slices.DeleteFunc(s.Template.Spec.All(path), (*manifest.Node).IsEmpty)...)
		}
		return nodes
	}
	p := s.Template.cluster.platform
	return filled(p.pinned), filled(p.overridden)
}

type templateComparer struct {
	Comparison
	platform *platform
	ignored  []string
}

func (t *templateComparer) compare(at string, have, want *manifest.Node) {
	switch {
	case slices.Contains(t.ignored, at) || isZero(have) && isZero(want):
	case have.IsUnknown() || want.IsUnknown():
		t.Unknown = append(t.Unknown, placeholderReason)
	case (have.IsMap() || want.IsMap()) && !have.IsScalar() && !want.IsScalar() && !have.IsList() && !want.IsList():
		var keys []string
		for _, child := range slices.Concat(have.Children(), want.Children()) {
			keys = append(keys, child.Name())
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			t.compare(strings.TrimPrefix(at+"."+key, "."), have.Key(key), want.Key(key))
		}
	case have.IsList() && want.IsList() && len(have.Items()) == len(want.Items()) && !isReordering(have, want):
		for i, item := range have.Items() {
			t.compare(at+"[]", item, want.Items()[i])
		}
	default:
		t.Compared++
		a, b := shown(have), shown(want)
		if slices.Contains(t.platform.bareNames, at) {
			a.Text, b.Text = path.Base(a.Text), path.Base(b.Text)
		}
		if a.Text != b.Text && (!strings.HasSuffix(a.Text, "i") || quantity(a.Text) != quantity(b.Text)) {
			t.Differences = append(t.Differences, Difference{at, a, b})
		}
	}
}

// isZero follows the typed decoding that the operator does, after which these all look alike.
func isZero(node *manifest.Node) bool {
	if node.IsList() {
		return len(node.Items()) == 0
	}
	return !slices.ContainsFunc(node.Children(), func(child *manifest.Node) bool { return !isZero(child) }) &&
		slices.Contains([]string{"", "0", "false"}, node.Text())
}

func isReordering(a, b *manifest.Node) bool {
	texts := func(list *manifest.Node) (all []string) {
		for _, item := range list.Items() {
			all = append(all, shown(item).Text)
		}
		return all
	}
	if len(a.Items()) < 2 {
		return false
	}
	one, other := texts(a), texts(b)
	return !slices.Equal(one, other) && slices.Equal(slices.Sorted(slices.Values(one)), slices.Sorted(slices.Values(other)))
}

func shown(node *manifest.Node) Setting {
	setting := Setting{Value: Value{Text: node.Text(), Node: node}, Omitted: !node.IsSet()}
	if len(node.Children()) > 0 {
		unmasked := diff.Masker{Text: func(text string) string { return text }}
		setting.Text = unmasked.Copy(node).String()
	}
	return setting
}
