package repair

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Lock waits until no other fix is running on the directory, and says so if it has to wait.
// It locks the directory itself, so that no file is left behind.
func Lock(dir string, notice io.Writer) (unlock func(), err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A run on one layer's folder changes files that a run on the install directory changes too.
	if slices.Contains([]string{"openshift", "cluster-api"}, filepath.Base(dir)) {
		dir = filepath.Dir(dir)
	}
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// Other errors mean that the file system has no such locks, as with NFS. Write still notices a file that has changed.
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		fmt.Fprintln(notice, "waiting for another fix on this directory")
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot lock %s: %w", dir, err), file.Close())
		}
	}
	return func() { file.Close() }, nil
}
