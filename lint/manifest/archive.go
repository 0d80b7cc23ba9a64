package manifest

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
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

var (
	gzipMagic = []byte("\x1f\x8b")
	zipMagic  = []byte("PK\x03\x04")
)

// looksLikeArchive recognises one that came under another name, or on standard input.
func looksLikeArchive(data []byte) bool {
	const tarMagicOffset = 257
	return bytes.HasPrefix(data, gzipMagic) || bytes.HasPrefix(data, zipMagic) ||
		bytes.IndexByte(data[:min(len(data), tarMagicOffset)], 0) >= 0 && bytes.HasPrefix(data[min(len(data), tarMagicOffset):], []byte("ustar"))
}

// unsupportedFormats are the archive formats that are recognised only to name them in an error.
var unsupportedFormats = []struct {
	name, magic string
	extensions  []string
}{
	{"xz", "\xfd7zXZ\x00", []string{".xz", ".txz"}},
	{"bzip2", "BZh", []string{".bz2", ".tbz", ".tbz2"}},
	{"zstd", "\x28\xb5\x2f\xfd", []string{".zst", ".tzst"}},
	{"lz4", "\x04\x22\x4d\x18", []string{".lz4"}},
	{"7z", "7z\xbc\xaf\x27\x1c", []string{".7z"}},
	{"RAR", "Rar!\x1a\x07", []string{".rar"}},
}

// unsupportedFormatOf returns the name of the format with which the data starts, or "".
func unsupportedFormatOf(data []byte) string {
	for _, format := range unsupportedFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return format.name
		}
	}
	return ""
}

// unsupportedFormatOfName is unsupportedFormatOf for a file's name.
func unsupportedFormatOfName(name string) string {
	for _, format := range unsupportedFormats {
		if slices.Contains(format.extensions, strings.ToLower(path.Ext(name))) {
			return format.name
		}
	}
	return ""
}

var errUnsupportedArchive = errors.New("unpack it, or repack it as .tar, .tar.gz or .zip")

func unsupportedArchive(format string) error {
	return fmt.Errorf("this is an archive in %s format, which is not supported; %w", format, errUnsupportedArchive)
}

var errArchiveLimit = fmt.Errorf("the archive is over the limit of %d entries, or of %d MiB of manifests (%d MiB compressed); unpack it",
	maxArchiveEntries, maxArchiveBytes>>20, maxRepackedBytes>>20)

// openArchive gives the place of the archive's top directory.
func openArchive(file place) (place, *Problem) {
	open := repackTar
	if strings.HasSuffix(strings.ToLower(file.path), ".zip") {
		open = openZip
	}
	files, err := open(file.path)
	switch {
	case errors.Is(err, errArchiveLimit):
		return file, &Problem{Kind: ProblemLimit, Message: err.Error()}
	case errors.Is(err, errUnsupportedArchive):
		return file, &Problem{Kind: ProblemRead, Message: err.Error()}
	case errors.Is(err, fs.ErrPermission):
		return file, readProblem(err)
	case err != nil:
		return file, &Problem{Kind: ProblemRead, Message: "cannot read the archive, which may be damaged or cut short: " + err.Error()}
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
