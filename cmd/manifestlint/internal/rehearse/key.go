package rehearse

import (
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// keyOf returns the key by which a finding is recognised in other rounds, and on the other side.
// A failure has no field, so its key has the cause there.
func keyOf(finding lint.Finding, infraID string) lint.Key {
	key := finding.Key().AnyIndex().AnyKind()
	if isFailureRule(key.Rule) {
		key.Field = causeOf(finding)
	} else if infraID != "" {
		key.Field = strings.ReplaceAll(key.Field, infraID, "<infraID>")
	}
	return key
}

// keyAt returns the key of a variation at one of its locations. The subject is the kind of the object there.
func keyAt(key lint.Key, location manifest.Location) lint.Key {
	if location.Object.Kind == "" {
		return key
	}
	key.Subject = location.Object.Kind
	key.Field = location.Field
	return key.AnyIndex()
}

// indexOrZone matches the part of a subject that names one master or one zone.
var indexOrZone = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+[a-z]?\b|-[a-z]$`) })

// familyOf returns a coarser key, which is the same whichever master or zone is affected, since chance may decide that too.
// Unlike [lint.Key.AnySubject], it still tells a master from a worker.
func familyOf(key lint.Key) lint.Key {
	if key.Rule == repeat.FailureRule {
		// A failure's text may hold a request id or the like. A panic keeps its cause, which is a function, and does not vary.
		key.Field = ""
		return key
	}
	key.Subject = withoutIndexOrZone(key.Subject)
	return key
}

func withoutIndexOrZone(name string) string { return indexOrZone().ReplaceAllString(name, "*") }

// wordWithDigit matches what differs between two failures of one cause: a line number, an address, an index or an id.
var wordWithDigit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*\d[\w-]*`) })

// causeOf returns a text that is equal for failures of one cause, in any round and in either build.
func causeOf(finding lint.Finding) string {
	cause := finding.Message
	switch finding.Subject {
	case repeat.SubjectTimeout, repeat.SubjectUnreadable:
		return ""
	case repeat.SubjectPanic:
		// A panic's message may hold a random value, so it counts only if there is no stack trace.
		if frameStart := strings.LastIndex(cause, ", in "); frameStart >= 0 {
			cause, _, _ = strings.Cut(cause[frameStart:], " (")
		}
	}
	return wordWithDigit().ReplaceAllString(cause, "*")
}
