// Package schema validates an object against its API, as the API server would.
package schema

import (
	"archive/zip"
	_ "embed"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	json "github.com/goccy/go-json"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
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
	origin     origin
	// mayLagFrom is the first release that may have shipped a newer API than the built-in one. It is zero if any may have.
	mayLagFrom release.Version
	// versions are by name, such as "v1".
	versions map[string]*history
}

// An origin says where a kind's schemas come from.
type origin int

const (
	// generated is for the schemas that scripts/genschemas wrote.
	generated origin = iota
	// outlined is for a hand-written schema, which knows neither the versions nor every key.
	outlined
	// fromUser is for a CRD under --schemas.
	fromUser
)

// isBuiltin reports whether the schemas were generated from the releases.
func (k *kind) isBuiltin() bool { return k.origin == generated }

func (k *kind) isOutline() bool { return k.origin == outlined }

// versionsIn returns the sorted names of the versions that some of the releases and feature sets serve.
func (k *kind) versionsIn(set release.Set) []string {
	var names []string
	for name, h := range k.versions {
		if h.servedIn()&set != 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// latestVersion returns the version whose name sorts last. The kind must have one.
func (k *kind) latestVersion() *history { return k.versions[slices.Max(k.versionsIn(release.All))] }

// Builtin returns the library that scripts/genschemas wrote. A schema is unpacked when it is first needed.
var Builtin = sync.OnceValue(loadBuiltin)

func loadBuiltin() *Library {
	files := must(zip.NewReader(strings.NewReader(builtinZip), int64(len(builtinZip)))).File
	var index []struct {
		Group, Name, MayLagFrom string
		Namespaced              bool
		Versions                map[string][]struct {
			In   release.Set
			File int
		}
	}
	unpack(files[len(files)-1], &index)
	library := &Library{kinds: outlinedKinds()}
	for _, entry := range index {
		k := &kind{namespaced: entry.Namespaced, origin: generated, versions: map[string]*history{}}
		if entry.MayLagFrom != "" {
			k.mayLagFrom = release.MustParse(entry.MayLagFrom)
		}
		for name, variants := range entry.Versions {
			h := &history{}
			for _, variant := range variants {
				h.add(variant.In, func() *structural.Structural { return unpackSchema(files[variant.File]) })
			}
			k.versions[name] = h
		}
		library.kinds[groupKind{group: entry.Group, kind: entry.Name}] = k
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
func unpack[T any](file *zip.File, into *T) {
	reader := must(file.Open())
	defer reader.Close() //nolint:errcheck // it was only read
	data := make([]byte, file.UncompressedSize64)
	must(io.ReadFull(reader, data))
	if err := json.Unmarshal(data, into); err != nil {
		panic(err)
	}
}

func unpackSchema(file *zip.File) *structural.Structural {
	var schema structural.Structural
	unpack(file, &schema)
	return &schema
}

// lookUp returns a kind, or nil.
func (l *Library) lookUp(group, name string) *kind {
	return l.kinds[groupKind{group: group, kind: name}]
}

// HasSchema reports whether the library has a full schema for the object's kind and version.
func (l *Library) HasSchema(object *manifest.Object) bool {
	found := l.lookUp(object.Group, object.Kind)
	return found != nil && !found.isOutline() && found.versions[versionOf(object)] != nil
}

// NewestSchema returns the schema of the object's kind and version in the newest release that has it, or nil. Callers must not change it.
func (l *Library) NewestSchema(object *manifest.Object) *structural.Structural {
	if !l.HasSchema(object) {
		return nil
	}
	return l.lookUp(object.Group, object.Kind).versions[versionOf(object)].newest()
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

// groupsWith returns the sorted groups that have a kind of this name.
func (l *Library) groupsWith(name string) []string {
	var groups []string
	for key := range l.kinds {
		if key.kind == name {
			groups = append(groups, key.group)
		}
	}
	slices.Sort(groups)
	return groups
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

// fragment returns the schemas of a provider spec or of metadata, or nil.
func (l *Library) fragment(group, name string) *history {
	found := l.lookUp(group, name)
	if found == nil {
		return nil
	}
	return found.versions[fragmentVersion]
}
