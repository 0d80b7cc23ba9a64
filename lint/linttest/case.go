package linttest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v4"
)

// A Case is one entry of a file in fixtures/cases. fixtures/README.md describes its keys.
type Case struct {
	Name       string
	From       string
	Copy       map[string]string
	Edit       [][]string
	Remove     string
	Only       string
	Files      map[string]string
	Standalone bool `yaml:"loose"`
	Ignition   bool
	Policy     string
	Usual      bool
	Example    bool

	Want   []string
	Says   []string
	Skips  []string
	Errors []string
}

// ReadCases reads a file of cases.
func ReadCases(path string) []Case {
	var cases []Case
	must(0, yaml.Load(must(os.ReadFile(path)), &cases, yaml.WithKnownFields(true)))
	return cases
}

// Build returns the files of the case. The directory fixtures holds the one that it starts from.
func (c Case) Build(fixtures string) Tree {
	files := Tree{}
	if c.From != "" {
		files = ReadTree(filepath.Join(fixtures, c.From))
	}
	for pattern, to := range c.Copy {
		files[to] = files[files.Matching(pattern)[0]]
	}
	maps.Copy(files, c.Files)
	for _, edit := range c.Edit {
		files.Edit(edit[0], edit[1])
	}
	if c.Remove != "" {
		for _, path := range files.Matching(c.Remove) {
			delete(files, path)
		}
	}
	if c.Only != "" {
		kept := files.Matching(c.Only)
		for path := range files {
			if !slices.Contains(kept, path) {
				delete(files, path)
			}
		}
	}
	if c.Ignition {
		return files.Packed()
	}
	if !c.Standalone {
		return files
	}
	flat := Tree{}
	for path, text := range files {
		flat[filepath.Base(path)] = text
	}
	return flat
}
