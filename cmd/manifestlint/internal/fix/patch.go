// Package fix shows a repair as a patch, and writes its files.
package fix

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Patch is a unified diff whose paths start in the directory, as patch -p1 takes them. Its credentials are redacted.
func Patch(dir string, repair *lint.Repair) string {
	var patch strings.Builder
	for _, e := range repair.Edits {
		name, _ := filepath.Rel(dir, e.Path) // it was found in that directory
		before, _ := manifest.Parse(e.Path, e.Before)
		after, _ := manifest.Parse(e.Path, e.After)
		text := diff.Diff("a/"+name, asText(e.Before), "b/"+name, asText(e.After))
		objects := slices.Concat(before, after)
		redact := manifest.NewRedactor(objects)
		copies := manifest.NewCopyFinder(repair.Credentials, objects)
		for line := range strings.Lines(redact(string(text))) {
			patch.WriteString(hideCopies(line, copies))
		}
	}
	return patch.String()
}

func asText(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// hideCopies hides the value on one line of a patch, if it is a copy of a credential.
func hideCopies(line string, copies *manifest.CopyFinder) string {
	content := strings.TrimLeft(line, "+- ")
	start := line[:len(line)-len(content)]
	content = strings.TrimRight(content, "\r\n")
	if key, value, found := strings.Cut(content, ": "); found && copies.HideIn(key) == key {
		start += key + ": "
		content = value
	}
	end := line[len(start)+len(content):]
	unquoted := strings.Trim(content, `"'`)
	if shown := copies.HideIn(unquoted); shown != unquoted {
		return start + shown + end
	}
	return line
}
