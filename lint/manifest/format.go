package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// This file recognises the files that are not YAML or JSON, so that an error can say what they are.

// TerraformMessage is the message for a .tf file.
const TerraformMessage = "Terraform source files are not supported; check the plan instead: " +
	"terraform plan -out plan.bin && terraform show -json plan.bin > plan.json"

const unnamedArchive = "the input is compressed or an archive; unpack it, or pass a file whose name ends in .tar, .tar.gz, .tgz or .zip"

// ErrUnsupportedArchive is wrapped by the error for an archive that cannot be opened.
var ErrUnsupportedArchive = errors.New("unpack it, or repack it as .tar, .tar.gz or .zip")

// An archiveFormat is a format that is recognised only to name it in an error.
type archiveFormat struct {
	name, magic string
	extensions  []string
}

var unsupportedFormats = []archiveFormat{
	{name: "xz", magic: "\xfd7zXZ\x00", extensions: []string{".xz", ".txz"}},
	{name: "bzip2", magic: "BZh", extensions: []string{".bz2", ".tbz", ".tbz2"}},
	{name: "zstd", magic: "\x28\xb5\x2f\xfd", extensions: []string{".zst", ".tzst"}},
	{name: "lz4", magic: "\x04\x22\x4d\x18", extensions: []string{".lz4"}},
	{name: "7z", magic: "7z\xbc\xaf\x27\x1c", extensions: []string{".7z"}},
	{name: "RAR", magic: "Rar!\x1a\x07", extensions: []string{".rar"}},
}

func (f archiveFormat) unsupported() error {
	return fmt.Errorf("this is an archive in %s format, which is not supported; %w", f.name, ErrUnsupportedArchive)
}

// RejectArchive returns an error if the data starts like an archive of a format that is not supported.
func RejectArchive(data []byte) error {
	for _, format := range unsupportedFormats {
		if bytes.HasPrefix(data, []byte(format.magic)) {
			return format.unsupported()
		}
	}
	return nil
}

// RejectArchiveName is [RejectArchive] for a file's name.
func RejectArchiveName(name string) error {
	extension := strings.ToLower(path.Ext(name))
	for _, format := range unsupportedFormats {
		if slices.Contains(format.extensions, extension) {
			return format.unsupported()
		}
	}
	return nil
}

// IsGzip reports whether the data starts like a gzip stream.
func IsGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// whyNotDecodable returns the message for a file that is Terraform source or an archive, and "" for any other.
func whyNotDecodable(file string, data []byte) string {
	if strings.EqualFold(path.Ext(file), ".tf") {
		return TerraformMessage
	}
	if err := RejectArchive(data); err != nil {
		return err.Error()
	}
	if looksLikeArchive(data) {
		return unnamedArchive
	}
	return ""
}

// looksLikeArchive reports whether the data is a supported archive, which came under another name or on standard input.
func looksLikeArchive(data []byte) bool {
	if IsGzip(data) || bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return true
	}
	const tarMagicOffset = 257
	if len(data) < tarMagicOffset {
		return false
	}
	hasPadding := bytes.IndexByte(data[:tarMagicOffset], 0) >= 0
	return hasPadding && bytes.HasPrefix(data[tarMagicOffset:], []byte("ustar"))
}
