package repair

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// Write replaces each file atomically. If one fails, it puts the others back.
func Write(edits []FileEdit) error {
	for i, file := range edits {
		err := replace(file.Path, file.Before, file.After)
		if err == nil {
			continue
		}
		if undoErr := undo(edits[:i]); undoErr != nil {
			return fmt.Errorf("%w; some files could not be restored, so revert their part of the patch by hand: %w", err, undoErr)
		}
		return fmt.Errorf("%w; no file was changed", err)
	}
	return nil
}

func undo(written []FileEdit) error {
	var err error
	for _, file := range written {
		err = errors.Join(err, replace(file.Path, file.After, file.Before))
	}
	return err
}

// replace writes new content to a file that still has the old. It keeps the file's mode, owner and group, and a link that leads to it.
func replace(path string, old, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(target,
		renameio.WithTempDir(filepath.Dir(target)), renameio.WithStaticPermissions(info.Mode().Perm()))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer pending.Cleanup() //nolint:errcheck // only a temporary file can be left
	if err := keepOwner(pending.File, info); err != nil {
		return fmt.Errorf("cannot keep the group of %s: %w", path, err)
	}
	if _, err := pending.Write(content); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	current, err := os.ReadFile(target)
	if err != nil || !bytes.Equal(current, old) {
		return fmt.Errorf("%s has changed since it was read", path)
	}
	return pending.CloseAtomicallyReplace()
}

// keepOwner gives a new file the owner and the group of the one that it replaces.
// Only root may give a file away, but any member of a group may give it that group.
func keepOwner(file *os.File, original fs.FileInfo) error {
	owner, ok := original.Sys().(*syscall.Stat_t)
	if !ok {
		return nil
	}
	if err := file.Chown(int(owner.Uid), int(owner.Gid)); err == nil {
		return nil
	}
	err := file.Chown(-1, int(owner.Gid))
	// The group matters only if it has rights that others lack.
	mode := original.Mode().Perm()
	groupRights := (mode & 0o070) >> 3
	otherRights := mode & 0o007
	if groupRights == otherRights {
		return nil
	}
	return err
}
