// Package schema validates an object against its API, as the API server would.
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
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Notice lists the sources of the built-in schemas, and their licence.
//
//go:embed builtin/NOTICE
var Notice string

//go:embed builtin/schemas.zip
var builtinZip string

// The API groups that get special treatment.
const (
	infraGroup         = "infrastructure.cluster.x-k8s.io"
	machineGroup       = "machine.openshift.io"
	machineConfigGroup = "machineconfiguration.openshift.io"
	rbacGroup          = "rbac.authorization.k8s.io"
)

// A fragment has a schema but is not an object. The library files them under two groups of its own, with one version.
const (
	providerGroup   = "provider"
	metaGroup       = "meta"
	fragmentVersion = "v1"
)

func isNativeGroup(group string) bool { return group == "" || strings.HasSuffix(group, ".k8s.io") }

// A Library is a set of kinds. It is safe for concurrent use.
type Library struct {
	kinds map[groupKind]*kind
	// validObjects maps a validObjectKey to a validObject.
	validObjects sync.Map
}

type groupKind struct{ group, kind string }

// A kind is the schemas of one kind of object.
type kind struct {
	namespaced bool
	// source names the release that a built-in schema describes. It is empty for a user's CRD and for an outline.
	source string
	// isOutline is set for a hand-written schema, which knows neither the versions nor every key.
	isOutline bool
	// versions holds, by name, a function that loads the version when it is first needed.
	versions map[string]func() *version
}

// isBuiltin reports whether the schema was generated from a release.
func (k *kind) isBuiltin() bool { return k.source != "" }

func (k *kind) versionNames() []string { return slices.Sorted(maps.Keys(k.versions)) }

// latestVersion returns the version whose name sorts last. The kind must have one.
func (k *kind) latestVersion() *version {
	load := k.versions[slices.Max(k.versionNames())]
	return load()
}

// A version is one schema of a kind, with its CEL rules.
type version struct {
	schema *structural.Structural
	// rules compiles the rules when they are first needed. It returns nil if the schema has none.
	rules func() *cel.Validator
}

func newVersion(schema *structural.Structural) *version {
	compile := func() *cel.Validator { return cel.NewValidator(schema, true, celconfig.PerCallLimit) }
	return &version{schema: schema, rules: sync.OnceValue(compile)}
}

// Builtin returns the library that scripts/genschemas wrote. A schema is unpacked when it is first needed.
var Builtin = sync.OnceValue(loadBuiltin)

func loadBuiltin() *Library {
	archive := must(zip.NewReader(strings.NewReader(builtinZip), int64(len(builtinZip))))
	var index []struct {
		Group, Name, Source string
		Namespaced          bool
		Versions            []string
	}
	unpack(archive, "index.json", &index)
	library := &Library{kinds: outlinedKinds()}
	for _, entry := range index {
		versions := map[string]func() *version{}
		for _, name := range entry.Versions {
			versions[name] = sync.OnceValue(func() *version {
				var schema structural.Structural
				unpack(archive, path.Join(entry.Group, entry.Name, name+".json"), &schema)
				return newVersion(&schema)
			})
		}
		key := groupKind{group: entry.Group, kind: entry.Name}
		library.kinds[key] = &kind{namespaced: entry.Namespaced, source: entry.Source, versions: versions}
	}
	return library
}

// must panics on an error. It is for the embedded data, all of which a test loads.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpack decodes one JSON file of the embedded archive.
func unpack(archive fs.FS, name string, into any) {
	data := must(fs.ReadFile(archive, name))
	if err := json.Unmarshal(data, into); err != nil {
		panic(err)
	}
}

// lookUp returns a kind, or nil.
func (l *Library) lookUp(group, name string) *kind {
	return l.kinds[groupKind{group: group, kind: name}]
}

// HasSchema reports whether the library has a full schema for the object's kind and version.
func (l *Library) HasSchema(object *manifest.Object) bool {
	found := l.lookUp(object.Group, object.Kind)
	return found != nil && !found.isOutline && found.versions[versionOf(object)] != nil
}

func versionOf(object *manifest.Object) string {
	return path.Base(object.Root.Key("apiVersion").Text())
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

// kindsIn returns the sorted names of a group's kinds.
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

// fragment returns the schema of a provider spec or of metadata, or nil.
func (l *Library) fragment(group, name string) *structural.Structural {
	found := l.lookUp(group, name)
	if found == nil {
		return nil
	}
	return found.versions[fragmentVersion]().schema
}
