package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An archive is searched like a directory. It is never unpacked to disk, so no name in it can lead anywhere.
type archive struct {
	files *zip.Reader
	root  string // the resolved path of the archive itself
}

var errArchiveLimit = fmt.Errorf("the archive exceeds the limit of %d entries or %d MiB of manifests (%d MiB compressed); unpack it first",
	maxArchiveEntries, maxArchiveBytes>>20, maxRepackedBytes>>20)

// openArchive opens an archive file, and returns its top directory.
func openArchive(file fileRef) (fileRef, *manifest.Problem) {
	open := repackTar
	if strings.HasSuffix(strings.ToLower(file.path), ".zip") {
		open = openZip
	}
	files, err := open(file.path)
	if err != nil {
		return file, archiveProblem(err)
	}
	files.File = lastOfEachName(files.File)
	file.archive = &archive{files: files, root: file.resolved}
	return file, nil
}

func archiveProblem(err error) *manifest.Problem {
	switch {
	case errors.Is(err, errArchiveLimit):
		return &manifest.Problem{Kind: manifest.ProblemLimit, Message: err.Error()}
	case errors.Is(err, manifest.ErrUnsupportedArchive):
		return &manifest.Problem{Kind: manifest.ProblemRead, Message: err.Error()}
	case errors.Is(err, fs.ErrPermission):
		return readProblem(err)
	default:
		message := "cannot read the archive, which may be corrupt or truncated: " + err.Error()
		return &manifest.Problem{Kind: manifest.ProblemRead, Message: message}
	}
}

// lastOfEachName drops each entry that a later one replaces, as unpacking does. "tar -r" and "tar -u" write such entries.
func lastOfEachName(entries []*zip.File) []*zip.File {
	last := map[string]*zip.File{}
	for _, entry := range entries {
		last[cleanEntryName(entry.Name)] = entry
	}
	var kept []*zip.File
	for _, entry := range entries {
		if last[cleanEntryName(entry.Name)] == entry {
			kept = append(kept, entry)
		}
	}
	return kept
}

// openZip opens a zip file that is within the limits. The file stays open until the reader is garbage collected.
func openZip(name string) (*zip.Reader, error) {
	opened, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	var total uint64
	for _, file := range opened.File {
		file.Name = strings.ReplaceAll(file.Name, `\`, "/") // as Windows PowerShell writes them
		if mayBeRead(file.Name) {
			total += min(file.UncompressedSize64, maxFileBytes)
		}
	}
	if len(opened.File) > maxArchiveEntries || total > maxArchiveBytes {
		return nil, errors.Join(errArchiveLimit, opened.Close())
	}
	return &opened.Reader, nil
}

// mayBeRead reports whether the contents of an archive's entry could be needed.
func mayBeRead(name string) bool {
	base := path.Base(name)
	return isManifestName(base) || isIgnitionName(base) || base == LogName || base == path.Base(mirrorsName) || strings.HasSuffix(name, signingKeyName)
}

// cleanEntryName returns a name without a leading / or .., as tar does when it unpacks.
func cleanEntryName(name string) string { return path.Join(".", path.Clean("/"+name)) }

// entryName returns the name of a file within the archive.
func (a *archive) entryName(file fileRef) string {
	return cleanEntryName(strings.TrimPrefix(file.resolved, a.root))
}

// follow is [fileRef.follow] within the archive. A link may not lead out of it.
func (a *archive) follow(file fileRef) (fileRef, fs.FileMode, error) {
	const (
		maxLinks       = 8
		maxTargetBytes = 4096
	)
	name := a.entryName(file)
	for range maxLinks {
		info, err := fs.Stat(a.files, name)
		if err != nil {
			return file, 0, err
		}
		if info.Mode().Type() != fs.ModeSymlink || info.Size() > maxTargetBytes {
			file.resolved = path.Join(a.root, name)
			return file, info.Mode().Type(), nil
		}
		target, err := fs.ReadFile(a.files, name)
		if err != nil {
			return file, 0, err
		}
		name = path.Join(path.Dir(name), string(target))
		if path.IsAbs(string(target)) || !fs.ValidPath(name) {
			return file, 0, errors.New("the link points outside the archive")
		}
	}
	return file, 0, errors.New("too many levels of links")
}
