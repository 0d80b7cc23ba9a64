package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An archive is searched like a directory. It is never unpacked to disk, so no name in it can lead anywhere.
type archive struct {
	files *zip.Reader
	root  string // the resolved path of the archive itself
}

func isArchiveName(name string) bool {
	return slices.ContainsFunc([]string{".tar", ".tar.gz", ".tgz", ".zip"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(name), ending)
	})
}

var errArchiveLimit = fmt.Errorf("the archive is over the limit of %d entries, or of %d MiB of manifests (%d MiB compressed); unpack it",
	maxArchiveEntries, maxArchiveBytes>>20, maxRepackedBytes>>20)

// openArchive gives the place of the archive's top directory.
func openArchive(file place) (place, *manifest.Problem) {
	open := repackTar
	if strings.HasSuffix(strings.ToLower(file.path), ".zip") {
		open = openZip
	}
	files, err := open(file.path)
	switch {
	case errors.Is(err, errArchiveLimit):
		return file, &manifest.Problem{Kind: manifest.ProblemLimit, Message: err.Error()}
	case errors.Is(err, manifest.ErrUnsupportedArchive):
		return file, &manifest.Problem{Kind: manifest.ProblemRead, Message: err.Error()}
	case errors.Is(err, fs.ErrPermission):
		return file, readProblem(err)
	case err != nil:
		return file, &manifest.Problem{Kind: manifest.ProblemRead, Message: "cannot read the archive, which may be damaged or cut short: " + err.Error()}
	}
	files.File = lastOfEachName(files.File)
	file.archive = &archive{files: files, root: file.resolved}
	return file, nil
}

// lastOfEachName drops each entry that a later one replaces, as unpacking does. "tar -r" and "tar -u" write such entries.
func lastOfEachName(entries []*zip.File) []*zip.File {
	last := map[string]*zip.File{}
	for _, entry := range entries {
		last[withinArchive(entry.Name)] = entry
	}
	var kept []*zip.File
	for _, entry := range entries {
		if last[withinArchive(entry.Name)] == entry {
			kept = append(kept, entry)
		}
	}
	return kept
}

// openZip leaves the file open, until the reader is collected.
func openZip(name string) (*zip.Reader, error) {
	opened, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	var total uint64
	for _, file := range opened.File {
		file.Name = strings.ReplaceAll(file.Name, `\`, "/") // as Windows PowerShell writes them
		if isWorthReading(file.Name) {
			total += min(file.UncompressedSize64, maxFileBytes)
		}
	}
	if len(opened.File) > maxArchiveEntries || total > maxArchiveBytes {
		return nil, errors.Join(errArchiveLimit, opened.Close())
	}
	return &opened.Reader, nil
}

func isWorthReading(name string) bool {
	return isManifestName(path.Base(name)) || path.Base(name) == LogName || strings.HasSuffix(name, signingKeyName)
}

// withinArchive drops a leading / or .., as tar does when it unpacks.
func withinArchive(name string) string { return path.Join(".", path.Clean("/"+name)) }

func (a *archive) nameOf(p place) string {
	return withinArchive(strings.TrimPrefix(p.resolved, a.root))
}

func (a *archive) follow(p place) (place, fs.FileMode, error) {
	const mostLinks, longestTarget = 8, 4096
	name := a.nameOf(p)
	for range mostLinks {
		info, err := fs.Stat(a.files, name)
		if err != nil {
			return p, 0, err
		}
		if info.Mode().Type() != fs.ModeSymlink || info.Size() > longestTarget {
			p.resolved = path.Join(a.root, name)
			return p, info.Mode().Type(), nil
		}
		target, err := fs.ReadFile(a.files, name)
		if err != nil {
			return p, 0, err
		}
		name = path.Join(path.Dir(name), string(target))
		if path.IsAbs(string(target)) || !fs.ValidPath(name) {
			return p, 0, errors.New("the link leads out of its archive")
		}
	}
	return p, 0, errors.New("too many levels of links")
}
