package manifest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func dump(documents []*Node, problem *Problem) string {
	var out strings.Builder
	for n := range nodesOf(documents...) {
		fmt.Fprintln(&out, n.Path(), n.kind, n.text, n.aliased, n.Position(), n.End(), n.KeyPosition())
	}
	return fmt.Sprint(out.String(), problem)
}

// sameThroughCache parses a file under several infraIDs, of which the later ones use a template.
func sameThroughCache(t *testing.T, data []byte, infraID string) (templates int) {
	t.Helper()
	var cache Cache
	for _, id := range []string{infraID, "demo-12345", "demo-token"} {
		own := bytes.ReplaceAll(data, []byte(infraID), []byte(id))
		got := dump(cache.decode("f.yaml", own, id))
		want := dump(decodeFile("f.yaml", own, forKubernetes))
		if got != want {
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
	files := 0
	for _, dir := range must(filepath.Glob("../../fixtures/generations/*-customised")) {
		infrastructure := must(os.ReadFile(dir + "/manifests/cluster-infrastructure-02-config.yml"))
		infraID := must(Parse("f.yaml", infrastructure))[0].Root.Get("status.infrastructureName").Text()
		for _, path := range slices.Concat(must(filepath.Glob(dir+"/*/*.y*ml")), must(filepath.Glob(dir+"/*/*/*.yaml"))) {
			files++
			if sameThroughCache(t, must(os.ReadFile(path)), infraID) != 1 {
				t.Errorf("%s was not cached", path)
			}
		}
	}
	if files == 0 {
		t.Error("no fixture was found")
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
