package selector_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
)

const document = `
disks: [{boot: true, size: 0x78}, {size: 10, type: SSD}, {size: 5}]
tags: {b: 2, a: 1}
owners: {owner: '${OWNER}', team: a}
policy: Enabled
blank: ""
open: ${SIZE}
nested: {a: [1]}
spot: {}
hosts: a,b,,c
mirrors: [{source: s, to: [one, two], roles: [{type: edge}]}, {source: t}]`

// The tests' scope is one string.
func at(paths ...string) selector.Selector[string] { return selector.At[string](paths...) }

func parse(t *testing.T, text string) *manifest.Node {
	t.Helper()
	objects, err := manifest.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0].Root
}

func lower(_, text string) string { return strings.ToLower(text) }

func fromScope(scope string) string { return scope }

func never(string) string { return "" }

func countChildren(node *manifest.Node) []selector.Item {
	return []selector.Item{selector.NewItem(strconv.Itoa(len(node.Children())), node)}
}

func literal(s selector.Selector[string]) selector.Selector[string] {
	s.Literal = true
	s.SkipIncomplete = true
	return s
}

func TestSelect(t *testing.T) {
	root := parse(t, document)
	ordered := at("owners").Entries()
	ordered.Ordered = true
	for _, c := range []struct {
		selector selector.Selector[string]
		want     string
		unknown  manifest.Reason
	}{
		{selector: at("disks[].size"), want: "120, 10, 5"},
		{selector: at("disks[1].type"), want: "SSD"},
		{selector: at("disks[1:].size"), want: "10, 5"},
		{selector: at("disks[?boot=true].size"), want: "120"},
		{selector: at("policy", "blank", "policy"), want: "Enabled, Enabled"},
		{selector: at("blank").OrElse(at("policy", "hosts")), want: "Enabled"},
		{selector: at("tags").Entries(), want: "b=2, a=1"},
		{selector: at("disks[1:]").As("{size} {type|hdd}"), want: "10 SSD, 5 hdd"},
		{selector: at("mirrors[]").As("{source}>{to[]}"), want: "s>one, s>two, t>"},
		{selector: at("mirrors[]").Where("roles[].type", "edge").As("{source}"), want: "s"},
		{selector: at("disks[]").NamedBy(at("type").OrElse(at("size"))), want: "120, SSD, 5"},
		{selector: at("spot", "absent").IfPresent("on"), want: "on"},
		{selector: at("disks").Using(countChildren), want: "3"},
		{selector: at("hosts").Split(",").Only("a", "c"), want: "a, c"},
		{selector: at("policy").Then("", lower).Or("off"), want: "enabled"},
		{selector: at("policy").Only("Disabled").Then("", lower).Or("Off"), want: "Off"},
		{selector: at("absent").OrComputed("", never).OrComputed("", fromScope).Or("last"), want: "scope"},
		{selector: at("open"), unknown: manifest.PlaceholderReason},
		{selector: at("open.below"), unknown: manifest.PlaceholderReason},
		{selector: at("nested"), unknown: manifest.WrongTypeReason},
		{selector: at("owners").Entries(), want: "team=a"},
		{selector: ordered, want: "team=a", unknown: manifest.PlaceholderReason},
		{selector: literal(at("open", "nested", "disks[0].size")), want: "${SIZE}, 0x78"},
		{selector: literal(at("mirrors[]").As("{source}>{to[]}")), want: "s>one, s>two"},
	} {
		result := c.selector.Select("scope", root)
		if got := selector.Join(result.Items); got != c.want || result.Unknown != c.unknown {
			t.Errorf("%s: got %q and %q, want %q and %q", c.selector, got, result.Unknown, c.want, c.unknown)
		}
	}
}

func TestAValueThatEndsInAPlaceholderIsPartial(t *testing.T) {
	result := at("owners").Entries().Select("", parse(t, document))
	if !slices.Equal(result.Partial, []string{"owner="}) {
		t.Errorf("got %q", result.Partial)
	}
}

func TestAResultIsLocated(t *testing.T) {
	root := parse(t, document)
	for want, s := range map[string]selector.Selector[string]{
		".disks":         at("disks[].size"),
		".disks[0].type": at("disks[?boot=true].type"),
		".mirrors":       at("mirrors[?source=none].to"),
		".policy":        at("absent", "blank", "policy", "hosts"),
		".blank":         at("absent", "blank"),
		".absent":        at("absent", "missing"),
	} {
		if got := s.Select("", root).Node.Path().String(); got != want {
			t.Errorf("%s is at %s, want %s", s, got, want)
		}
	}
}

func TestACredentialIsComparedAndNotShown(t *testing.T) {
	s := at("tags").Entries().Split(",").Then("", lower)
	first := s.Select("", parse(t, "tags: {api-token: ONE}")).Items[0]
	same := s.Select("", parse(t, "tags: {api-token: one}")).Items[0]
	other := s.Select("", parse(t, "tags: {api-token: two}")).Items[0]
	if !first.Text.Equal(same.Text) || first.Text.Equal(other.Text) {
		t.Error("the token was not compared")
	}
	if first.String() != "api-token=<redacted>" {
		t.Errorf("it is shown as %q", first)
	}
}

func TestMethodsDoNotChangeTheirReceiver(t *testing.T) {
	base := at("disks[]").Then("one", lower).Then("two", lower).Then("three", lower)
	first := base.As("{size}").Then("first", lower)
	base.As("{type}").Then("second", lower)
	if got := first.String(); got != "`disks[]` as `{size}` (one; two; three; first)" {
		t.Errorf("got %s", got)
	}
}

func TestDescribeAndPaths(t *testing.T) {
	s := at("a[]").As("{key}={value|0}").OrElse(at("b[]").NamedBy(at("id"))).Then("", lower).Only("x").Or("y")
	want := "`a[]` as `{key}={value|0}`, or else `b[]` named by [`id`] (only `x`; default `y`; extra)"
	if got := s.Describe("extra"); got != want {
		t.Errorf("got %s", got)
	}
	if got := s.Paths(); !slices.Equal(got, []string{"a[].key", "a[].value", "b[].id"}) {
		t.Errorf("got %q", got)
	}
}
