package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func items(indent string, count int) string {
	var text strings.Builder
	for i := range count {
		item := fmt.Sprintf("- metadata: {name: s%d}\n  data:\n    a: HUSH\n  # a note\n  text: |\n    - %s\n", i, strings.Repeat("é", 400))
		for line := range strings.Lines(item) {
			text.WriteString(indent + line)
		}
	}
	return text.String()
}

func TestALargeFileReadsTheSameInParts(t *testing.T) {
	const count = 400
	list := "---\napiVersion: v1\nitems:\n" + items("", count) + "kind: SecretList\nmetadata: {}\n"
	stream := strings.Repeat("---\n"+machine+"  pad: "+strings.Repeat("x", 900)+"\n", count)
	for name, c := range map[string]struct {
		text    string
		inParts bool
	}{
		"a List":              {list, true},
		"CRLF and a BOM":      {"\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"), true},
		"indented items":      {"kind: List\nitems:\n" + items("  ", count), true},
		"a stream":            {stream, true},
		"a List in a stream":  {stream + list + stream, true},
		"no List":             {"kind: Basket\nitems:\n" + items("", count), false},
		"an alias":            {"a: &a 1\n" + stream + "  b: *a\n", false},
		"an item in a string": {"kind: List\nitems:\n- a: \"\n" + strings.Repeat("- "+strings.Repeat("x", 900)+"\n", count) + "  \"\n", false},
	} {
		var parted []*Object
		inParts := decodeInParts([]byte(c.text), func(documents []*Node) {
			redactDocuments(documents)
			parted = append(parted, objectsOf(documents, "f.yaml")...)
		})
		if inParts != c.inParts {
			t.Errorf("%s: decoded in parts is %t", name, inParts)
		}
		rootsOf := func(objects []*Object) string {
			var roots []*Node
			for _, object := range objects {
				roots = append(roots, object.Root)
			}
			return dump(roots, nil)
		}
		if inParts && rootsOf(parted) != rootsOf(must(Parse("f.yaml", []byte(c.text)))) {
			t.Errorf("%s: the parts give other objects than the whole", name)
		}
	}
}

func TestOnlyWantedObjectsAndDuplicatesAreKept(t *testing.T) {
	dir := t.TempDir()
	for i := range 60 {
		text := fmt.Sprintf("{kind: Pod, metadata: {name: p%d}}\n---\n{kind: Event, metadata: {name: e, uid: u}}\n", min(i, 58))
		if i == 7 {
			text += "---\n" + machine
		}
		if i == 20 {
			text += "---\n{kind: Pod, metadata: {name: p20}}\n"
		}
		must(0, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%02d.yaml", i)), []byte(text), 0o600))
	}
	set := new(Loader).LoadOnly(Find([]string{dir}, nil)[0], "", func(o *Object) bool { return o.Kind == "Machine" })
	var kept []string
	for _, object := range set.Objects {
		kept = append(kept, object.String()+" "+strings.TrimPrefix(object.Root.Get("metadata.name").Position().Place(), dir))
	}
	want := []string{"Machine m /07.yaml:8:9", "Pod p20 /20.yaml:1:30", "Pod p20 /20.yaml:5:30"} // and not p58, which is in two files
	if diff := cmp.Diff(want, kept); diff != "" || set.Dropped != 119 {
		t.Errorf("%d were dropped\n%s", set.Dropped, diff)
	}
}

func TestNodesAreNotCountedInsideStrings(t *testing.T) {
	dense := strings.Repeat("[1,2],{", 1000)
	for text, want := range map[string]int{
		"a: '" + dense + "'\n":                                1,
		"a: \"\\\"" + dense + "\n  " + dense + "\"\n":         1,
		"a: x" + dense + "\n  " + dense + "\nb: 1":            2,
		"a: |\n  " + dense + "\n\n  - b\nc: 1":                2,
		"- a: >-\n    " + dense + "\n  b: [1, 2, 3]\n":        6,
		"# " + dense + "\na: it's # " + dense + "\nb: [1, 2]": 4,
		`{"a": "` + dense + `", "b": [1,2]}`:                  4,
		"a: &x !!seq [1, 2]\n---\n- - 1\n":                    6,
	} {
		if got := countNodes([]byte(text)); got != want {
			t.Errorf("%.40q: counted %d, want %d", text, got, want)
		}
	}
	dashboard := "kind: ConfigMap\ndata:\n  a: '[" + strings.Repeat("1,", 1<<20) + "1]'\n"
	if _, err := Parse("c.yaml", []byte(dashboard)); err != nil {
		t.Error(err)
	}
}

// FuzzNodeCount looks for a text with far more nodes than were counted, which the limit would let through.
func FuzzNodeCount(f *testing.F) {
	for _, seed := range []string{machine, "a: |\n  b\nc: [1, 2, 3, 4]", "- 'a': [[1], {b: c}]\n- ? d\n  : e"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		documents, _ := decodeText(toUTF8(data), reading{})
		nodes := 0
		for _, document := range documents {
			document.walk(func(*Node) { nodes++ })
		}
		if counted := countNodes(toUTF8(data)); nodes > 3*counted+20 {
			t.Errorf("counted %d of %d nodes", counted, nodes)
		}
	})
}
