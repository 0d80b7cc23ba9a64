package repair

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Patch returns the edits as a unified diff whose paths start in the directory, as patch -p1 takes them. Credentials are redacted.
func (r *Repair) Patch(dir string) string {
	if len(r.Edits) == 0 {
		return ""
	}
	credentials := r.After.Input.Credentials()
	var patch strings.Builder
	for _, file := range r.Edits {
		name, _ := filepath.Rel(dir, file.Path) // it was found in that directory
		before, _ := manifest.Parse(file.Path, file.Before)
		after, _ := manifest.Parse(file.Path, file.After)
		objects := slices.Concat(before, after)
		redact := manifest.NewRedactor(objects)
		copies := manifest.NewCopyFinder(slices.Concat(credentials, manifest.CredentialsIn(before)), objects)

		text := diff.Diff("a/"+name, asText(file.Before), "b/"+name, asText(file.After))
		for line := range strings.Lines(redact(string(text))) {
			patch.WriteString(hideCopies(line, copies))
		}
	}
	return patch.String()
}

// asText converts a file with a byte order mark to UTF-8, and leaves any other as it is.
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
