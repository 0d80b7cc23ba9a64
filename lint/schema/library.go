// Package schema holds an object against its API, as the API server would.
package schema

import (
	"archive/zip"
	_ "embed"
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// Notice gives the sources of the built-in schemas, and their licence.
//
//go:embed builtin/NOTICE
var Notice string

//go:embed builtin/schemas.zip
var packed string

// These two groups are the library's own, for what has a schema and is no object.
const (
	providerGroup = "provider"
	metaGroup     = "meta"
)

type groupKind struct{ group, kind string }

// A Library is a set of kinds. It is safe for concurrent use.
type Library struct {
	kinds map[groupKind]*kind
	// sound holds a digest of each object in which the validator found nothing.
	sound sync.Map
}

type kind struct {
	namespaced bool
	// source names the release that a built-in schema describes. It is empty for a user's CRD.
	source string
	// isOutline is set for a hand-written shape, which knows neither the versions nor every key.
	isOutline bool
	versions  map[string]func() *version
}

func (k *kind) versionNames() []string { return slices.Sorted(maps.Keys(k.versions)) }

// Builtin is the library that scripts/genschemas wrote. A schema is unpacked when it is first met.
var Builtin = sync.OnceValue(func() *Library {
	archive := openArchive()
	var index []struct {
		Group, Name, Source string
		Namespaced          bool
		Versions            []string
	}
	unpack(archive, "index.json", &index)
	library := &Library{kinds: outlines()}
	for _, entry := range index {
		versions := map[string]func() *version{}
		for _, name := range entry.Versions {
			versions[name] = sync.OnceValue(func() *version {
				var schema structural.Structural
				unpack(archive, path.Join(entry.Group, entry.Name, name+".json"), &schema)
				return newVersion(&schema)
			})
		}
		library.kinds[groupKind{entry.Group, entry.Name}] = &kind{namespaced: entry.Namespaced, source: entry.Source, versions: versions}
	}
	return library
})

func openArchive() *zip.Reader {
	return must(zip.NewReader(strings.NewReader(packed), int64(len(packed))))
}

// must is for the embedded data, all of which a test loads.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpack decodes one JSON file of the archive.
func unpack[T any](archive fs.FS, name string, into *T) {
	must(into, json.Unmarshal(must(fs.ReadFile(archive, name)), into))
}

// HasCustomGroup reports whether the library describes some kind of a group that is not Kubernetes' own.
func (l *Library) HasCustomGroup(group string) bool {
	if isNativeGroup(group) {
		return false
	}
	for key := range l.kinds {
		if key.group == group {
			return true
		}
	}
	return false
}

// kindsIn lists a group's kinds, in order.
func (l *Library) kindsIn(group string) []string {
	var names []string
	for key := range l.kinds {
		if key.group == group {
			names = append(names, key.kind)
		}
	}
	slices.Sort(names)
	return names
}

// part gives the schema of a provider spec or of metadata, or nil.
func (l *Library) part(group, name string) *structural.Structural {
	if found := l.kinds[groupKind{group, name}]; found != nil {
		return found.versions[onlyVersion]().schema
	}
	return nil
}

const onlyVersion = "v1"

// valueAt gives the schema of a map's key, or nil.
func valueAt(s *structural.Structural, key string) *structural.Structural {
	if property, found := s.Properties[key]; found {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}
