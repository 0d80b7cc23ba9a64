// Package ignition reads Ignition configs, and finds what is broken in them.
//
// A bootstrap config holds every key and password of its cluster. So the contents of its files and units leave this package
// in only two ways: a manifest is handed to the loader, which redacts it, and [Config.Texts] masks the others for comparing.
package ignition

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/vincent-petithory/dataurl"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// maxContentBytes limits what the compressed files of one config may expand to.
const maxContentBytes = 64 << 20

// A Config is one Ignition config.
type Config struct {
	// Path is the file's path, as reports show it.
	Path string
	// Files and Units are in the config's order. A drop-in follows its unit.
	Files []*File
	Units []*File
	// Unreadable says why the file is not a JSON object. It is nil if it is one.
	Unreadable *manifest.Problem

	data             []byte
	hasByteOrderMark bool
	decoded          types.Config
	// isOfMachineConfigs is set by [OfMachineConfigs], and isPartial if other configs may write to the same machine.
	isOfMachineConfigs, isPartial bool
}

// A File is a file, a unit or a drop-in that a config writes.
type File struct {
	// Path is where it is written on the machine.
	Path string
	// Name is what reports call it: its path, or the name of a unit.
	Name string
	// Entry is its item in a MachineConfig. It is nil in a config that was read from a file.
	Entry *manifest.Node

	content []byte
	// mode is 0 if the config leaves it to the default.
	mode int
	// isWhole is false if the content is fetched from elsewhere, cannot be decoded, or is only appended.
	isWhole bool
	// decodeError is set if the content is inline, and is damaged.
	decodeError error
	// state says how systemd treats a unit: "enabled", "masked" or "".
	state string
}

// unitDir is where Ignition writes units.
const unitDir = "/etc/systemd/system"

// Read reads a config. It keeps whatever can be decoded, since [Config.Defects] reports the rest.
func Read(shownPath string, data []byte) *Config {
	text := manifest.ToUTF8(data)
	c := &Config{Path: shownPath, data: text, hasByteOrderMark: hasByteOrderMark(data)}
	if problem := manifest.CheckJSONObject(text); problem != nil {
		problem.File = shownPath
		c.Unreadable = problem
		return c
	}
	// The decoder goes on after a value of the wrong type. That also makes it read the files of a config of spec 2.
	_ = json.Unmarshal(text, &c.decoded)
	bytesLeft := maxContentBytes
	for _, source := range c.decoded.Storage.Files {
		file := readFile(source, bytesLeft)
		bytesLeft -= len(file.content)
		if errors.Is(file.decodeError, errTooLarge) {
			bytesLeft = 0
		}
		c.Files = append(c.Files, file)
	}
	for _, unit := range c.decoded.Systemd.Units {
		c.addUnit(unit)
	}
	return c
}

func hasByteOrderMark(data []byte) bool {
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return true
		}
	}
	return false
}

// Name returns the base name of the config's file, such as bootstrap.ign.
func (c *Config) Name() string { return path.Base(c.Path) }

// PathOf returns the path by which reports name one of the config's files. It reads like that of a file in an archive.
func (c *Config) PathOf(file *File) string { return c.Path + path.Join("/", file.Path) }

// file returns the file at a path, or nil.
func (c *Config) file(filePath string) *File {
	for _, file := range c.Files {
		if file.Path == filePath {
			return file
		}
	}
	return nil
}

// readFile decodes a file's content, which may expand to a number of bytes.
func readFile(source types.File, maxBytes int) *File {
	file := &File{Path: source.Path, Name: source.Path, mode: valueOf(source.Mode)}
	file.isWhole = source.Contents.Source != nil || len(source.Append) == 0
	for _, part := range append([]types.Resource{source.Contents}, source.Append...) {
		content, err := contentOf(part, maxBytes-len(file.content))
		file.content = append(file.content, content...)
		if err != nil {
			file.isWhole = false
		}
		if err != nil && !errors.Is(err, errRemote) {
			file.decodeError = err
		}
	}
	return file
}

// The reasons why a file has no content here. They never quote it.
var (
	errRemote     = errors.New("its content is fetched from a URL")
	errBadDataURL = errors.New("its data: URL cannot be decoded")
	errBadGzip    = errors.New("it is marked as compressed, but is not valid gzip")
	errTooLarge   = errors.New("it expands to more than 64 MiB")
)

func contentOf(resource types.Resource, maxBytes int) ([]byte, error) {
	source := valueOf(resource.Source)
	if source == "" {
		return nil, nil
	}
	if !strings.HasPrefix(source, "data:") {
		return nil, errRemote
	}
	url, err := dataurl.DecodeString(source)
	if err != nil {
		return nil, errBadDataURL
	}
	if valueOf(resource.Compression) != "gzip" {
		return url.Data, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(url.Data))
	if err != nil {
		return nil, errBadGzip
	}
	content, err := io.ReadAll(io.LimitReader(reader, int64(maxBytes)+1))
	if len(content) > maxBytes {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, errBadGzip
	}
	return content, nil
}

func (c *Config) addUnit(source types.Unit) {
	unit := &File{Path: unitDir + "/" + source.Name, Name: source.Name, content: []byte(valueOf(source.Contents)), isWhole: true}
	if valueOf(source.Enabled) {
		unit.state = "enabled"
	}
	if valueOf(source.Mask) {
		unit.state = "masked"
	}
	c.Units = append(c.Units, unit)
	for _, dropIn := range source.Dropins {
		name := source.Name + ".d/" + dropIn.Name
		c.Units = append(c.Units, &File{Path: unitDir + "/" + name, Name: name, content: []byte(valueOf(dropIn.Contents)), isWhole: true})
	}
}

// valueOf returns what a pointer points at, or else the zero value.
func valueOf[T any](pointer *T) T {
	var value T
	if pointer != nil {
		value = *pointer
	}
	return value
}

// manifestDirs maps each directory in which a config keeps manifests to the install directory's own, from which they came.
var manifestDirs = map[string]string{
	"/opt/openshift/manifests/": "manifests/",
	"/opt/openshift/openshift/": "openshift/",
	"/etc/assisted/manifests/":  "cluster-manifests/",
}

// ManifestName returns the path that a manifest had in the install directory, and "" for any other file.
func (f *File) ManifestName() string {
	for dir, original := range manifestDirs {
		if name, isInside := strings.CutPrefix(f.Path, dir); isInside {
			return original + name
		}
	}
	return ""
}

// Manifest returns the text of a manifest, which is not redacted.
func (f *File) Manifest() ([]byte, error) {
	switch {
	case f.ManifestName() == "":
		return nil, errors.New("it is not a manifest")
	case f.decodeError != nil:
		return nil, f.decodeError
	case !f.isWhole && len(f.content) == 0:
		return nil, errRemote
	default:
		return f.content, nil
	}
}

// HasManifests reports whether the config carries any manifest.
func (c *Config) HasManifests() bool {
	for _, file := range c.Files {
		if file.ManifestName() != "" {
			return true
		}
	}
	return false
}
