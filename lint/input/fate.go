package input

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A File is one file of an install directory, and what becomes of it.
type File struct {
	// Name is its path within the directory, and Path is as shown.
	Name, Path string
	Fate       Fate
	// NotInstalled are its objects that do not reach the cluster. They are not among the input's Objects.
	NotInstalled []*manifest.Object
}

// A Fate is what the installer, and then the bootstrap, do with a file.
type Fate int

// The fates.
const (
	// Installed is for a file that reaches the cluster whole.
	Installed Fate = iota
	// NeverRead is for a file in a subdirectory, or with a name that is skipped.
	NeverRead
	// FirstDocumentOnly is for a file with several objects, of which only the first is read.
	FirstDocumentOnly
	// HoldsList is for a file that starts with a List or an array.
	HoldsList
	// HoldsTemplate is for a file that starts with an OpenShift Template.
	HoldsTemplate
	// HoldsNoObject is for a file whose first document is missing, or lacks a kind or an apiVersion.
	HoldsNoObject
	// WrongDirectory is for an object of cluster-api/ that belongs in another directory, or the reverse.
	WrongDirectory
	// Overwritten is for a file of manifests/ whose name openshift/ has too.
	Overwritten
	// BesideManifests is for an install-config that has been put back.
	BesideManifests
	// InTopDirectory is for a manifest that is beside manifests/ and openshift/, and not in either.
	InTopDirectory
	// NotPacked is for a file of manifests/ or openshift/ that is not among the manifests in bootstrap.ign, or in the state file.
	NotPacked
	// NotReadByAgent is for an extra manifest of the agent-based installer that is not a YAML file in openshift/.
	NotReadByAgent
)

// capiNamespaceFile is written empty by some releases.
const capiNamespaceFile = "cluster-api/000_capi-namespace.yaml"

// fateOf returns what becomes of a file, and how many of its objects, from the first, reach the cluster.
// The name is its path within the directory, and allNames holds those of all the directory's files.
func fateOf(file loadedFile, name string, allNames map[string]bool) (fate Fate, installed int) {
	if !isReadByInstall(name) {
		return NeverRead, 0
	}
	// A broken file is already reported as a problem.
	if len(problemsInGeneration(file)) > 0 {
		return Installed, len(file.objects)
	}
	if len(file.objects) == 0 && name == capiNamespaceFile {
		return Installed, 0
	}
	if len(file.documents) == 0 {
		return HoldsNoObject, 0
	}
	if fate := fateOfDocument(file.documents[0]); fate != Installed {
		return fate, 0
	}
	switch {
	case isOverwritten(name, allNames):
		return Overwritten, 0
	case isMisplaced(file.objects[0], name):
		return WrongDirectory, 0
	case len(file.objects) > 1:
		return FirstDocumentOnly, 1
	default:
		return Installed, 1
	}
}

// fateOfDocument classifies a file's first document, which is the only one that an install reads.
func fateOfDocument(document *manifest.Node) Fate {
	kind := document.Key("kind").Text()
	switch {
	case document.IsList(), strings.HasSuffix(kind, "List") && document.Has("items"):
		return HoldsList
	case kind == "Template" && document.Has("objects"):
		return HoldsTemplate
	case kind == "" || document.Key("apiVersion").Text() == "":
		return HoldsNoObject
	default:
		return Installed
	}
}

// isReadByInstall reports whether an install reads the file at a path within the install directory.
func isReadByInstall(name string) bool {
	if !isManifestDir(path.Dir(name)) {
		return false
	}
	// The installer's patterns match a dot file, but the bootstrap's "cp openshift/*" does not.
	if strings.HasPrefix(name, "openshift/.") {
		return false
	}
	return slices.Contains(manifestExtensions, path.Ext(name))
}

// isOverwritten reports whether the bootstrap copies a file of openshift/ over this one.
func isOverwritten(name string, allNames map[string]bool) bool {
	if path.Dir(name) != "manifests" {
		return false
	}
	namesake := "openshift/" + path.Base(name)
	return allNames[namesake] && isReadByInstall(namesake)
}

// isMisplaced reports whether an object is in the wrong directory. Those in cluster-api/ go to the
// installer's own Cluster API. The others go to the cluster, which has a Cluster API too, in another namespace.
func isMisplaced(o *manifest.Object, name string) bool {
	if strings.HasPrefix(name, "cluster-api/") {
		return strings.HasSuffix(o.Group, ".openshift.io")
	}
	if !strings.HasSuffix(o.Group, "cluster.x-k8s.io") || o.Namespace == "openshift-cluster-api" {
		return false
	}
	return strings.HasSuffix(o.Kind, "Machine") || strings.HasSuffix(o.Kind, "Cluster")
}

// configFile matches the names of the installer's files of cluster configuration.
var configFile = regexp.MustCompile(`^cluster-[a-z]+-0[12]-config\.`)

// IsInstallersFile reports whether a file of an install directory has one of the installer's names, and so was not added by a user.
func IsInstallersFile(file string) bool {
	dir, name := path.Split("/" + file)
	if strings.HasSuffix(dir, "/cluster-api/") || strings.HasSuffix(dir, "/cluster-api/machines/") {
		return true
	}
	return strings.HasPrefix(name, "99_openshift-") || name == "99_osimagestream.yaml" || configFile.MatchString(name)
}
