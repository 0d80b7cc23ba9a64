package manifest

import (
	"strings"
	"testing"
)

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
		documents, _ := decodeText(ToUTF8(data), decodeOptions{})
		nodes := 0
		for range nodesOf(documents...) {
			nodes++
		}
		if counted := countNodes(ToUTF8(data)); nodes > 3*counted+20 {
			t.Errorf("counted %d of %d nodes", counted, nodes)
		}
	})
}

func TestALargeOrdinaryFileIsWithinTheNodeLimit(t *testing.T) {
	for _, item := range []string{"---\n" + machine, "- name: a-short-one\n  value: and-another\n"} {
		ordinary := strings.Repeat(item, 32<<20/len(item))
		if checkNodeCount([]byte(ordinary)) != nil {
			t.Errorf("an ordinary file of 32 MiB is rejected: %q", item)
		}
	}
}
