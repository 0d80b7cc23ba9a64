package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A kind is one entry of index.json, which package schema reads.
type kind struct {
	Group      string
	Name       string
	Namespaced bool `json:",omitempty"`
	// MayLagFrom is that of the kind's source.
	MayLagFrom string `json:",omitempty"`
	// Versions has the schemas that each API version has had, the newest first.
	Versions map[string][]*variant
}

// A variant is one schema, and the releases and feature sets that have it.
type variant struct {
	In release.Set
	// File is the position of the schema in the archive.
	File int

	schema object
}

// A catalogue holds every kind that has been read.
type catalogue struct {
	// kinds are by group and name.
	kinds map[string]*kind
	// machineFields are those of the copy of openshift/api that was read last, which is newer than any that follows.
	machineFields map[string]fieldInfo
}

// addModule adds the kinds that the module in dir defines.
func (c *catalogue) addModule(m module, dir string) error {
	if err := c.addCRDs(m, dir); err != nil {
		return err
	}
	if m.source == openshiftAPI {
		return c.addGoTypes(m, dir)
	}
	return nil
}

// add records that one version of a kind has a schema in some releases and feature sets.
func (c *catalogue) add(entry kind, version string, schema object, in release.Set) {
	key := path.Join(entry.Group, entry.Name)
	if c.kinds[key] == nil {
		entry.Versions = map[string][]*variant{}
		c.kinds[key] = &entry
	}
	versions := c.kinds[key].Versions
	for _, existing := range versions[version] {
		if reflect.DeepEqual(existing.schema, schema) {
			existing.In |= in
			return
		}
	}
	versions[version] = append(versions[version], &variant{In: in, schema: schema})
}

// archive returns the content of schemas.zip. Each variant has its own file, so that it is unpacked only when it is needed.
// The last file is the index.
func (c *catalogue) archive() ([]byte, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	var index []*kind
	files := 0
	for _, key := range slices.Sorted(maps.Keys(c.kinds)) {
		entry := c.kinds[key]
		index = append(index, entry)
		for _, version := range slices.Sorted(maps.Keys(entry.Versions)) {
			for i, v := range entry.Versions[version] {
				name := fmt.Sprintf("%s/%s-%d.json", key, version, i)
				if err := addSchema(archive, name, v.schema); err != nil {
					return nil, fmt.Errorf("%s: %w", name, err)
				}
				v.File = files
				files++
			}
		}
	}
	if err := addJSON(archive, "index.json", index); err != nil {
		return nil, err
	}
	err := archive.Close()
	return buffer.Bytes(), err
}

func addSchema(archive *zip.Writer, name string, schema object) error {
	converted, err := toStructural(schema)
	if err != nil {
		return err
	}
	return addJSON(archive, name, converted)
}

func addJSON[T any](archive *zip.Writer, name string, value T) error {
	file, err := archive.Create(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(file).Encode(value)
}
