package input

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// repackTar reads a tar file into a zip in memory, since a tar can be read only from its start.
// Files that will not be read keep only their names.
func repackTar(name string) (*zip.Reader, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stream, err := decompress(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}

	r := repacker{directories: map[string]bool{".": true}}
	r.out = zip.NewWriter(&r.packed)
	// Several tars may have been joined with cat.
	for {
		if err := r.addAll(stream); err != nil {
			return nil, err
		}
		hasMore, err := skipPadding(stream)
		if err != nil {
			return nil, err
		}
		if !hasMore {
			break
		}
	}
	if err := r.out.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(r.packed.Bytes()), int64(r.packed.Len()))
}

// decompress returns the tar in a stream that may be gzipped. The file's name is no guide: Prow's must-gather.tar is compressed.
func decompress(stream *bufio.Reader) (*bufio.Reader, error) {
	start, _ := stream.Peek(tarBlock) // a shorter file fails when it is read
	if err := manifest.RejectArchive(start); err != nil {
		return nil, err
	}
	if !manifest.IsGzip(start) {
		return stream, nil
	}
	unpacked, err := gzip.NewReader(stream)
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(unpacked), nil
}

const tarBlock = 512

// skipPadding reads the zeros after the end of a tar, and reports whether anything follows them.
// Reading to the end also verifies gzip's checksum.
func skipPadding(stream *bufio.Reader) (hasMore bool, err error) {
	for range maxFileBytes {
		next, err := stream.ReadByte()
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if next != 0 {
			return true, stream.UnreadByte()
		}
	}
	return false, errArchiveLimit
}

// An eofReader records whether a read has reached the end of its stream.
type eofReader struct {
	io.Reader
	reachedEnd bool
}

func (e *eofReader) Read(buffer []byte) (int, error) {
	count, err := e.Reader.Read(buffer)
	if count == 0 && errors.Is(err, io.EOF) {
		e.reachedEnd = true
	}
	return count, err
}

// A repacker copies the entries of tars into a zip, and counts them against the limits.
type repacker struct {
	packed      bytes.Buffer
	out         *zip.Writer
	entries     int
	unpacked    int64
	directories map[string]bool
}

// addAll adds the entries of one tar.
func (r *repacker) addAll(stream io.Reader) error {
	source := &eofReader{Reader: stream}
	entries := tar.NewReader(source)
	for {
		header, err := entries.Next()
		// Package tar returns io.EOF both at the end marker and where a tar was cut between two entries.
		if errors.Is(err, io.EOF) && source.reachedEnd {
			return errors.New("the end-of-archive marker is missing")
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.add(header, entries); err != nil {
			return err
		}
		r.entries++
		if r.entries >= maxArchiveEntries || r.unpacked > maxArchiveBytes || r.packed.Len() > maxRepackedBytes {
			return errArchiveLimit
		}
	}
}

// add adds one directory, link or file. It skips other types of entry.
func (r *repacker) add(header *tar.Header, content io.Reader) error {
	entry := &zip.FileHeader{Name: cleanEntryName(header.Name)}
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
		toTop := strings.Repeat("../", strings.Count(entry.Name, "/"))
		content = strings.NewReader(toTop + cleanEntryName(header.Linkname))
	case tar.TypeReg, tar.TypeGNUSparse:
		if mayBeRead(entry.Name) {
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
	// One byte too many is enough for the file to be rejected when it is read.
	copied, err := io.Copy(writer, io.LimitReader(content, maxFileBytes+1))
	r.unpacked += copied
	return err
}
