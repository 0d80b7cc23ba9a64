package input

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A kustomizeUse says what kustomize does with a file. Its zero value is for one outside any kustomize tree.
type kustomizeUse struct {
	inTree  bool
	isPatch bool
	// listedBy is the first kustomization that has the file among its resources.
	listedBy string
}

func isKustomizationName(name string) bool {
	return name == "kustomization.yaml" || name == "kustomization.yml" || name == "Kustomization"
}

var patchPaths = []string{"patches[]", "patches[].path", "patchesStrategicMerge[]", "patchesJson6902[].path"}

// markKustomized reads each kustomization for the files that it names. The last source is the loose one.
func markKustomized(sources []*Source) {
	roots, uses := map[string]bool{}, map[string]kustomizeUse{}
	var first string
	for _, source := range sources {
		for _, file := range source.files {
			if isKustomizationName(file.name()) && !file.isStream {
				first = cmp.Or(first, file.path)
				roots[filepath.Dir(file.resolved)] = true
				noteUses(file, uses)
			}
		}
	}
	if first == "" {
		return
	}
	patches := 0
	for _, source := range sources {
		for i, file := range source.files {
			use := uses[file.resolved]
			use.inTree = use.isPatch || use.listedBy != "" || liesUnder(file.resolved, roots)
			source.files[i].use = use
			if use.isPatch {
				patches++
			}
		}
	}
	sources[len(sources)-1].passOver(first, manifest.ProblemKustomize, fmt.Sprintf(
		"kustomize's resources are judged as they stand, and its patches (%d here) not at all; `kustomize build | manifestlint check -` checks the result", patches))
}

func noteUses(kustomization sourceFile, uses map[string]kustomizeUse) {
	// Whatever is wrong with the file is reported when it is loaded.
	data, _ := kustomization.read(false)
	root, err := manifest.ParseSettings(kustomization.path, data)
	if err != nil {
		return
	}
	resolve := func(name *manifest.Node) string {
		return filepath.Join(filepath.Dir(kustomization.resolved), name.Text())
	}
	for _, name := range slices.Concat(root.All("resources[]"), root.All("bases[]")) {
		uses[resolve(name)] = kustomizeUse{listedBy: cmp.Or(uses[resolve(name)].listedBy, kustomization.path)}
	}
	for _, path := range patchPaths {
		for _, name := range root.All(path) {
			// A file that is a resource as well is a whole object.
			if name.IsScalar() && uses[resolve(name)].listedBy == "" {
				uses[resolve(name)] = kustomizeUse{isPatch: true}
			}
		}
	}
}

func liesUnder(path string, dirs map[string]bool) bool {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if dirs[dir] {
			return true
		}
	}
	return false
}

// batch names the loose files that are probably applied together with this one: all that the user named,
// or those of one kustomization, or of one directory.
func (f sourceFile) batch() string {
	switch {
	case f.use.inTree:
		return cmp.Or(f.use.listedBy, f.path)
	case f.named || f.inLayer:
		return ""
	}
	return filepath.Dir(f.path)
}

// unit names the loose files that are known to be applied together with this one: those of one kustomization,
// or of one install directory. Other files may well be alternatives to each other, even in one directory.
func (f sourceFile) unit() string {
	switch {
	case f.use.inTree:
		return cmp.Or(f.use.listedBy, f.path)
	case f.inLayer:
		return ""
	}
	return f.path
}
