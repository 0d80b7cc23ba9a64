package ignition

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Defect is something broken in a config. It quotes nothing from a file's contents but the name of a script or of a unit's section.
type Defect struct {
	// File is the file or unit that has the defect, or nil for the config itself.
	File *File
	// Field is set for a defect in the config's own JSON.
	Field        string
	Line, Column int
	// Predicate is what is said of the file or the config.
	Predicate string
	// IsDoubtful is set if the machine may still boot as it should.
	IsDoubtful bool
	// IsPlaceholder is set for text that someone was meant to replace.
	IsPlaceholder bool
}

// Defects lists what is broken in the config, and in the files and units that it writes.
func (c *Config) Defects() []Defect {
	if c.Unreadable != nil {
		return []Defect{{Line: c.Unreadable.Line, Column: c.Unreadable.Column, Predicate: c.Unreadable.Message}}
	}
	defects := c.validatorDefects()
	isRejected := map[*File]bool{}
	for _, defect := range defects {
		isRejected[defect.File] = !defect.IsDoubtful || isRejected[defect.File]
	}
	for _, file := range slices.Concat(c.Files, c.Units) {
		if isRejected[file] {
			continue
		}
		for _, defect := range c.defectsIn(file) {
			defect.File = file
			defects = append(defects, defect)
		}
	}
	return defects
}

func (c *Config) validatorDefects() []Defect {
	var defects []Defect
	if c.hasByteOrderMark {
		const predicate = "starts with a byte order mark, so Ignition cannot read this copy; save it as UTF-8 without one"
		defects = append(defects, Defect{Predicate: predicate, IsDoubtful: true})
	}
	version := c.decoded.Ignition.Version
	report := Validate(version, c.data)
	if !report.IsKnownVersion {
		return append(defects, Defect{
			Field:      ".ignition.version",
			Predicate:  fmt.Sprintf("ignition.version is %.20q, but must be %s", version, KnownVersions()),
			IsDoubtful: MayBeLaterVersion(version),
		})
	}
	for _, rejected := range report.Errors {
		defects = append(defects, c.defectAt(rejected.Path, rejected.Message))
	}
	for _, key := range report.UnusedKeys {
		predicate := fmt.Sprintf("Ignition does not know the key %.80s, and ignores it", key.Relative())
		defects = append(defects, Defect{Field: key.String(), Predicate: predicate, IsDoubtful: true})
	}
	return defects
}

// defectAt returns the defect for an error of the validator. It names the file or unit that the path leads into.
func (c *Config) defectAt(at fieldpath.Path, message string) Defect {
	defect := Defect{File: c.entryAt(at), Predicate: "Ignition rejects the config: " + message}
	if len(at) > 0 {
		defect.Field = at.String()
		defect.Predicate = fmt.Sprintf("Ignition rejects %s: %s", at.Relative(), message)
	}
	// Ignition does not say where a unit is broken, and our own check of it does.
	if defect.File != nil && isUnit(defect.File) && at[len(at)-1].Key == "contents" {
		defect.Line = lineOfBadUnitSyntax(defect.File.content)
	}
	return defect
}

// entryAt returns the file, unit or drop-in that a path such as .storage.files[3].mode leads into, or nil.
func (c *Config) entryAt(at fieldpath.Path) *File {
	const listDepth = 2
	if len(at) <= listDepth || at[listDepth].Kind != fieldpath.Index {
		return nil
	}
	index := at[listDepth].Index
	if at[1].Key == "files" && index < len(c.Files) {
		return c.Files[index]
	}
	if at[1].Key != "units" || index >= len(c.decoded.Systemd.Units) {
		return nil
	}
	position := index
	for _, earlier := range c.decoded.Systemd.Units[:index] {
		position += len(earlier.Dropins)
	}
	if len(at) > listDepth+2 && at[listDepth+1].Key == "dropins" {
		position += 1 + at[listDepth+2].Index
	}
	return c.Units[min(position, len(c.Units)-1)]
}

// defectsIn checks the content of one file or unit, by what its name and its first line say that it is.
func (c *Config) defectsIn(file *File) []Defect {
	// The loader reports a manifest that cannot be read.
	if file.ManifestName() != "" {
		return nil
	}
	if file.decodeError != nil {
		return []Defect{{Predicate: "cannot be written: " + file.decodeError.Error(), IsDoubtful: errors.Is(file.decodeError, errTooLarge)}}
	}
	// What a template failed to fill in usually breaks the syntax too, and is the better explanation.
	if defects := templateDefects(file.content); len(defects) > 0 {
		return defects
	}
	if !file.isWhole || len(bytes.TrimSpace(file.content)) == 0 {
		return nil
	}
	extension := path.Ext(file.Path)
	switch {
	case isShellScript(file):
		return c.shellDefects(file)
	case isUnit(file):
		return c.unitDefects(file)
	case extension == ".json":
		return jsonDefects(file)
	case extension == ".yaml" || extension == ".yml":
		return yamlDefects(file)
	default:
		return nil
	}
}

var (
	// unfilledValue matches what text/template prints for a missing key, and fmt for a wrong argument.
	unfilledValue = regexp.MustCompile(`<no value>|%!\w\((?:MISSING|<nil>|BADINDEX)\)`)
	// comparesOutput matches a line of a script that expects such a text from "oc -o go-template" or "podman --format".
	comparesOutput = regexp.MustCompile(`(?:\s[=!]?=\s+|\b(?:grep|sed)\b.*)["'/]<no value>|<no value>["']\s*(?:\)|[=!]?=\s)|^\s*#`)
)

func templateDefects(content []byte) []Defect {
	if !bytes.Contains(content, []byte("<no value>")) && !bytes.Contains(content, []byte("%!")) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(content) {
		number++
		match := unfilledValue.FindIndex(line)
		if match != nil && !comparesOutput.Match(line) {
			predicate := fmt.Sprintf("contains %q, so the template that it was made from used a value that does not exist", line[match[0]:match[1]])
			return []Defect{{Line: number, Column: match[0] + 1, Predicate: predicate}}
		}
	}
	return nil
}

func jsonDefects(file *File) []Defect {
	if json.Valid(file.content) {
		return nil
	}
	problem := manifest.CheckJSONObject(file.content)
	return []Defect{{Line: problem.Line, Column: problem.Column, Predicate: "is not valid JSON"}}
}

func yamlDefects(file *File) []Defect {
	_, err := manifest.Parse(file.Path, file.content)
	if err == nil {
		return nil
	}
	problem := manifest.ProblemOf(err)
	if problem.Kind != manifest.ProblemParse {
		return nil // the file is only too large for us
	}
	defect := Defect{Line: problem.Line, Column: problem.Column, Predicate: "is not valid YAML"}
	// A script may fill in a template before anything reads it, and some parsers accept a repeated key.
	defect.IsDoubtful = problem.IsUnrenderedTemplate() || strings.HasPrefix(problem.Message, "duplicate key")
	if detail, found := strings.CutPrefix(problem.Message, "not valid YAML"); found && !file.isPrivate() {
		defect.Predicate += detail
	}
	return []Defect{defect}
}

// lineOf returns the number of the first line that contains a text, or 0.
func lineOf(content []byte, text string) int {
	offset := bytes.Index(content, []byte(text))
	if offset < 0 {
		return 0
	}
	return 1 + bytes.Count(content[:offset], []byte("\n"))
}
