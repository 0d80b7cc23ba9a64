package cluster

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// CompareWithTemplate holds a MAPI master, as Have, against the template, as the operator does: field
// by field of Machine API's type, with the order of lists, once the template has its defaults and its
// failure domain's values. A Difference's name is a path in the provider spec.
func (s *CPMS) CompareWithTemplate(m *Machine) Comparison {
	c := m.cluster
	t := templateComparer{operator: &c.table.Operator, machine: m, template: s.Template}
	if !t.known(manifest.Value{Unknown: m.Unreadable}, manifest.Value{Unknown: s.Unreadable}, manifest.Value{Unknown: s.Template.Unreadable}) {
		return t.Comparison
	}
	t.supplied = s.supplied()
	t.compare("", m.shape(), m.Spec, s.Template.Spec)

	// A master outside the listed failure domains is cpms-rebalance's to report.
	isListed := slices.ContainsFunc(s.Domains, func(domain *FailureDomain) bool { return domain.Zone.Text.Equal(m.Zone.Text) })
	if c.table.NamesItsDomains && m.Zone.IsSet() && isListed {
		found := t.add(m.forTable.Supplied(s.Template.forTable, m.Zone.String())...)
		for i := range found {
			found[i].ByDomain = manifest.IdentityOf(found[i].Want.Node).Kind != kindCPMS
		}
	}
	return t.Comparison
}

// supplied lists the fields of the provider spec that the failure domains fill in.
func (s *CPMS) supplied() (paths []string) {
	for _, field := range s.fields {
		paths = append(paths, field.Owns...)
	}
	return paths
}

// IsBootImage reports whether a path of the provider spec is one that the operator does not compare.
func (s *CPMS) IsBootImage(path string) bool {
	image := s.Template.cluster.table.Operator.BootImage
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
	operator := &s.Template.cluster.table.Operator
	return filled(operator.Pinned), filled(operator.Overridden)
}

type templateComparer struct {
	Comparison
	operator          *platform.Operator
	machine, template *Machine
	supplied          []string
}

func (t *templateComparer) compare(at string, shape schema.Shape, have, want *manifest.Node) {
	isMapOrAbsent := func(node *manifest.Node) bool { return node.IsMap() || !node.IsSet() }
	switch {
	case slices.Contains(t.supplied, at) || !have.IsSet() && !want.IsSet():
	case have.IsPlaceholder() || want.IsPlaceholder():
		t.Unknown = append(t.Unknown, manifest.PlaceholderReason)
	case isMapOrAbsent(have) && isMapOrAbsent(want):
		t.compareMaps(at, shape, have, want)
	case isZero(shape, have) && isZero(shape, want):
	case have.IsList() && want.IsList() && len(have.Items()) == len(want.Items()) && !isReordering(have, want):
		for i, item := range have.Items() {
			t.compare(at+"[]", shape.Item(), item, want.Items()[i])
		}
	default:
		t.compareWhole(at, shape, have, want)
	}
}

func (t *templateComparer) compareMaps(at string, shape schema.Shape, have, want *manifest.Node) {
	found, compared := len(t.Differences), t.Compared
	for _, key := range keysOf(shape, have, want) {
		inner := strings.TrimPrefix(at+"."+key, ".")
		if t.operator.Ignores != nil && t.operator.Ignores(inner, have) && t.operator.Ignores(inner, want) {
			continue
		}
		_, below := shape.Key(key)
		t.compare(inner, below, keyIn(shape, have, key), keyIn(shape, want, key))
	}
	// An empty map is a value too, where the type holds a pointer to it. That is how Spot is asked for.
	if shape.IsPointer() && have.IsSet() != want.IsSet() && len(t.Differences) == found && t.Compared == compared {
		t.compareWhole(at, shape, have, want)
	}
}

// keysOf gives the keys of two maps, as the API spells them.
func keysOf(shape schema.Shape, a, b *manifest.Node) []string {
	var keys []string
	for _, child := range slices.Concat(a.Children(), b.Children()) {
		key, _ := shape.Key(child.Name())
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// keyIn keeps the case of a key that the user chose, such as a tag's.
func keyIn(shape schema.Shape, holder *manifest.Node, key string) *manifest.Node {
	found := holder.Key(key)
	if !shape.IsOpenMap() || found.Name() == key {
		return found
	}
	if i := slices.IndexFunc(holder.Children(), func(child *manifest.Node) bool { return child.Name() == key }); i >= 0 {
		return holder.Children()[i]
	}
	return found.Key(key) // which is not set
}

// compareWhole compares two scalars, or two values whose parts do not pair up, which therefore differ.
func (t *templateComparer) compareWhole(at string, shape schema.Shape, have, want *manifest.Node) {
	t.Compared++
	difference := Difference{Name: at, Have: shown(have), Want: shown(want)}
	a, b := have.Content().Reveal(), want.Content().Reveal()
	isAlike := have.IsScalar() && want.IsScalar()
	if fallback := t.operator.DefaultAt(at, t.template.forTable); fallback != "" && isZero(shape, want) {
		b, difference.Want.Text, difference.Want.Omitted, isAlike = fallback, secret.Plain(fallback), true, have.IsScalar()
	} else if shape.IsIntOrString() && a == b && have.ScalarType() != want.ScalarType() {
		isAlike = false
		difference.Have.Text, difference.Want.Text = secret.Plain(withType(have)), secret.Plain(withType(want))
	}
	if slices.Contains(t.operator.BareNames, at) {
		a, b = path.Base(a), path.Base(b)
		difference.Have.Text, difference.Want.Text = secret.Plain(path.Base(difference.Have.String())), secret.Plain(path.Base(difference.Want.String()))
	}
	isSameQuantity := strings.HasSuffix(a, "i") && platform.Quantity(a) == platform.Quantity(b)
	if isAlike && (a == b || isSameQuantity) {
		return
	}
	if !shape.Exists() && !t.operator.ComparesText && !t.machine.cluster.declared.mapi.Holds(at) {
		difference.Excuse = "the operator drops a key that its release does not know"
		if t.machine.isSlip(have) || t.template.isSlip(want) {
			return
		}
	}
	t.Differences = append(t.Differences, difference)
}

func withType(node *manifest.Node) string {
	if node.ScalarType() == manifest.StringType {
		return node.Text() + ", as text"
	}
	return node.Text() + ", as a number"
}

// isZero is true of what the operator's typed decoding cannot tell from no value.
func isZero(shape schema.Shape, node *manifest.Node) bool {
	switch {
	case !node.IsSet():
		return true
	case shape.IsPointer():
		return false
	case node.IsScalar():
		return node.Content().Reveal() == "" || node.ScalarType() != manifest.StringType && (node.Content().String() == "0" || node.Content().String() == "false")
	}
	return len(node.Children()) == 0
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
	setting := Setting{Value: manifest.Value{Text: secret.Plain(node.Content().String()), Node: node}, Omitted: !node.IsSet()}
	switch {
	case len(node.Children()) > 0:
		setting.Text = secret.Plain(diff.Copy(node).String())
	case node.IsMap():
		setting.Text = secret.Plain("{}")
	}
	return setting
}
