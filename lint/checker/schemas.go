package checker

import (
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// ReadSchemas adds the CRDs in some files or trees to the built-in schemas, in place of any for the same kind.
func ReadSchemas(paths []string) (*schema.Library, error) {
	var all []*manifest.Object
	for _, path := range paths {
		crds, err := readCRDs(path)
		if err != nil {
			return nil, err
		}
		all = append(all, crds...)
	}
	return schema.Builtin().WithCRDs(all)
}

func readCRDs(path string) ([]*manifest.Object, error) {
	var loader input.Loader
	var crds []*manifest.Object
	for _, source := range input.Find([]string{path}, input.FindOptions{}) {
		in := loader.Load(source, "", schema.IsCRD)
		for _, problem := range fatalProblems(in) {
			// A generation in the tree is some test's data.
			if !in.Kind.IsGeneration() && !isTestData(problem.File, path) {
				return nil, &problem
			}
		}
		for _, object := range in.Objects {
			if isCompleteCRD(object) && !isTestData(object.Root.Position().File, path) {
				crds = append(crds, object)
			}
		}
	}
	if len(crds) == 0 {
		return nil, &manifest.Problem{
			Kind:     manifest.ProblemInvalid,
			Position: manifest.Position{File: path},
			Message:  "it holds no CustomResourceDefinition of apiextensions.k8s.io/v1",
		}
	}
	return crds, nil
}

// isTestData reports whether a file is in a testdata directory below the tree's top. Tests keep old and broken CRDs there.
func isTestData(file, top string) bool {
	below := filepath.ToSlash(strings.TrimPrefix(file, filepath.Clean(top)))
	return strings.Contains("/"+below, "/testdata/")
}

// isCompleteCRD leaves out an old version of a CRD, and a patch of one, which a source tree holds too.
func isCompleteCRD(o *manifest.Object) bool {
	return schema.IsCRD(o) && o.Root.Key("apiVersion").Text() == "apiextensions.k8s.io/v1" && o.Root.Get("spec.names").IsSet()
}
