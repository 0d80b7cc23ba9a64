package manifest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func dump(documents []*Node, problem *Problem) string {
	var out strings.Builder
	var visit func(*Node)
	visit = func(n *Node) {
		fmt.Fprintln(&out, n.Path(), n.kind, n.text, n.unredacted(), n.Position(), n.KeyPosition())
		if n.extra != nil && n.extra.embedded != nil {
			n.extra.embedded.walk(visit)
		}
	}
	for _, document := range documents {
		document.walk(visit)
	}
	return fmt.Sprint(out.String(), problem)
}

// sameThroughCache parses a file under three infraIDs, of which the later ones use a template.
func sameThroughCache(t *testing.T, data []byte, infraID string) (templates int) {
	t.Helper()
	var cache templateCache
	for _, id := range []string{infraID, "demo-12345", "demo-bcdfg"} {
		own := bytes.ReplaceAll(data, []byte(infraID), []byte(id))
		if got, want := dump(cache.parse("f.yaml", own, id)), dump(parseFile("f.yaml", own)); got != want {
			t.Fatalf("through the cache:\n%s\ndirectly:\n%s", got, want)
		}
	}
	for _, template := range cache.templates {
		if template != nil && template.nodes > 0 {
			templates++
		}
	}
	return templates
}

func TestTheCacheChangesNothing(t *testing.T) {
	for _, source := range Find(must(filepath.Glob("../../fixtures/generations/*-customised")), nil) {
		for _, file := range source.files {
			if sameThroughCache(t, must(os.ReadFile(file.path)), infraIDOf(source)) != 1 {
				t.Errorf("%s was not cached", file.path)
			}
		}
	}
}

func FuzzCache(f *testing.F) {
	for _, seed := range []string{
		"demo-b2c4d: {a: demo-b2c4d, b: [x-demo-b2c4d-y, 1]}", "a: &demo-b2c4d 1\nb: *demo-b2c4d", "a: 'data:,demo-b2c4d'",
		"a: |\n  password: demo-b2c4d\n  b: demo-b2c4d\n", `a: "\ue000 demo-b2c4d"`, "{demo-b2c4d: 1, demo-b2c4d: 2}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { sameThroughCache(t, data, "demo-b2c4d") })
}
