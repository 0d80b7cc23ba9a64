package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A place is a file or a directory, on disk or in an archive.
type place struct {
	path     string // as shown, or "-"
	resolved string // absolute, with symbolic links resolved
	archive  *archive
}

func placeOnDisk(path string) place {
	resolved := path
	if absolute, err := filepath.Abs(path); err == nil {
		resolved = absolute
	}
	// A pipe such as /dev/fd/63 resolves to nothing, and keeps its name.
	if target, err := filepath.EvalSymlinks(resolved); err == nil {
		resolved = target
	}
	return place{path: path, resolved: resolved}
}

func (p place) name() string { return filepath.Base(p.path) }

func (p place) child(name string) place {
	return place{filepath.Join(p.path, name), filepath.Join(p.resolved, name), p.archive}
}

func (p place) list() ([]fs.DirEntry, error) {
	if p.archive != nil {
		return fs.ReadDir(p.archive.files, p.archive.nameOf(p))
	}
	return os.ReadDir(p.path)
}

// follow gives what a place leads to, through any links, and the type of that.
func (p place) follow() (place, fs.FileMode, error) {
	if p.archive != nil {
		return p.archive.follow(p)
	}
	info, err := os.Stat(p.path)
	if err != nil {
		return p, 0, err
	}
	return placeOnDisk(p.path), info.Mode().Type(), nil
}

func (p place) exists() bool {
	_, _, err := p.follow()
	return err == nil
}

// read gives a file's content. One that may be a pipe has to be waited for.
func (p place) read(mayBePipe bool) ([]byte, *manifest.Problem) {
	var file fs.File
	var err error
	switch {
	case p.archive != nil:
		file, err = p.archive.files.Open(p.archive.nameOf(p))
	case mayBePipe:
		file, err = os.Open(p.path)
	default: // this flag spares package os four system calls for each file
		file, err = os.OpenFile(p.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	}
	if err != nil {
		return nil, readProblem(err)
	}
	defer func() { _ = file.Close() }() // it was only read
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return readLimited(file, size)
}

// ReadFile is [os.ReadFile] within the size limit. Its error is a [*Problem].
func ReadFile(path string) ([]byte, error) {
	data, problem := place{path: path}.read(true)
	if problem != nil {
		problem.File = path
		return nil, problem
	}
	return data, nil
}

// readLimited takes the size as a hint, so that a large file needs only one buffer.
func readLimited(reader io.Reader, size int64) ([]byte, *manifest.Problem) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(size, 0), maxFileBytes)+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(reader, maxFileBytes+1)); err != nil {
		return nil, readProblem(err)
	}
	if buffer.Len() > maxFileBytes {
		return nil, &manifest.Problem{Kind: manifest.ProblemLimit, Message: fmt.Sprintf("the file is over the size limit of %d MiB; split it", maxFileBytes>>20)}
	}
	return buffer.Bytes(), nil
}

func readProblem(err error) *manifest.Problem {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &manifest.Problem{Kind: manifest.ProblemRead, Message: "cannot read: " + err.Error()}
}
