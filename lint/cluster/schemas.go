package cluster

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// SchemaNotice gives the sources of the built-in schemas, and their licence.
func SchemaNotice() string { return schema.Notice }

// Schemas describe the APIs. A nil pointer stands for the built-in ones.
type Schemas struct{ library *schema.Library }

// ReadSchemas adds the CRDs in some files or trees to the built-in schemas, in place of any for the same kind.
func ReadSchemas(paths []string) (*Schemas, error) {
	var crds []*manifest.Object
	for _, path := range paths {
		found, err := readCRDs(path)
		if err != nil {
			return nil, err
		}
		crds = append(crds, found...)
	}
	// The later of two wins. openshift/api has a CRD for each feature set, and most clusters run the default one.
	slices.SortStableFunc(crds, func(a, b *manifest.Object) int { return preference(a) - preference(b) })
	library, err := schema.Builtin().With(crds)
	return &Schemas{library}, err
}

func preference(crd *manifest.Object) int {
	sets := crd.Root.Get("metadata.annotations").Key("release.openshift.io/feature-set")
	if sets.IsSet() && !strings.Contains(sets.Text(), "Default") {
		return 0
	}
	return 1
}

func readCRDs(path string) ([]*manifest.Object, error) {
	var loader input.Loader
	var crds []*manifest.Object
	for _, source := range input.Find([]string{path}, nil) {
		set := loader.Load(source, "", schema.IsCRD)
		for _, problem := range set.Problems {
			// A generation in the tree is some test's data.
			if !problem.Ignorable && set.Dir == "" && !isTestData(problem.File, path) {
				return nil, &problem
			}
		}
		for _, object := range set.Objects {
			if isCurrentCRD(object) && !isTestData(object.Root.Position().File, path) {
				crds = append(crds, object)
			}
		}
	}
	if len(crds) == 0 {
		return nil, &manifest.Problem{Kind: "invalid", Position: manifest.Position{File: path}, Message: "it holds no CustomResourceDefinition of apiextensions.k8s.io/v1"}
	}
	return crds, nil
}

// isTestData reports whether a file is in a testdata directory below the tree's top. Tests keep old and broken CRDs there.
func isTestData(file, top string) bool {
	below := filepath.ToSlash(strings.TrimPrefix(file, filepath.Clean(top)))
	return strings.Contains("/"+below, "/testdata/")
}

// isCurrentCRD leaves out a patch of one, which a source tree holds too.
func isCurrentCRD(o *manifest.Object) bool {
	return schema.IsCRD(o) && o.Root.Key("apiVersion").Text() == "apiextensions.k8s.io/v1" && o.Root.Get("spec.names").IsSet()
}

func (s *Schemas) orBuiltin() *schema.Library {
	if s == nil {
		return schema.Builtin()
	}
	return s.library
}

// Judges reports whether a loose object is worth keeping for its schema alone. Kubernetes' own
// kinds are not: a repository may hold thousands, and other tools check them.
func (s *Schemas) Judges(o *manifest.Object) bool {
	return !o.IsLive() && s.orBuiltin().HasCustomGroup(o.Group)
}
