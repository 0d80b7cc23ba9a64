package manifest

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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
		return file, &Problem{Kind: kindLimit, Message: err.Error()}
	case errors.Is(err, fs.ErrPermission):
		return file, readProblem(err)
	case err != nil:
		return file, &Problem{Kind: kindRead, Message: "cannot read the archive, which may be damaged or cut short: " + err.Error()}
	}
	file.archive = &archive{files: files, root: file.resolved}
	return file, nil
}

// openZip leaves the file open, until the reader is collected.
func openZip(name string) (*zip.Reader, error) {
	opened, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	var total uint64
	for _, file := range opened.File {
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
	return isManifestName(path.Base(name)) || path.Base(name) == logName || strings.HasSuffix(name, signingKeyName)
}

// repackTar makes a zip in memory, since a tar can be read only from its start. Files that will
// not be read keep only their names.
func repackTar(name string) (*zip.Reader, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	var stream io.Reader = buffered
	// The name is no guide: Prow's must-gather.tar is compressed.
	if start, _ := buffered.Peek(len(gzipMagic)); bytes.Equal(start, gzipMagic) {
		stream, err = gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
	}
	r := repacker{directories: map[string]bool{".": true}}
	r.out = zip.NewWriter(&r.packed)
	if err := r.addAll(tar.NewReader(stream)); err != nil {
		return nil, err
	}
	// gzip's checksum comes after the end of the tar.
	if _, err := io.Copy(io.Discard, io.LimitReader(stream, maxFileBytes)); err != nil {
		return nil, err
	}
	if err := r.out.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(r.packed.Bytes()), int64(r.packed.Len()))
}

type repacker struct {
	packed      bytes.Buffer
	out         *zip.Writer
	unpacked    int64
	directories map[string]bool
}

func (r *repacker) addAll(entries *tar.Reader) error {
	for range maxArchiveEntries {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.add(header, entries); err != nil {
			return err
		}
		if r.unpacked > maxArchiveBytes || r.packed.Len() > maxRepackedBytes {
			break
		}
	}
	return errArchiveLimit
}

func (r *repacker) add(header *tar.Header, content io.Reader) error {
	entry := &zip.FileHeader{Name: withinArchive(header.Name)}
	switch header.Typeflag {
	case tar.TypeDir:
		if r.directories[entry.Name] {
			return nil
		}
		r.directories[entry.Name] = true
		entry.Name += "/"
		content = strings.NewReader("")
	case tar.TypeSymlink:
		entry.SetMode(fs.ModeSymlink)
		content = strings.NewReader(header.Linkname)
	case tar.TypeLink: // a hard link names its target from the top
		entry.SetMode(fs.ModeSymlink)
		content = strings.NewReader(strings.Repeat("../", strings.Count(entry.Name, "/")) + withinArchive(header.Linkname))
	case tar.TypeReg, tar.TypeGNUSparse:
		if isWorthReading(entry.Name) {
			entry.Method = zip.Deflate
		} else {
			content = strings.NewReader("")
		}
	default:
		return nil
	}
	writer, err := r.out.CreateHeader(entry)
	if err != nil {
		return err
	}
	// One byte too many is enough for the file to be refused by name.
	copied, err := io.Copy(writer, io.LimitReader(content, maxFileBytes+1))
	r.unpacked += copied
	return err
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
