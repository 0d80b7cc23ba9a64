package installer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// privateDirMode hides a directory from other users, because the installer's output holds keys and credentials.
const privateDirMode = 0o700

// PrepareKeep creates the directory for kept runs. It rejects one that is not empty: in the directory of
// an old run, the installer would repeat its infraID and zones, which is no new sample.
func PrepareKeep(dir string) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("--keep %s is not empty; use a new or empty directory", dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, privateDirMode)
	}
	if err != nil {
		return fmt.Errorf("--keep: %w", err)
	}
	return nil
}

// createRunDir creates the directory keep/name, or a temporary one if keep is empty.
// It returns an absolute path, because the installer may run in another working directory.
func createRunDir(keep, name string) (string, error) {
	if keep == "" {
		temp, err := filepath.Abs(os.TempDir())
		if err != nil {
			return "", err
		}
		return os.MkdirTemp(temp, "manifestlint-")
	}
	dir, err := filepath.Abs(filepath.Join(keep, name))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(dir), privateDirMode); err != nil {
		return "", err
	}
	return dir, os.Mkdir(dir, privateDirMode)
}

// readAgentManifests returns what "agent create cluster-manifests" wrote, by path. It leaves out what it cannot read.
func readAgentManifests(dir string) map[string][]byte {
	files := map[string][]byte{}
	for _, pattern := range []string{"cluster-manifests/*", "mirror/*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		for _, name := range names {
			path := filepath.Join(dir, name)
			if data, err := os.ReadFile(path); err == nil {
				files[path] = data
			}
		}
	}
	return files
}

// restoreFiles writes files back. If that fails, the checks of the directory say what is missing.
func restoreFiles(files map[string][]byte) {
	for path, data := range files {
		_ = os.MkdirAll(filepath.Dir(path), privateDirMode)
		_ = os.WriteFile(path, data, 0o600)
	}
}
