package rehearse

import (
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// keyOf returns the key by which a finding is recognised in other rounds, and on the other side.
// A failure has no field, so its key has the cause there.
func keyOf(finding lint.Finding, infraID string) lint.Key {
	key := finding.Key().AnyIndex().AnyKind()
	if checker.IsAboutFailure(key.Rule) {
		key.Field = repeat.CauseOf(finding)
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

// familyOf returns a coarser key, which is the same whichever master or zone is affected, since chance may decide that too.
func familyOf(key lint.Key) lint.Key {
	if key.Rule == repeat.FailureRule {
		// A failure's text may hold a request id or the like. A panic keeps its cause, which is a function, and does not vary.
		key.Field = ""
		return key
	}
	key.Subject = lint.WithoutIndexOrZone(key.Subject)
	return key
}
