package report

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// An Invocation is one run of manifestlint, as far as the artifact directory needs to know it.
type Invocation struct {
	// ID is the same for every run of one command line, and is fit for a file name: "repeat-3fa9c1d2".
	ID       string
	ExitCode int
}

// failedMarker is a file that holds the ID of the command whose reports are in the directory, if they show a failure.
const failedMarker = ".manifestlint-failed"

var (
	reportNames       = []string{junitName, htmlName, jsonName, sarifName, markdownName}
	invocationPattern = regexp.MustCompile(`^[a-z]+-[0-9a-f]{8}$`)
)

// makeRoom gives another command's failing reports names of their own, and removes those that an earlier run of this command left.
func makeRoom(dir string, run Invocation, evidence evidenceFiles) error {
	marker := filepath.Join(dir, failedMarker)
	text, err := os.ReadFile(marker)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	earlier := strings.TrimSpace(string(text))
	if invocationPattern.MatchString(earlier) && earlier != run.ID {
		if err := renameReports(dir, earlier, evidence); err != nil {
			return err
		}
	}

	errs := []error{unlessMissing(os.Remove(marker))}
	for _, name := range reportNames {
		errs = append(errs, unlessMissing(os.Remove(filepath.Join(dir, withID(name, run.ID)))))
	}
	outdated := filepath.Join(dir, withID(evidenceDir, run.ID))
	if !evidence.readsFrom(outdated) {
		errs = append(errs, clearEvidence(outdated))
		_ = os.Remove(outdated) // only if it is empty
	}
	return errors.Join(errs...)
}

func renameReports(dir, id string, evidence evidenceFiles) error {
	var errs []error
	for _, name := range reportNames {
		errs = append(errs, unlessMissing(os.Rename(filepath.Join(dir, name), filepath.Join(dir, withID(name, id)))))
	}
	if evidence.readsFrom(filepath.Join(dir, evidenceDir)) {
		return errors.Join(errs...) // this run writes no evidence, so the earlier run's stays
	}
	// A root follows no link out of the directory.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	files, _ := fs.Sub(root.FS(), evidenceDir) // the name is valid
	for _, path := range evidenceIn(files) {
		from := filepath.Join(evidenceDir, path)
		to := filepath.Join(withID(evidenceDir, id), path)
		errs = append(errs, root.MkdirAll(filepath.Dir(to), 0o755), root.Rename(from, to))
		_ = root.Remove(filepath.Dir(from)) // only once it is empty
	}
	return errors.Join(append(errs, root.Close())...)
}

// withID puts an invocation's ID before a name's extension.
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
