package ignition

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	spec2errors "github.com/coreos/ignition/config/shared/errors"
	spec2 "github.com/coreos/ignition/config/v2_2"
	spec2report "github.com/coreos/ignition/config/validate/report"
	spec3errors "github.com/coreos/ignition/v2/config/shared/errors"
	spec3 "github.com/coreos/ignition/v2/config/v3_5"
	spec3types "github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// This file runs Ignition's own validators.

// A Report is what Ignition's validator says of a config.
type Report struct {
	// IsKnownVersion is false if no validator knows the config's version. Nothing else is then checked.
	IsKnownVersion bool
	Errors         []Error
	// UnusedKeys are those that Ignition does not know, and ignores.
	UnusedKeys []fieldpath.Path
}

// An Error is a reason for which Ignition rejects a config.
type Error struct {
	// Path is empty for an error of spec 2, and for a value of the wrong type.
	Path fieldpath.Path
	// Message is only the fixed start of Ignition's, since what follows may quote a file or a unit.
	Message string
}

// KnownVersions lists the versions of the spec that [Validate] knows, for a message.
func KnownVersions() string { return "2.0.0 to 2.2.0, or 3.0.0 to " + spec3types.MaxVersion.String() }

var laterVersion = regexp.MustCompile(`^3\.[6-9]\.0$`)

// MayBeLaterVersion reports whether Ignition may yet release a version of its spec.
func MayBeLaterVersion(version string) bool { return laterVersion.MatchString(version) }

// Validate validates the JSON of a config that states a version.
func Validate(version string, data []byte) Report {
	if strings.HasPrefix(version, "2.") {
		return validateSpec2(data)
	}
	return validateSpec3(data)
}

func validateSpec2(data []byte) Report {
	_, found, err := spec2.Parse(data)
	report := Report{IsKnownVersion: !errors.Is(err, spec2errors.ErrUnknownVersion)}
	for _, entry := range found.Entries {
		if entry.Kind == spec2report.EntryError {
			report.Errors = append(report.Errors, Error{Message: fixedStart(entry.Message)})
		}
	}
	return report
}

func validateSpec3(data []byte) Report {
	_, found, err := spec3.ParseCompatibleVersion(data)
	report := Report{IsKnownVersion: !errors.Is(err, spec3errors.ErrUnknownVersion) && !errors.Is(err, spec3errors.ErrInvalidVersion)}
	for _, entry := range found.Entries {
		path := pathOf(entry.Context.Path)
		if entry.Kind.IsFatal() {
			report.Errors = append(report.Errors, Error{Path: path, Message: fixedStart(entry.Message)})
		} else if strings.HasPrefix(strings.ToLower(entry.Message), "unused key") {
			report.UnusedKeys = append(report.UnusedKeys, path)
		}
	}
	return report
}

// wrongType matches the message of encoding/json for a value of the wrong type, which names a field and quotes no text.
var wrongType = regexp.MustCompile(`^json: cannot unmarshal (\w+).* into Go struct field \w*\.([\w.]+) of type`)

func fixedStart(message string) string {
	if match := wrongType.FindStringSubmatch(message); match != nil {
		return fmt.Sprintf("%s cannot be a JSON %s", match[2], match[1])
	}
	if end := strings.IndexAny(message, `:"'`); end >= 0 {
		return strings.TrimSpace(message[:end])
	}
	return message
}

// pathOf converts a path of Ignition's, which is a list of keys and indexes.
func pathOf(steps []any) fieldpath.Path {
	var path fieldpath.Path
	for _, step := range steps {
		if index, isIndex := step.(int); isIndex {
			path = append(path, fieldpath.Step{Kind: fieldpath.Index, Index: index})
		} else {
			path = append(path, fieldpath.Step{Key: fmt.Sprint(step)})
		}
	}
	return path
}
