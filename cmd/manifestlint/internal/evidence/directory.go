package evidence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
)

// ownFiles match all that a run writes. Anything else in the directory is the user's.
var ownFiles = []string{
	"*/failing-*", "*/passing-*", "*/differing-*", "*/base-*",
	"*/" + installConfigName, "*/" + failedLogName, "*/" + scriptName, "*/" + comparedName, "*/" + bugName,
	configName, standaloneName, policyPattern, scriptName,
}

// Write replaces an earlier run's evidence in the artifact directory. It does nothing if this run was given some of that as its input.
func (f *Files) Write(artifactDir string) error {
	dir := filepath.Join(artifactDir, Dir)
	if f.hasInputIn(dir) {
		return nil
	}
	removeErr := removeOwnFiles(dir)
	return errors.Join(removeErr, f.writeTo(dir))
}

func (f *Files) writeTo(dir string) error {
	var errs []error
	for _, path := range f.paths() {
		errs = append(errs, report.WriteFile(filepath.Join(dir, path), []byte(f.texts[path])))
	}
	return errors.Join(errs...)
}

// RenameEarlier moves an earlier run's evidence to a directory named after the id of its command line, so that [Files.Write] spares it.
// If this run was given some of that evidence as its input, it writes none of its own, and nothing is moved.
func (f *Files) RenameEarlier(artifactDir, id string) error {
	if f.hasInputIn(filepath.Join(artifactDir, Dir)) {
		return nil
	}
	// A root follows no link out of the directory.
	root, err := os.OpenRoot(artifactDir)
	if err != nil {
		return err
	}
	earlier, _ := fs.Sub(root.FS(), Dir) // the name is valid
	var errs []error
	for _, path := range ownFilesIn(earlier) {
		from := filepath.Join(Dir, path)
		to := filepath.Join(renamedDir(id), path)
		errs = append(errs, root.MkdirAll(filepath.Dir(to), 0o755))
		errs = append(errs, root.Rename(from, to))
		_ = root.Remove(filepath.Dir(from)) // succeeds only once it is empty
	}
	errs = append(errs, root.Close())
	return errors.Join(errs...)
}

// RemoveRenamed removes what [Files.RenameEarlier] kept under an id, unless this run was given some of it as its input.
func (f *Files) RemoveRenamed(artifactDir, id string) error {
	dir := filepath.Join(artifactDir, renamedDir(id))
	if f.hasInputIn(dir) {
		return nil
	}
	err := removeOwnFiles(dir)
	_ = os.Remove(dir) // succeeds only if it is empty
	return err
}

func renamedDir(id string) string { return Dir + "-" + id }

// hasInputIn reports whether the run was given some of a directory's files as its input.
func (f *Files) hasInputIn(dir string) bool {
	for _, input := range f.rerun.Inputs {
		if report.IsWithin(input, dir) {
			return true
		}
	}
	return false
}

// ownFilesIn lists what an earlier run wrote to a directory. A directory with no script is not ours, so it lists nothing there.
func ownFilesIn(dir fs.FS) []string {
	if _, err := fs.Lstat(dir, scriptName); err != nil {
		return nil
	}
	var paths []string
	for _, pattern := range ownFiles {
		matches, _ := fs.Glob(dir, pattern) // the patterns are valid
		paths = append(paths, matches...)
	}
	return paths
}

// removeOwnFiles removes what an earlier run wrote to a directory, and leaves the user's files.
func removeOwnFiles(dir string) error {
	// A root follows no link out of the directory.
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var errs []error
	for _, path := range ownFilesIn(root.FS()) {
		errs = append(errs, root.RemoveAll(path))
		_ = root.Remove(filepath.Dir(path)) // succeeds only once it is empty
	}
	errs = append(errs, root.Close())
	return errors.Join(errs...)
}
