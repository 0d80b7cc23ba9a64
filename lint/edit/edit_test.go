package edit

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rootOf(text string) *manifest.Node { return must(manifest.Parse("a.yaml", []byte(text)))[0].Root }

// set returns the text with one field changed. The value is YAML, and null removes the field.
func set(text, path, value string) (string, error) {
	_, data, err := Apply("a.yaml", []byte(text), []Change{Set(rootOf(text).Get(path), Copy(rootOf("v: "+value).Key("v")))})
	return string(data), err
}

func TestOnlyWhatMustChangeChanges(t *testing.T) {
	for _, c := range []struct{ before, path, value, after string }{
		{"a:   1  # one\nb: 2", "a", "5", "a:   5  # one\nb: 2"},
		{"é: {é: x, b: 'y'}\n", "é.b", "it's", "é: {é: x, b: 'it''s'}\n"},
		{"a: \"x\"\n", "a", "z", "a: \"z\"\n"},
		{"a: x\n", "a", `"on"`, "a: \"on\"\n"},
		{"a: x\n", "a", `"2026-01-02"`, "a: \"2026-01-02\"\n"},
		{"a: 0x10\n", "a", "16", "a: 0x10\n"},
		{"a: |\n  x\n  y\nb: 1\n", "a", "z", "a: z\nb: 1\n"},
		{"a:\nb: 1\n", "a", "z", "a: z\nb: 1\n"},
		{"a: 1 # one\r\nc: 3\r\n", "b.x[0]", "2", "a: 1 # one\r\nb:\r\n  x:\r\n  - 2\r\nc: 3\r\n"},
		{"a: {} # none\nb: 1\n", "a.x", "z", "a: # none\n  x: z\nb: 1\n"},
		{"a: null\n", "a[0]", "{k: 1, l: 2}", "a:\n- k: 1\n  l: 2\n"},
		{"a:\n    -   k: 1\n", "a[1].k", "2", "a:\n    -   k: 1\n    - k: 2\n"},
		{"a:\n- b\n- c\n", "a", "[a, b, c]", "a:\n- a\n- b\n- c\n"},
		{"a:\n- b\n- c # why\n- d", "a[1]", "null", "a:\n- b\n# why\n- d"},
		{"a:\n- k: '#1' # why\n  l: 2\n", "a[0].k", "null", "a:\n- # why\n  l: 2\n"},
		{"a:\n  # about b\n  b: 1\nc: 2\n", "a.b", "null", "a: {}\n# about b\nc: 2\n"},
		{"a: [b, c]\n", "a", "[c, d]", "a: [c, d]\n"},
		{"a: [long-one, c] # a long note\n", "a", "[b, d]", "a: [b, d] # a long note\n"},
		{"a:\n  b: |\n    x\n  c: 1\n  # a note\n", "a", "{b: z, c: 2}", "a:\n  b: z\n  c: 2\n  # a note\n"},
		{"a: [b, c]\n", "a[1]", "null", "a: [b]\n"},
		{"{\n\t\"a\": 1,\n\t\"c\": 3\n}\n", "b", "[x]", "{\n\t\"a\": 1,\n\t\"b\": [\"x\"],\n\t\"c\": 3\n}\n"},
		{"{\n  \"a\": 1,\n  \"c\": 3\n}\n", "c", "null", "{\n  \"a\": 1\n}\n"},
		{"\ufeffa: 1\n---\nkind: B\na: 1\n", "a", "2", "\ufeffa: 2\n---\nkind: B\na: 1\n"},
		{"# caf\xe9\na: &x {k: 1}\nb: *x\nc: 1\n", "c", "2", "# caf\xe9\na: &x {k: 1}\nb: *x\nc: 2\n"},
	} {
		if got, err := set(c.before, c.path, c.value); got != c.after || err != nil {
			t.Errorf("%q with %s as %s: got %q, %v; want %q", c.before, c.path, c.value, got, err, c.after)
		}
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String
		if got, err := set(must(encode("a: 1\r\n")), "b", "2"); got != must(encode("a: 1\r\nb: 2\r\n")) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestASharedValueIsNotEdited(t *testing.T) {
	const text = "a: &x {k: 1}\nb: *x\nc: {<<: *x}\nd: &y 1\ne: *y\n"
	for _, path := range []string{"a.k", "a.l", "b.k", "c.k", "d", "e"} {
		if _, err := set(text, path, "2"); !errors.Is(err, ErrAliased) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestPruningStopsAtWhatIsStillInUse(t *testing.T) {
	const text = "a:\n  b:\n  - c: 1\n  d: 2\n"
	removal := Change{At: rootOf(text).Get("a.b[0].c"), PruneEmpty: true}
	_, got, err := Apply("a.yaml", []byte(text), []Change{removal})
	if err != nil || string(got) != "a:\n  d: 2\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func nodesBelow(node *manifest.Node) (nodes []*manifest.Node) {
	for _, child := range node.Children() {
		nodes = append(nodes, child)
		nodes = append(nodes, nodesBelow(child)...)
	}
	return nodes
}

// randomChange removes a value, or copies another one over it or into it.
func randomChange(random *rand.Rand, nodes []*manifest.Node) Change {
	at := nodes[random.IntN(len(nodes))]
	from := nodes[random.IntN(len(nodes))]
	switch random.IntN(4) {
	case 0:
		return Set(at, nil)
	case 1:
		at = at.Key("added")
	case 2:
		at = at.Get("[9]")
	}
	return Set(at, Copy(from))
}

func TestAnyChangeToARealFileKeepsItsComments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	paths := must(filepath.Glob("../../fixtures/generations/*-customised/openshift/*master-machines-0.yaml"))
	if len(paths) == 0 {
		t.Fatal("no fixture was found")
	}
	for _, path := range paths {
		text := strings.ReplaceAll(string(must(os.ReadFile(path))), "\n", " # note\r\n")
		var nodes []*manifest.Node
		for _, node := range nodesBelow(rootOf(text).Key("spec")) {
			// The loader takes a list under a credential's key for a password that lacks its quotes.
			if !strings.Contains(node.Path().String(), "Secret") {
				nodes = append(nodes, node)
			}
		}
		for range 25 {
			change := randomChange(random, nodes)
			_, after, err := Apply("a.yaml", []byte(text), []Change{change})
			keepsComments := bytes.Count(after, []byte("# note")) == strings.Count(text, "# note")
			keepsLineEnds := bytes.Count(after, []byte("\n")) == bytes.Count(after, []byte("\r\n"))
			if err != nil || !keepsComments || !keepsLineEnds {
				t.Fatalf("%s, at %s: %v\n%s", path, change.At.Path(), err, after)
			}
		}
	}
}

// FuzzApply checks that Apply either returns an error, or a file that holds what was asked for.
func FuzzApply(f *testing.F) {
	f.Add("a: {b: [1, 'x'], c: &d e}\nf:\n- g: |\n    h\n  i: *d # j\n", uint64(1))
	f.Add("{\"a\": [{\"b\": null}],\r\n \"c\": \"d\"}", uint64(2))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		objects, err := manifest.Parse("a.yaml", []byte(text))
		if err != nil || len(objects) != 1 || len(objects[0].Root.Children()) == 0 {
			return
		}
		changes := []Change{randomChange(rand.New(rand.NewPCG(seed, 0)), nodesBelow(objects[0].Root))}
		_, after, err := Apply("a.yaml", []byte(text), changes)
		if err != nil {
			return
		}
		got, err := manifest.Parse("a.yaml", after)
		want := contentAfter(objects[0].Root, changes)
		for _, object := range got {
			if want.isHeldBy(object.Root) {
				return
			}
		}
		t.Errorf("%s: %v\n%s", changes[0].At.Path(), err, after)
	})
}
