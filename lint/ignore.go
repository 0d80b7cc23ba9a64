package lint

import (
	"path"
	"path/filepath"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Ignore sets some of a rule's findings aside. An empty Subject, Field or Series matches any.
type Ignore struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
	// Field also matches every field below it.
	Field string `json:"field,omitempty"`
	// Series is a pattern, as of [path.Match], for a label of repeat or for the name of the directory that holds a series.
	Series string `json:"series,omitempty"`
	Reason string `json:"reason"`
	// Position is where the entry was written.
	manifest.Position
}

// An IgnoredFinding is a finding that was set aside, and why.
type IgnoredFinding struct {
	Finding
	Reason string `json:"reason"`
}

// appliesTo reports whether the entry's pattern matches the name of a series, which is empty for loose input.
func (i Ignore) appliesTo(name string) bool {
	if i.Series == "" {
		return true
	}
	matches, _ := path.Match(i.Series, name) // the config file has checked the pattern
	return matches && name != ""
}

// seriesNameOf returns the name of the directory that holds a generation, however its path was typed.
func seriesNameOf(generation string) string {
	absolute, _ := filepath.Abs(generation) // it fails only without a working directory, and then nothing could be read
	return filepath.Base(filepath.Dir(absolute))
}

func (i Ignore) matches(f Finding) bool {
	return i.Rule == f.Rule && (i.Subject == "" || i.Subject == f.Subject) && (i.Field == "" || fieldpath.IsWithin(f.Field, i.Field))
}
