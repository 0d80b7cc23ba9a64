// Package fix shows a repair as a patch, and writes its files.
package fix

import (
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Patch is a unified diff whose paths start in the directory, as patch -p1 takes them. Its credentials are redacted.
func Patch(dir string, edits []cluster.FileEdit) string {
	var patch strings.Builder
	for _, e := range edits {
		name, _ := filepath.Rel(dir, e.Path) // it was found in that directory
		before, _ := manifest.Parse(e.Path, e.Before)
		after, _ := manifest.Parse(e.Path, e.After)
		text := diff.Diff("a/"+name, asText(e.Before), "b/"+name, asText(e.After))
		redact := manifest.NewRedactor(append(before, after...))
		patch.WriteString(redact(string(text)))
	}
	return patch.String()
}

func asText(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}
