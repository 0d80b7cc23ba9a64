package input

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file adds extra manifests to a generation in memory, as if the user had copied them into its directory.

// An Extra is a file of manifests that are meant for a cluster.
type Extra struct {
	File
	// Objects are all that it has, whether or not they would be installed.
	Objects []*manifest.Object
}

// NamedExtras returns those of the standalone files that the user named, and that hold manifests for a cluster.
func (in *Input) NamedExtras() []Extra {
	var extras []Extra
	for i := range in.loaded {
		file := &in.loaded[i]
		if !file.named || !file.holdsExtraManifests() {
			continue
		}
		extra := Extra{File: File{Name: "openshift/" + file.name(), Path: file.shownPath}, Objects: file.objects}
		// A stream is no file yet, and may well be split before it is installed.
		if !file.isStream && !file.kustomize.inTree {
			extra.Fate = file.fateWhenAdded()
		}
		if extra.Fate == FirstDocumentOnly {
			extra.NotInstalled = file.objects[1:]
		} else if extra.Fate != Installed {
			extra.NotInstalled = file.objects
		}
		extras = append(extras, extra)
	}
	return extras
}

// WasNamed reports whether a standalone object comes from a file that the user named.
func (in *Input) WasNamed(object *manifest.Object) bool {
	for i := range in.loaded {
		if in.loaded[i].named && in.loaded[i].shownPath == object.Root.Position().File {
			return true
		}
	}
	return false
}

// ExtrasFor returns the extra manifests of a [Config], to be added to what was generated from it. What would not be installed
// is left for the check of the config to report.
//
// A file that is not directly in a folder of extra manifests may be meant for after the install. If it has an object that was
// generated too, it is an update to that, and is left out.
func (in *Input) ExtrasFor(generated *Input) []Extra {
	isGenerated := map[manifest.Identity]bool{}
	for _, object := range generated.Objects {
		isGenerated[object.Identity] = true
	}
	isForInstall := map[string]bool{} // by path
	for _, file := range in.Files {
		isForInstall[file.Path] = strings.Count(file.Name, "/") == 1
	}
	var extras []Extra
	for _, object := range in.Objects {
		file := object.Root.Position().File
		if object.IsConfig() || isGenerated[object.Identity] && !isForInstall[file] {
			continue
		}
		if len(extras) == 0 || extras[len(extras)-1].Path != file {
			extras = append(extras, Extra{File: File{Name: "openshift/" + path.Base(file), Path: file}})
		}
		last := &extras[len(extras)-1]
		last.Objects = append(last.Objects, object)
	}
	return extras
}

// With returns a copy of a generation with the extra files in it. Each replaces the generation's own file of the same name.
func (in *Input) With(extras []Extra) *Input {
	joined := *in
	joined.Objects = nil
	joined.Files = nil
	isReplaced := map[string]bool{}
	for _, file := range in.Files {
		hasSameName := func(extra Extra) bool { return path.Base(extra.Name) == path.Base(file.Name) }
		if file.Fate == Installed && slices.ContainsFunc(extras, hasSameName) {
			isReplaced[file.Path] = true
		}
		joined.Files = append(joined.Files, file)
	}
	for _, object := range in.Objects {
		if !isReplaced[object.Root.Position().File] {
			joined.Objects = append(joined.Objects, object)
		}
	}
	for _, extra := range extras {
		joined.Objects = append(joined.Objects, extra.Objects...)
		if len(in.Files) > 0 {
			joined.Files = append(joined.Files, extra.File)
		}
	}
	return &joined
}

// withAllObjects returns a standalone file with the objects that its filter dropped. It reads the file again if there are any.
func (f *loadedFile) withAllObjects() loadedFile {
	if len(f.dropped.kinds) == 0 || f.isStream {
		return *f
	}
	return f.job.loadFile(f.sourceFile, &standaloneFilter{wanted: KeepAll})
}

// holdsExtraManifests reports whether the file has objects, and all of them are to be created in the cluster that is being installed.
func (f *loadedFile) holdsExtraManifests() bool {
	for _, object := range f.objects {
		// These describe a cluster from outside, in a hub or a management cluster, and have rules of their own.
		isForHub := strings.HasSuffix(object.Group, "hive.openshift.io") || strings.HasSuffix(object.Group, ".services.k8s.aws") ||
			strings.HasSuffix(object.Group, "open-cluster-management.io") && len(wrappedNodes(object.Root)) > 0
		// One with no name is a mistake, which validation reports.
		isNameless := object.Kind != "" && object.Group != "" && !object.Root.Has("metadata") && object.Root.Has("spec")
		if isForHub || !isMeantForCluster(object) && !isNameless {
			return false
		}
	}
	return len(f.objects) > 0
}

// fateWhenAdded says what an install makes of a standalone file that is copied into openshift/.
func (f *loadedFile) fateWhenAdded() Fate {
	if *f.first == Installed && len(f.objects) > 1 {
		return FirstDocumentOnly
	}
	return *f.first
}
