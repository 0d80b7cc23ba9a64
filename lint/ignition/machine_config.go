package ignition

import (
	"bytes"
	"encoding/base64"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coreos/go-systemd/v22/unit"
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file reads the files and units of MachineConfigs, whose Ignition configs are YAML that has been loaded already.

// OfMachineConfigs returns the files and units that the spec.config of some MachineConfigs write together.
// If isWhole is false, other MachineConfigs may write more, so no script is reported as missing.
func OfMachineConfigs(configs []*manifest.Node, isWhole bool) *Config {
	c := &Config{isOfMachineConfigs: true, isPartial: !isWhole}
	bytesLeft := maxContentBytes
	for _, config := range configs {
		for _, entry := range config.Get("storage.files").Items() {
			file := fileOfEntry(entry, bytesLeft)
			bytesLeft -= len(file.content)
			if errors.Is(file.decodeError, errTooLarge) {
				bytesLeft = 0
			}
			c.Files = append(c.Files, file)
		}
		for _, entry := range config.Get("systemd.units").Items() {
			unitPath := unitDir + "/" + entry.Key("name").Text()
			c.Units = append(c.Units, unitOfEntry(entry, unitPath))
			for _, dropIn := range entry.Key("dropins").Items() {
				c.Units = append(c.Units, unitOfEntry(dropIn, unitPath+".d/"+dropIn.Key("name").Text()))
			}
		}
		if config.Get("storage.links").IsSet() || config.Get("ignition.config").IsSet() {
			c.isPartial = true
		}
	}
	return c
}

func fileOfEntry(entry *manifest.Node, maxBytes int) *File {
	var source types.File
	source.Path = entry.Key("path").Text()
	if text := entry.Get("contents.source"); !text.IsPlaceholder() && !text.IsEmpty() {
		source.Contents.Source = new(text.Content().Reveal())
		source.Contents.Compression = new(entry.Get("contents.compression").Text())
	}
	if mode, isNumber := entry.Key("mode").Int(); isNumber {
		source.Mode = &mode
	}
	file := readFile(source, maxBytes)
	file.Entry = entry
	if entry.Key("append").IsSet() {
		file.isWhole = false
	}
	return file
}

func unitOfEntry(entry *manifest.Node, unitPath string) *File {
	file := &File{Path: unitPath, Name: entry.Key("name").Text(), Entry: entry, isWhole: true}
	file.content = []byte(entry.Key("contents").Content().Reveal())
	if entry.Key("mask").IsTrue() {
		file.state = "masked"
	}
	return file
}

// IsRemote reports whether a MachineConfig's file has a source other than a data: URL.
func (f *File) IsRemote() bool {
	source := f.Entry.Get("contents.source")
	return !source.IsEmpty() && !source.IsPlaceholder() && !strings.HasPrefix(source.Content().Reveal(), "data:")
}

// IsBadGzip reports whether a file is marked as compressed, and cannot be expanded.
func (f *File) IsBadGzip() bool { return errors.Is(f.decodeError, errBadGzip) }

// ContentDefects lists what is probably wrong in one file or unit of a MachineConfig.
func (c *Config) ContentDefects(file *File) []Defect {
	if file.decodeError != nil || len(file.content) == 0 {
		return nil // the validation of the MachineConfig reports the error
	}
	if defect, found := encodingDefect(file); found {
		return []Defect{defect}
	}
	if defect, found := placeholderDefect(file); found {
		return []Defect{defect}
	}
	return slices.DeleteFunc(c.defectsIn(file), func(d Defect) bool { return d.IsDoubtful })
}

// settingsExtensions are those of the files that hold readable text, and never just a token.
var settingsExtensions = []string{".conf", ".json", ".nmconnection", ".rules", ".service", ".sh", ".toml", ".yaml", ".yml"}

// encodingDefect finds contents that would reach the node still encoded.
func encodingDefect(file *File) (Defect, bool) {
	if !slices.Contains(settingsExtensions, path.Ext(file.Path)) {
		return Defect{}, false
	}
	if manifest.IsGzip(file.content) {
		return Defect{Predicate: "is written still compressed; add compression: gzip to its contents"}, true
	}
	const shortest = 8 // a single word, such as the name of a module, can be valid base64 by chance
	decoded, err := base64.StdEncoding.DecodeString(string(file.content))
	isText := utf8.Valid(decoded) && bytes.ContainsAny(decoded, " =\n")
	if err == nil && len(decoded) >= shortest && isText {
		return Defect{Predicate: `is written still in base64; encode it once, and put ";base64" before the comma of its data: URL`}, true
	}
	return Defect{}, false
}

// exampleValue matches a placeholder as OpenShift's documentation writes it, <device_name>, but not a group's name in a pattern.
var exampleValue = regexp.MustCompile(`(?:^|[^?P])<[A-Za-z][A-Za-z0-9]*(?:[_-][A-Za-z0-9]+)+>`)

// placeholderDefect finds a placeholder outside a comment. A script may print one as its usage, and markup has tags that look the same.
func placeholderDefect(file *File) (Defect, bool) {
	if isShellScript(file) || bytes.HasPrefix(file.content, []byte("#!")) || bytes.Contains(file.content, []byte("</")) || !utf8.Valid(file.content) {
		return Defect{}, false
	}
	number := 0
	for line := range strings.Lines(string(file.content)) {
		number++
		setting, _, _ := strings.Cut(line, "#")
		if exampleValue.MatchString(setting) && !strings.HasPrefix(strings.TrimSpace(line), ";") {
			return Defect{Line: number, Predicate: "has a <placeholder> that was not filled in", IsPlaceholder: true}, true
		}
	}
	return Defect{}, false
}

// UnitPath returns the value of a unit's option, such as Where, if that is a plain path. Otherwise it returns "", since a unit may hold a secret.
func (f *File) UnitPath(name string) string {
	options, _ := unit.DeserializeOptions(bytes.NewReader(f.content))
	for _, option := range options {
		if option.Name == name && literalPath.MatchString(option.Value) {
			return path.Clean(option.Value)
		}
	}
	return ""
}

// HasInstallTarget reports whether a unit says what is to start it once it is enabled.
func (f *File) HasInstallTarget() bool {
	options, _ := unit.DeserializeOptions(bytes.NewReader(f.content))
	return hasOption(options, "WantedBy", "RequiredBy", "UpheldBy", "Alias", "Also")
}

// IsMentionedElsewhere reports whether another file or unit has a text in it, such as the name of a unit that it starts.
func (c *Config) IsMentionedElsewhere(text string, except *File) bool {
	for _, file := range slices.Concat(c.Files, c.Units) {
		if file != except && bytes.Contains(file.content, []byte(text)) {
			return true
		}
	}
	return false
}
