package schema

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestNameOf(t *testing.T) {
	root := must(manifest.Parse("a.yaml", []byte("{spec: {disks: [[1]], a.b/c: [1], providerSpec: {value: {tags: [a]}}}}")))[0].Root
	for path, want := range map[string]string{
		".":                               "the object",
		"spec.disks":                      "spec.disks",
		"spec.disks[0][0]":                "spec.disks[0][0]",
		"spec.providerSpec.value.tags[0]": "tags[0]",
		`spec["a.b/c"][0]`:                `spec["a.b/c"][0]`,
	} {
		if got := nameOf(root.Get(path)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
