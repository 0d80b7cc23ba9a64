package lint

import (
	"path"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Ignore is an entry of the config file that ignores some of a rule's findings. An empty Subject, Field, Files or Series matches any.
type Ignore struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
	// Field also matches every field below it.
	Field string `json:"field,omitempty"`
	// Files matches the file that a finding is in. Its JSON key is not "file", which belongs to the entry's own position.
	Files input.Pattern `json:"filePattern,omitzero"`
	// Series is a pattern, as of [path.Match], for a label of repeat or for the name of the directory that holds a series.
	Series string `json:"series,omitempty"`
	Reason string `json:"reason"`
	// Position is where the entry was written.
	manifest.Position
}

// An IgnoredFinding is a finding that was ignored, and why.
type IgnoredFinding struct {
	Finding
	Reason string `json:"reason"`
}

// AppliesTo reports whether the entry's pattern matches the name of a series, which is empty for standalone files.
func (i Ignore) AppliesTo(name string) bool {
	if i.Series == "" {
		return true
	}
	matches, _ := path.Match(i.Series, name) // the config file has checked the pattern
	return matches && name != ""
}

// Matches reports whether the entry covers a finding, whatever its series.
func (i Ignore) Matches(f Finding) bool {
	if i.Rule != f.Rule {
		return false
	}
	if i.Subject != "" && i.Subject != f.Subject {
		return false
	}
	if !i.Files.IsZero() && !i.Files.Matches(f.File) {
		return false
	}
	return i.Field == "" || fieldpath.IsWithin(f.Field, i.Field)
}
