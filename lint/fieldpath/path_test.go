package fieldpath

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAPathPrintsAsAYQExpression(t *testing.T) {
	for text, want := range map[string]string{
		"":                             ".",
		"spec.disks[0].size":           ".spec.disks[0].size",
		"[1].name":                     ".[1].name",
		`.labels["a.b/c"]`:             `.labels["a.b/c"]`,
		"data.install-config":          `.data["install-config"]`,
		"disks[?boot!=true|yes][1:][]": ".disks[?boot!=true|yes][1:][]",
		".a | from_yaml | .[0].b":      ".a | from_yaml | .[0].b",
		".a | from_yaml":               ".a | from_yaml",
	} {
		if got := Parse(text).String(); got != want {
			t.Errorf("%q prints as %q, want %q", text, got, want)
		}
	}
}

func TestParseReadsWhatStringWrites(t *testing.T) {
	steps := []Step{
		{Key: "spec"}, {Key: ""}, {Key: "a.b[0]"}, {Key: `say "hi" | from_yaml`}, {Key: "9lives"}, {Key: "from_yaml"},
		{Kind: Index, Index: 12}, {Kind: Every}, {Kind: AllButFirst}, {Kind: Append}, {Kind: Embedded},
		{Kind: Where, Key: "type", Values: "a|b"}, {Kind: WhereNot, Key: "boot", Values: "true"},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var path Path
		for range random.IntN(6) {
			path = path.Child(steps[random.IntN(len(steps))])
		}
		if got := Parse(path.String()); !slices.Equal(got, path) {
			t.Fatalf("%s was read back as %s", path, got)
		}
		if got, want := WithoutIndexes(path.String()), path.WithoutIndexes().String(); got != want {
			t.Fatalf("%s without indexes is %s, want %s", path, got, want)
		}
	}
}

func TestIsWithinComparesWholeSteps(t *testing.T) {
	for _, c := range []struct {
		field, outer string
		want         bool
	}{
		{".spec.zone", ".spec", true},
		{".spec.zone", ".spec.zone", true},
		{".spec.zones", ".spec.zone", false},
		{".disks[10]", ".disks[1]", false},
		{".disks[1].size", ".disks", true},
		{".data.a | from_yaml | .b", ".data.a", true},
		{".spec", ".spec.zone", false},
		{".spec", ".", false},
		{".", ".", true},
		{"worker placement", "worker placement", true},
		{"worker placement", "worker", false},
	} {
		if got := IsWithin(c.field, c.outer); got != c.want {
			t.Errorf("IsWithin(%q, %q) = %t", c.field, c.outer, got)
		}
	}
}
