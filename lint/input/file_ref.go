package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A fileRef refers to a file or a directory, on disk or in an archive.
type fileRef struct {
	path     string // as shown, or "-"
	resolved string // absolute, with symbolic links resolved
	archive  *archive
}

func refOnDisk(path string) fileRef {
	resolved := path
	if absolute, err := filepath.Abs(path); err == nil {
		resolved = absolute
	}
	// A pipe such as /dev/fd/63 resolves to nothing, and keeps its name.
	if target, err := filepath.EvalSymlinks(resolved); err == nil {
		resolved = target
	}
	return fileRef{path: path, resolved: resolved}
}

func (r fileRef) name() string { return filepath.Base(r.path) }

// child returns what is at a relative path below a directory.
func (r fileRef) child(name string) fileRef {
	return fileRef{path: filepath.Join(r.path, name), resolved: filepath.Join(r.resolved, name), archive: r.archive}
}

// contains reports whether other is this directory, or lies below it.
func (r fileRef) contains(other fileRef) bool {
	return strings.HasPrefix(other.resolved+"/", strings.TrimSuffix(r.resolved, "/")+"/")
}

func (r fileRef) list() ([]fs.DirEntry, error) {
	if r.archive != nil {
		return fs.ReadDir(r.archive.files, r.archive.entryName(r))
	}
	return os.ReadDir(r.path)
}

// follow resolves any symbolic links, and returns the target and its type.
func (r fileRef) follow() (fileRef, fs.FileMode, error) {
	if r.archive != nil {
		return r.archive.follow(r)
	}
	info, err := os.Stat(r.path)
	if err != nil {
		return r, 0, err
	}
	return refOnDisk(r.path), info.Mode().Type(), nil
}

func (r fileRef) exists() bool {
	_, _, err := r.follow()
	return err == nil
}

// regularFile returns the file at a relative path below a directory, and reports whether there is a regular file there.
func (r fileRef) regularFile(name string) (fileRef, bool) {
	file, mode, err := r.child(name).follow()
	return file, err == nil && mode.IsRegular()
}

// read returns a file's contents. It waits for a writer only if mayBePipe is set.
func (r fileRef) read(mayBePipe bool) ([]byte, *manifest.Problem) {
	file, err := r.open(mayBePipe)
	if err != nil {
		return nil, readProblem(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return readLimited(file, size)
}

func (r fileRef) open(mayBePipe bool) (fs.File, error) {
	switch {
	case r.archive != nil:
		return r.archive.files.Open(r.archive.entryName(r))
	case mayBePipe:
		return os.Open(r.path)
	default: // O_NONBLOCK also saves package os four system calls for each file
		return os.OpenFile(r.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
}

// ReadFile is [os.ReadFile] within the size limit. Its error is a [*manifest.Problem].
func ReadFile(path string) ([]byte, error) {
	data, problem := fileRef{path: path}.read(true)
	if problem != nil {
		problem.File = path
		return nil, problem
	}
	return data, nil
}

// readLimited reads a stream to its end, or to the size limit. The size is a hint, so that a large file needs only one buffer.
func readLimited(reader io.Reader, size int64) ([]byte, *manifest.Problem) {
	size = min(max(size, 0), maxFileBytes)
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(reader, maxFileBytes+1)); err != nil {
		return nil, readProblem(err)
	}
	if buffer.Len() > maxFileBytes {
		message := fmt.Sprintf("the file exceeds the size limit of %d MiB; split it into smaller files", maxFileBytes>>20)
		return nil, &manifest.Problem{Kind: manifest.ProblemLimit, Message: message}
	}
	return buffer.Bytes(), nil
}

// readProblem turns an error of the file system into a problem. It leaves out the path, which the caller adds as it is shown.
func readProblem(err error) *manifest.Problem {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &manifest.Problem{Kind: manifest.ProblemRead, Message: "cannot read: " + err.Error()}
}
