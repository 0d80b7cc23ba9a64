package report

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// failureMarker is a file in the artifact directory. If the reports there show a failure, it holds the id of their command line.
// An id, such as "repeat-3fa9c1d2", is the same for every run of one command line, and is fit for a file name.
const failureMarker = ".manifestlint-failed"

var invocationIDPattern = regexp.MustCompile(`^[a-z]+-[0-9a-f]{8}$`)

// PrepareArtifacts makes the artifact directory and proves that it can be written, so that no round is run in vain.
func PrepareArtifacts(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// WriteArtifacts writes a document to the artifact directory in each format that has a file, and records whether it shows a failure.
// It overwrites earlier reports, so the caller first renames those that [EarlierFailure] finds.
func WriteArtifacts(dir string, d *Document, id string) error {
	var errs []error
	for _, format := range formats {
		if format.FileName == "" || !format.suits(d) {
			continue
		}
		path := filepath.Join(dir, format.FileName)
		if text := format.Render(d, Options{}); len(text) > 0 {
			errs = append(errs, WriteFile(path, text))
		} else {
			errs = append(errs, unlessMissing(os.Remove(path)))
		}
	}
	if d.showsFailure() {
		errs = append(errs, WriteFile(filepath.Join(dir, failureMarker), []byte(id+"\n")))
	}
	return errors.Join(errs...)
}

// EarlierFailure returns the id of the command line whose failing reports are in the artifact directory.
// It is empty if there are none, or if they are from an earlier run of the command line with the id ownID.
func EarlierFailure(dir, ownID string) (string, error) {
	text, err := os.ReadFile(filepath.Join(dir, failureMarker))
	if err != nil {
		return "", unlessMissing(err)
	}
	id := strings.TrimSpace(string(text))
	if id == ownID || !invocationIDPattern.MatchString(id) {
		return "", nil
	}
	return id, nil
}

// RenameArtifacts puts an id into the names of the reports in the artifact directory, so that the next ones do not replace them.
func RenameArtifacts(dir, id string) error {
	var errs []error
	for _, name := range artifactNames() {
		err := os.Rename(filepath.Join(dir, name), filepath.Join(dir, withID(name, id)))
		errs = append(errs, unlessMissing(err))
	}
	return errors.Join(errs...)
}

// RemoveOutdatedArtifacts removes what a new run of a command line makes untrue: the record of a failure, and its own renamed reports.
func RemoveOutdatedArtifacts(dir, id string) error {
	errs := []error{unlessMissing(os.Remove(filepath.Join(dir, failureMarker)))}
	for _, name := range artifactNames() {
		err := os.Remove(filepath.Join(dir, withID(name, id)))
		errs = append(errs, unlessMissing(err))
	}
	return errors.Join(errs...)
}

func artifactNames() []string {
	var names []string
	for _, format := range formats {
		if format.FileName != "" {
			names = append(names, format.FileName)
		}
	}
	return names
}

// withID puts an id before a name's extension.
func withID(name, id string) string {
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, extension) + "-" + id + extension
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
