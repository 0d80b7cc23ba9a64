package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
)

// A kind is one entry of index.json, which package schema reads.
type kind struct {
	Group      string
	Name       string
	Source     string
	Namespaced bool `json:",omitempty"`
	Versions   []string

	schemas map[string]object // by version
}

// A catalogue holds every kind that has been read, by group and name.
type catalogue map[string]*kind

// addModule adds the kinds that the module in dir defines.
func (c catalogue) addModule(m module, dir string) error {
	if err := c.addCRDs(m, dir); err != nil {
		return err
	}
	if m == openshiftAPI {
		return c.addGoTypes(dir)
	}
	return nil
}

// add adds the schema of one version of a kind. If that version already has a schema, it merges the two.
func (c catalogue) add(entry kind, version string, schema object) {
	key := path.Join(entry.Group, entry.Name)
	if c[key] == nil {
		entry.schemas = map[string]object{}
		c[key] = &entry
	}
	schemas := c[key].schemas
	if existing := schemas[version]; existing != nil {
		schema = union(existing, schema)
	}
	schemas[version] = schema
}

// archive returns the content of schemas.zip. Each version of a kind has its own file, so that it is unpacked only when it is needed.
func (c catalogue) archive() ([]byte, error) {
	files := map[string]any{}
	var index []*kind
	for _, key := range slices.Sorted(maps.Keys(c)) {
		entry := c[key]
		entry.Versions = slices.Sorted(maps.Keys(entry.schemas))
		index = append(index, entry)
		for version, schema := range entry.schemas {
			converted, err := toStructural(schema)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", key, version, err)
			}
			files[path.Join(key, version)+".json"] = converted
		}
	}
	files["index.json"] = index
	return zipJSON(files)
}

// zipJSON returns a zip archive that has each value as a JSON file, in the order of their names.
func zipJSON(files map[string]any) ([]byte, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(file).Encode(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buffer.Bytes(), err
}
