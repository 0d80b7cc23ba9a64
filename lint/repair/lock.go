package repair

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/manifestlint/manifestlint/lint/input"
)

// Lock waits until no other fix is running on the directory, and says so if it has to wait.
// It locks the directory itself, so that no file is left behind.
func Lock(dir string, notice io.Writer) (unlock func(), err error) {
	dir, err = installDirOf(dir)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// Other errors mean that the file system has no such locks, as with NFS. Write still notices a file that has changed.
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		fmt.Fprintln(notice, `waiting for another "manifestlint fix" on this directory to finish`)
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot lock %s: %w", dir, err), file.Close())
		}
	}
	return func() { file.Close() }, nil
}

// installDirOf returns the install directory whose files a run on the path would change, since several paths lead to the
// same files: the directory itself, one of its subdirectories, or a directory that holds only that generation.
func installDirOf(path string) (string, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for _, subdirectory := range []string{"/openshift", "/cluster-api", "/cluster-api/machines"} {
		if parent, found := strings.CutSuffix(dir, subdirectory); found && parent != "" {
			return parent, nil
		}
	}
	if first := input.Find([]string{dir}, input.FindOptions{})[0]; first.Dir != "" {
		return first.Dir, nil
	}
	return dir, nil
}
