package lint

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Ignore sets some of a rule's findings aside. An empty Subject or Field matches any.
type Ignore struct {
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
	// Field also matches every field below it.
	Field  string `json:"field,omitempty"`
	Reason string `json:"reason"`
	// Position is where the entry was written.
	manifest.Position
}

// An IgnoredFinding is a finding that was set aside, and why.
type IgnoredFinding struct {
	Finding
	Reason string `json:"reason"`
}

func (i Ignore) matches(f Finding) bool {
	return i.Rule == f.Rule && (i.Subject == "" || i.Subject == f.Subject) && (i.Field == "" || isWithin(f.Field, i.Field))
}

// isWithin reports whether a yq path is another, or lies below it.
func isWithin(field, outer string) bool {
	rest, found := strings.CutPrefix(field, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[' || strings.HasPrefix(rest, " |"))
}
