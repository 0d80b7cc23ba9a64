package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sourceOf cuts a node's extent out of its file.
func sourceOf(n *Node, text string) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p Position) int {
		return len(strings.Join(lines[:p.Line-1], "")) + len(string([]rune(lines[p.Line-1])[:p.Column-1]))
	}
	return text[offset(n.Position()):offset(n.End())]
}

func TestAValueKnowsItsExtent(t *testing.T) {
	for _, value := range []string{
		"plain", "två  ord", "folded\n  over lines", `"a \" # b"`, "'it''s'", "''", "\"two\n  lines\"", "&x !!str 12", "!Ref Zone",
		"|\n  one\n\n    # two", ">- # note\n  one\n  two", "|-", "[]", "[a, [b, ']'], {c: d}, e: f, # ]\n ]", "{a, b: , c: {}}", "&x [1]",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll("é: 1\nkey: "+value+"\n# after\nnext: 1\n", "\n", lineEnd)
			node := must(Parse("f.yaml", []byte(text)))[0].Root.Key("key")
			if got := sourceOf(node, text); got != strings.ReplaceAll(value, "\n", lineEnd) {
				t.Errorf("got %q, want %q", got, value)
			}
		}
	}
}

func TestExtentsOfBlocksAliasesAndEmbeddedValues(t *testing.T) {
	const text = "a: &a {b: 'c'}\nlist:\n- x\n- k: *a # note\nmerged:\n  <<: *a\n  own: 1\ninner: |\n  d: [e]\n"
	root := must(Parse("f.yaml", []byte(text)))[0].Root
	inner := must(root.Key("inner").Embedded(root.Key("inner").Text()))
	for _, c := range []struct {
		node    *Node
		source  string
		aliased bool
	}{
		{root.Key("list"), "- x\n- k: *a", false},
		{root.Get("a.b"), "'c'", false},
		{root.Get("list[1].k"), "&a {b: 'c'}", true},
		{root.Get("list[1].k.b"), "'c'", true},
		{root.Get("merged.b"), "'c'", true},
		{root.Get("merged.own"), "1", false},
		{inner.Key("d"), "[e]", false},
	} {
		if got := sourceOf(c.node, text); got != c.source || c.node.IsAliased() != c.aliased {
			t.Errorf("%s: got %q, aliased %t", c.node.Path().String(), got, c.node.IsAliased())
		}
	}
}

// TestEveryScalarCanBeReplacedInPlace writes over each extent of real files, which must change that value and no other.
func TestEveryScalarCanBeReplacedInPlace(t *testing.T) {
	for _, path := range must(filepath.Glob("../../fixtures/generations/azure-customised/*/*[g0].yaml")) {
		text := string(must(os.ReadFile(path)))
		root := must(ParseSettings(path, []byte(text)))
		for n := range nodesOf(root) {
			if !n.IsScalar() {
				continue
			}
			lines := strings.SplitAfter(text, "\n")
			start := len(strings.Join(lines[:n.start.line-1], "")) + int(n.start.column) - 1
			edited := text[:start] + "NEW" + text[start+len(sourceOf(n, text)):]
			old := *n
			n.kind = stringKind
			n.text = "NEW"
			if got := must(ParseSettings(path, []byte(edited))).YAML(); got != root.YAML() {
				t.Errorf("%s: replacing %s gave\n%s", path, n.Path().String(), got)
			}
			*n = old
		}
	}
}

func TestAScalarKeepsItsType(t *testing.T) {
	type scalar struct {
		Type  ScalarType
		Shown string
	}
	for text, want := range map[string]scalar{
		`1`: {Type: NumberType, Shown: "1"}, `"1"`: {Type: StringType, Shown: "1"}, `!!str 1`: {Type: StringType, Shown: "1"},
		`y`: {Type: BoolType, Shown: "true"}, `'y'`: {Type: StringType, Shown: "y"}, `!!int "0x78"`: {Type: NumberType, Shown: "120"},
		`0x78`: {Type: NumberType, Shown: "120"}, `"0x78"`: {Type: StringType, Shown: "0x78"}, `~`: {},
		`"null"`: {Type: StringType, Shown: "null"},
	} {
		root := must(Parse("f.yaml", []byte("a: "+text)))[0].Root
		rewritten := must(Parse("f.yaml", []byte(root.YAML())))[0].Root
		for when, node := range map[string]*Node{"as read": root.Key("a"), "once written out": rewritten.Key("a")} {
			got := scalar{Type: node.ScalarType(), Shown: node.Content().String()}
			if got != want {
				t.Errorf("%s, %s: got %+v, want %+v", text, when, got, want)
			}
		}
	}
}
