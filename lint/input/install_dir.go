package input

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A File is one file of an install directory, and what becomes of it.
type File struct {
	// Name is its path within the directory, and Path is as shown.
	Name, Path string
	Fate       Fate
	// Lost are its objects that do not reach the cluster. They are not among the set's Objects.
	Lost []*manifest.Object
}

// A Fate is what the installer, and then the bootstrap, make of a file.
type Fate int

// The fates.
const (
	Installed Fate = iota
	// NeverRead is for a file in a subdirectory, or with a name that is passed over.
	NeverRead
	FirstDocumentOnly
	HoldsList
	HoldsTemplate
	HoldsNoObject
	WrongDirectory
	// Overwritten is for a file of manifests/ whose name openshift/ has too.
	Overwritten
	// BesideManifests is for an install-config that has been put back.
	BesideManifests
)

const (
	machinesDir       = "cluster-api/machines"
	installConfigName = "install-config.yaml"
	signingKeyName    = "tls/bound-service-account-signing-key.key"
	// Some releases write this one empty.
	capiNamespaceFile = "cluster-api/000_capi-namespace.yaml"
)

// fateOfDocument judges a file's first document, which is all that gets read of it.
func fateOfDocument(document *manifest.Node) Fate {
	kind := document.Key("kind").Text()
	switch {
	case document.IsList(), strings.HasSuffix(kind, "List") && document.Has("items"):
		return HoldsList
	case kind == "Template" && document.Has("objects"):
		return HoldsTemplate
	case kind == "" || document.Key("apiVersion").Text() == "":
		return HoldsNoObject
	}
	return Installed
}

func (s *Source) nameOf(file sourceFile) string {
	name, _ := filepath.Rel(s.Dir, file.path)
	return name
}

// isInstalled reports whether a file lies where the installer writes, and not in a directory below.
func (s *Source) isInstalled(file sourceFile) bool { return isInstallDir(path.Dir(s.nameOf(file))) }

func isInstallDir(dir string) bool { return slices.Contains(layerNames, dir) || dir == machinesDir }

// isRead follows the installer's patterns, which match a dot file too, and then the bootstrap's cp openshift/*, which does not.
func isRead(name string) bool {
	return isInstallDir(path.Dir(name)) && slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) &&
		!strings.HasPrefix(name, "openshift/.")
}

// fateOf also gives how many of the file's objects, from the first, reach the cluster.
func fateOf(name string, content loadedFile, names map[string]bool) (fate Fate, reaching int) {
	switch {
	case !isRead(name):
		return NeverRead, 0
	case content.problem != nil || len(content.malformed) > 0: // which is said already
		return Installed, len(content.objects)
	case len(content.objects) == 0 && name == capiNamespaceFile:
		return Installed, 0
	case content.first == nil:
		return HoldsNoObject, 0
	case *content.first != Installed:
		return *content.first, 0
	case path.Dir(name) == "manifests" && names["openshift/"+path.Base(name)] && isRead("openshift/"+path.Base(name)):
		return Overwritten, 0
	case isMisplaced(content.objects[0], name):
		return WrongDirectory, 0
	case len(content.objects) > 1:
		return FirstDocumentOnly, 1
	}
	return Installed, 1
}

// isMisplaced tells what the installer's own Cluster API builds from what goes to the cluster,
// which has a Cluster API too, in another namespace.
func isMisplaced(o *manifest.Object, name string) bool {
	if strings.HasPrefix(name, "cluster-api/") {
		return strings.HasSuffix(o.Group, ".openshift.io")
	}
	isBuilt := strings.HasSuffix(o.Kind, "Machine") || strings.HasSuffix(o.Kind, "Cluster")
	return strings.HasSuffix(o.Group, "cluster.x-k8s.io") && isBuilt && o.Namespace != "openshift-cluster-api"
}

// addAsInstalled adds only what will reach the cluster to the set's Objects.
func (j *loadJob) addAsInstalled(set *Input, loaded []loadedFile) {
	names := map[string]bool{}
	for _, file := range j.source.files {
		names[j.source.nameOf(file)] = true
	}
	for i, content := range loaded {
		name := j.source.nameOf(j.source.files[i])
		fate, reaching := fateOf(name, content, names)
		set.Objects = append(set.Objects, content.objects[:reaching]...)
		set.Files = append(set.Files, File{name, j.show(j.source.files[i].path), fate, content.objects[reaching:]})
		if fate != NeverRead {
			set.Problems = append(set.Problems, content.problems()...)
		}
	}
	for _, other := range j.source.others {
		set.Files = append(set.Files, File{Name: j.source.nameOf(other), Path: j.show(other.path), Fate: NeverRead})
	}
	// The key is never read.
	if key, mode, err := j.source.dir.child(path.Dir(signingKeyName)).child(path.Base(signingKeyName)).follow(); err == nil && mode.IsRegular() {
		set.Files = append(set.Files, File{Name: signingKeyName, Path: j.show(key.path)})
	}
	if config, mode, err := j.source.dir.child(installConfigName).follow(); err == nil && mode.IsRegular() {
		// It is loose input too, and anything else that is wrong with it is reported there.
		content := j.loadFile(sourceFile{place: config}, j.keepAll)
		set.Files = append(set.Files, File{installConfigName, j.show(config.path), BesideManifests, content.objects})
	}
}

// isInstallersDirectory is false of a directory that only has the same shape, whose files someone may apply in another way.
func isInstallersDirectory(source *Source, loaded []loadedFile) bool {
	return slices.ContainsFunc(source.files, func(file sourceFile) bool { return hasInstallersName(file.path) }) ||
		slices.ContainsFunc(loaded, func(content loadedFile) bool { return slices.ContainsFunc(content.objects, isInstallersOwn) })
}
