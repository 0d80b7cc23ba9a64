package report

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// WriteFile writes a file, and makes its directory. The file appears whole or not at all, and is executable if it is a script.
func WriteFile(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var mode fs.FileMode = 0o644
	if bytes.HasPrefix(content, []byte("#!")) {
		mode = 0o755
	}
	return renameio.WriteFile(path, content, mode, renameio.WithTempDir(dir))
}

// IsWithin reports whether a path is a directory or lies below it, through any links. Neither has to exist yet.
func IsWithin(path, dir string) bool {
	if path == "" || dir == "" {
		return false
	}
	relative, err := filepath.Rel(resolve(dir), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// resolve makes a path absolute, and follows the links in as much of it as exists.
func resolve(path string) string {
	absolute, _ := filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	parent := filepath.Dir(absolute)
	if parent == absolute {
		return absolute
	}
	return filepath.Join(resolve(parent), filepath.Base(absolute))
}
