package input

import (
	"fmt"
	"path/filepath"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A kustomizeUse says what kustomize does with a file. Its zero value is for one outside any kustomize tree.
type kustomizeUse struct {
	inTree  bool
	isPatch bool
	// listedBy is the first kustomization that has the file among its resources.
	listedBy string
}

// The fields of a kustomization that name other files.
var (
	resourceFields = []string{"resources[]", "bases[]"}
	patchFields    = []string{"patches[]", "patches[].path", "patchesStrategicMerge[]", "patchesJson6902[].path"}
)

const kustomizeNote = "kustomize patches (%d here) are not applied, so the resources were checked without them; " +
	"to check the patched result, run `kustomize build | manifestlint check -`"

// markKustomized records what kustomize does with each file of the sources.
// If there is any kustomization among those, or nearby, it adds a note about that to the standalone source.
func markKustomized(sources []*Source, standalone *Source, nearby []fileRef) {
	kustomizations := append(findKustomizations(sources), nearby...)
	if len(kustomizations) == 0 {
		return
	}
	roots := map[string]bool{}
	uses := map[string]kustomizeUse{}
	for _, kustomization := range kustomizations {
		roots[filepath.Dir(kustomization.resolved)] = true
		recordUses(kustomization, uses)
	}
	patches := 0
	for _, source := range sources {
		for i, file := range source.files {
			use := uses[file.resolved]
			use.inTree = use.isPatch || use.listedBy != "" || isBelowAny(file.resolved, roots)
			source.files[i].kustomize = use
			if use.isPatch {
				patches++
			}
		}
	}
	standalone.addSkipped(kustomizations[0].path, manifest.ProblemKustomize, fmt.Sprintf(kustomizeNote, patches))
}

func findKustomizations(sources []*Source) []fileRef {
	var found []fileRef
	for _, source := range sources {
		for _, file := range source.files {
			if isKustomizationName(file.name()) && !file.isStream {
				found = append(found, file.fileRef)
			}
		}
	}
	return found
}

// recordUses adds the resources and patches of a kustomization to uses, which is by resolved path.
func recordUses(kustomization fileRef, uses map[string]kustomizeUse) {
	// Whatever is wrong with the file is reported when it is loaded.
	data, _ := kustomization.read(false)
	root, err := manifest.ParseSettings(kustomization.path, data)
	if err != nil {
		return
	}
	dir := filepath.Dir(kustomization.resolved)
	for _, field := range resourceFields {
		for _, name := range root.All(field) {
			resource := filepath.Join(dir, name.Text())
			if uses[resource].listedBy == "" {
				uses[resource] = kustomizeUse{listedBy: kustomization.path}
			}
		}
	}
	for _, field := range patchFields {
		for _, name := range root.All(field) {
			patch := filepath.Join(dir, name.Text())
			// A file that is a resource as well is a whole object.
			if name.IsScalar() && uses[patch].listedBy == "" {
				uses[patch] = kustomizeUse{isPatch: true}
			}
		}
	}
}

// isBelowAny reports whether a path lies somewhere below one of the directories.
func isBelowAny(path string, dirs map[string]bool) bool {
	for {
		parent := filepath.Dir(path)
		if parent == path {
			return false
		}
		if dirs[parent] {
			return true
		}
		path = parent
	}
}
