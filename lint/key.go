package lint

import (
	"regexp"
	"sync"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// A Key identifies a problem: two findings with equal keys are the same one, even in different generations.
// It leaves out the line, the value and the object's name, which an edit or another infraID changes.
type Key struct {
	Rule     string
	Severity Severity
	Subject  string
	// Group and Kind tell apart the objects that describe one subject.
	Group, Kind string
	Field       string
}

// Key returns the finding's key.
func (f Finding) Key() Key {
	return Key{Rule: f.Rule, Severity: f.Severity, Subject: f.Subject, Group: f.Object.Group, Kind: f.Object.Kind, Field: f.Field}
}

// AnyIndex returns a coarser key, which is the same for every item of a list.
func (k Key) AnyIndex() Key {
	k.Field = fieldpath.WithoutIndexes(k.Field)
	return k
}

// AnySubject returns a coarser key, which is the same for every machine or other subject.
func (k Key) AnySubject() Key {
	k.Subject = ""
	return k
}

// AnyKind returns a coarser key, which is the same for objects of every kind.
func (k Key) AnyKind() Key {
	k.Group = ""
	k.Kind = ""
	return k
}

// AnySeverity returns a coarser key, which is the same for every severity.
func (k Key) AnySeverity() Key {
	k.Severity = 0
	return k
}

// KeysOf returns the set of the findings' keys.
func KeysOf(findings []Finding) map[Key]bool {
	keys := make(map[Key]bool, len(findings))
	for _, f := range findings {
		keys[f.Key()] = true
	}
	return keys
}

// indexOrZone matches the part of a name that stands for one master or one zone.
var indexOrZone = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+[a-z]?\b|-[a-z]$`) })

// WithoutIndexOrZone returns a subject that is the same whichever master or zone is affected, since chance may decide that.
// Unlike [Key.AnySubject], it still tells a master from a worker.
func WithoutIndexOrZone(subject string) string { return indexOrZone().ReplaceAllString(subject, "*") }
