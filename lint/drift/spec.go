package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A specComparer compares two Machine API provider specs, as the control plane operator does after decoding them.
type specComparer struct {
	Comparison
	operator   *platform.Operator
	have, want *cluster.Machine
	// skipped are the paths that are not compared.
	skipped []string
	// wantIsTemplate is set if the operator encodes and defaults that side before it compares.
	wantIsTemplate bool
}

// A fieldPair is one field in the two specs.
type fieldPair struct {
	// path starts at the provider spec, and has no list indexes: "disks[].size".
	path       string
	shape      schema.Shape
	have, want *manifest.Node
}

func newSpecComparer(have, want *cluster.Machine) *specComparer {
	return &specComparer{operator: &want.Cluster.Table.Operator, have: have, want: want}
}

func (c *specComparer) compareSpecs() {
	c.compare(fieldPair{shape: c.have.Shape(), have: c.have.Spec, want: c.want.Spec})
}

func (c *specComparer) compare(f fieldPair) {
	if slices.Contains(c.skipped, f.path) {
		return
	}
	if !f.have.IsSet() && !f.want.IsSet() {
		return
	}
	if f.have.IsPlaceholder() || f.want.IsPlaceholder() {
		c.Unknown = append(c.Unknown, manifest.PlaceholderReason)
		return
	}
	if c.wantIsTemplate && c.compareEmpty(f) {
		return
	}
	if isMapOrAbsent(f.have) && isMapOrAbsent(f.want) {
		c.compareMaps(f)
		return
	}
	if isZero(f.shape, f.have) && isZero(f.shape, f.want) {
		return
	}
	if !itemsPairUp(f.have, f.want) {
		c.compareWhole(f)
		return
	}
	for i, item := range f.have.Items() {
		c.compare(fieldPair{path: f.path + "[]", shape: f.shape.Item(), have: item, want: f.want.Item(i)})
	}
}

func (c *specComparer) compareMaps(f fieldPair) {
	comparedBefore := c.Compared
	for _, key := range keysOf(f) {
		path := strings.TrimPrefix(f.path+"."+key, ".")
		ignores := c.operator.Ignores
		if ignores != nil && ignores(path, f.have) && ignores(path, f.want) {
			continue
		}
		_, shape := f.shape.Key(key)
		c.compare(fieldPair{path: path, shape: shape, have: valueOfKey(f.shape, f.have, key), want: valueOfKey(f.shape, f.want, key)})
	}
	// An empty map is a value too, where the type holds a pointer to it. That is how Spot is asked for.
	if f.shape.IsPointer() && f.have.IsSet() != f.want.IsSet() && c.Compared == comparedBefore {
		c.compareWhole(f)
	}
}

// compareWhole compares two scalars, or two values whose parts do not pair up and which therefore differ.
func (c *specComparer) compareWhole(f fieldPair) {
	c.Compared++
	difference := Difference{Name: f.path, Have: sideOfNode(f.have), Want: sideOfNode(f.want)}
	have := f.have.Content()
	want := f.want.Content()
	canBeEqual := f.have.IsScalar() && f.want.IsScalar()

	webhookDefault := c.operator.DefaultAt(f.path, c.want.View)
	switch {
	case webhookDefault != "" && isZero(f.shape, f.want):
		want = secret.Plain(webhookDefault)
		difference.Want.Text = want
		difference.Want.Omitted = true
		canBeEqual = f.have.IsScalar()
	case f.shape.IsIntOrString() && have.Equal(want) && f.have.ScalarType() != f.want.ScalarType():
		difference.Have.Text = withType(f.have)
		difference.Want.Text = withType(f.want)
		canBeEqual = false
	}
	if slices.Contains(c.operator.BareNames, f.path) {
		have = have.Map(path.Base)
		want = want.Map(path.Base)
		difference.Have.Text = difference.Have.Text.Map(path.Base)
		difference.Want.Text = difference.Want.Text.Map(path.Base)
	}
	if c.wantIsTemplate && webhookDefault != "" && isZero(f.shape, f.have) && want.String() == webhookDefault {
		return // compareDefaults reports it
	}
	if canBeEqual && (have.Equal(want) || isSameQuantity(have, want)) {
		return
	}
	if c.have.IsUnavailable(f.have) || c.want.IsUnavailable(f.want) {
		return // this release's operator cannot see it, and unavailable-field reports it
	}
	if c.isUnknownToOperator(f) {
		if c.have.IsDroppedKey(f.have) || c.want.IsDroppedKey(f.want) {
			return // misspelt-field reports it
		}
		difference.Explanation = "the operator ignores this key unless its release knows it"
	}
	c.Differences = append(c.Differences, difference)
}

// isUnknownToOperator reports whether decoding the spec would drop the field, as far as our schemas and the user's fields say.
func (c *specComparer) isUnknownToOperator(f fieldPair) bool {
	return !f.shape.Exists() && !c.operator.ComparesText && !c.have.Cluster.UserFields.MAPI.Covers(f.path)
}

// isSameQuantity reports whether two texts such as 16Gi and 16384Mi are one amount.
func isSameQuantity(a, b secret.Text) bool {
	return strings.HasSuffix(a.String(), "i") && a.Map(platform.Quantity).Equal(b.Map(platform.Quantity))
}

// keysOf returns the keys of both maps, in order, and in the API's own case.
func keysOf(f fieldPair) []string {
	var keys []string
	for _, child := range slices.Concat(f.have.Children(), f.want.Children()) {
		key, _ := f.shape.Key(child.Name())
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// valueOfKey looks up a key in a map. Case does not count, except in a key that the user chose, such as a tag's.
func valueOfKey(shape schema.Shape, holder *manifest.Node, key string) *manifest.Node {
	found := holder.Key(key)
	if !shape.IsOpenMap() || found.Name() == key {
		return found
	}
	for _, child := range holder.Children() {
		if child.Name() == key {
			return child
		}
	}
	return found.Key(key) // a node that is not set, near the key that differs in case
}

func isMapOrAbsent(node *manifest.Node) bool { return node.IsMap() || !node.IsSet() }

// isZero reports whether the operator's typed decoding cannot tell the value from no value.
func isZero(shape schema.Shape, node *manifest.Node) bool {
	switch {
	case !node.IsSet():
		return true
	case shape.IsPointer():
		return false
	case node.ScalarType() == manifest.StringType:
		return node.Content().IsEmpty()
	case node.IsScalar():
		text := node.Content().String()
		return text == "0" || text == "false"
	default:
		return len(node.Children()) == 0
	}
}

// itemsPairUp reports whether two values are lists that are best compared item by item.
// Lists of the same items in another order are not, since every item would seem to differ.
func itemsPairUp(a, b *manifest.Node) bool {
	if !a.IsList() || !b.IsList() || len(a.Items()) != len(b.Items()) {
		return false
	}
	if len(a.Items()) < 2 {
		return true
	}
	one := digestsOfItems(a)
	other := digestsOfItems(b)
	if slices.Equal(one, other) {
		return true
	}
	slices.Sort(one)
	slices.Sort(other)
	return !slices.Equal(one, other)
}

func digestsOfItems(list *manifest.Node) []uint64 {
	var digests []uint64
	for _, item := range list.Items() {
		digests = append(digests, diff.Copy(item).Digest())
	}
	return digests
}

func sideOfNode(node *manifest.Node) Side {
	side := Side{Value: manifest.Value{Text: node.Content(), Node: node}, Omitted: !node.IsSet()}
	switch {
	case len(node.Children()) > 0:
		side.Text = secret.Plain(diff.Copy(node).String())
	case node.IsMap():
		side.Text = secret.Plain("{}")
	case node.IsList():
		side.Text = secret.Plain("[]")
	}
	return side
}

func withType(node *manifest.Node) secret.Text {
	if node.ScalarType() == manifest.StringType {
		return secret.Plain(node.Text() + " (string)")
	}
	return secret.Plain(node.Text() + " (number)")
}
