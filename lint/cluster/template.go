package cluster

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/internal/platform"
	"github.com/manifestlint/manifestlint/lint/internal/scalar"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// CompareWithTemplate holds a MAPI master, as Have, against the template, as the operator does:
// field by field, with the order of lists, and without what a failure domain fills in.
// A Difference's name is a path in the provider spec.
func (s *CPMS) CompareWithTemplate(m *Machine) Comparison {
	t := templateComparer{table: m.cluster.table, ignored: []string{"apiVersion", "metadata"}}
	if !t.known(Value{Unknown: m.Unreadable}, Value{Unknown: s.Unreadable}, Value{Unknown: s.Template.Unreadable}) {
		return t.Comparison
	}
	for _, field := range s.fields {
		t.ignored = append(t.ignored, field.Owns...)
	}
	t.compare("", m.Spec, s.Template.Spec)
	return t.Comparison
}

// IsBootImage reports whether a path of the provider spec is one that the operator does not compare.
func (s *CPMS) IsBootImage(path string) bool {
	image := s.Template.cluster.table.BootImage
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
	table := s.Template.cluster.table
	return filled(table.Pinned), filled(table.Overridden)
}

type templateComparer struct {
	Comparison
	table   *platform.Table
	ignored []string
}

func (t *templateComparer) compare(at string, have, want *manifest.Node) {
	isMapOrAbsent := func(node *manifest.Node) bool { return node.IsMap() || !node.IsSet() }
	switch {
	case slices.Contains(t.ignored, at) || isZero(have) && isZero(want):
	case have.Scalar().Placeholder || want.Scalar().Placeholder:
		t.Unknown = append(t.Unknown, platform.PlaceholderReason)
	case isMapOrAbsent(have) && isMapOrAbsent(want):
		for _, key := range keysOf(have, want) {
			t.compare(strings.TrimPrefix(at+"."+key, "."), have.Key(key), want.Key(key))
		}
	case have.IsList() && want.IsList() && len(have.Items()) == len(want.Items()) && !isReordering(have, want):
		for i, item := range have.Items() {
			t.compare(at+"[]", item, want.Items()[i])
		}
	default:
		t.compareWhole(at, have, want)
	}
}

func keysOf(a, b *manifest.Node) []string {
	var keys []string
	for _, child := range slices.Concat(a.Children(), b.Children()) {
		keys = append(keys, child.Name())
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// compareWhole compares two scalars, or two values whose parts do not pair up, which therefore differ.
func (t *templateComparer) compareWhole(at string, have, want *manifest.Node) {
	t.Compared++
	difference := Difference{Name: at, Have: shown(have), Want: shown(want)}
	a, b := scalar.Actual(have.Scalar()), scalar.Actual(want.Scalar())
	if slices.Contains(t.table.BareNames, at) {
		a, b = path.Base(a), path.Base(b)
		difference.Have.Text, difference.Want.Text = path.Base(difference.Have.Text), path.Base(difference.Want.Text)
	}
	isSameQuantity := strings.HasSuffix(a, "i") && platform.Quantity(a) == platform.Quantity(b)
	if isEqual := have.IsScalar() && want.IsScalar() && (a == b || isSameQuantity); !isEqual {
		t.Differences = append(t.Differences, difference)
	}
}

// isZero follows the typed decoding that the operator does, after which these all look alike.
func isZero(node *manifest.Node) bool {
	if node.IsList() {
		return len(node.Items()) == 0
	}
	return !slices.ContainsFunc(node.Children(), func(child *manifest.Node) bool { return !isZero(child) }) &&
		slices.Contains([]string{"", "0", "false"}, scalar.Actual(node.Scalar()))
}

func isReordering(a, b *manifest.Node) bool {
	if len(a.Items()) < 2 {
		return false
	}
	digests := func(list *manifest.Node) (all []uint64) {
		for _, item := range list.Items() {
			all = append(all, diff.Copy(item).Digest())
		}
		return all
	}
	one, other := digests(a), digests(b)
	return !slices.Equal(one, other) && slices.Equal(slices.Sorted(slices.Values(one)), slices.Sorted(slices.Values(other)))
}

func shown(node *manifest.Node) Setting {
	setting := Setting{Value: Value{Text: node.Scalar().Shown, Node: node}, Omitted: !node.IsSet()}
	if len(node.Children()) > 0 {
		setting.Text = diff.Copy(node).String()
	}
	return setting
}
