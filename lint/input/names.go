package input

import (
	"path/filepath"
	"slices"
	"strings"
)

// LogName is the name of the installer's log in an install directory.
const LogName = ".openshift_install.log"

// Other paths within an install directory.
const (
	stateName         = ".openshift_install_state.json"
	installConfigName = "install-config.yaml"
	signingKeyName    = "tls/bound-service-account-signing-key.key"
	metadataName      = "metadata.json"
	agentManifestsDir = "cluster-manifests"
	agentIgnitionName = "unconfigured-agent.ign"
	machinesDir       = "cluster-api/machines"
)

// stdinName is the path that means standard input.
const stdinName = "-"

var (
	// outputDirNames are the directories that "create manifests" writes.
	outputDirNames     = []string{"cluster-api", "manifests", "openshift"}
	manifestExtensions = []string{".yaml", ".yml", ".json"}
	// bootstrapNames are the Ignition configs that hold the manifests, and ignitionNames all that the installer writes.
	bootstrapNames     = []string{"bootstrap.ign", "bootstrap-in-place-for-live-iso.ign"}
	ignitionNames      = append([]string{agentIgnitionName, "master.ign", "arbiter.ign", "worker.ign"}, bootstrapNames...)
	kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
	archiveSuffixes    = []string{".tar", ".tar.gz", ".tgz", ".zip"}
)

func isOutputDirName(name string) bool { return slices.Contains(outputDirNames, name) }

// isManifestDir reports whether the installer writes manifests into a directory, given as a path within the install directory.
func isManifestDir(dir string) bool { return isOutputDirName(dir) || dir == machinesDir }

// isManifestName reports whether a search should load a file with this name.
func isManifestName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return slices.Contains(manifestExtensions, extension) || isKustomizationName(name)
}

func isKustomizationName(name string) bool { return slices.Contains(kustomizationNames, name) }

func isIgnitionName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ign") }

// isStateName also accepts the name of a state file that someone has made visible.
func isStateName(name string) bool {
	return strings.HasSuffix(name, strings.TrimPrefix(stateName, "."))
}

// isArchiveName reports whether the name is that of an archive in a supported format.
func isArchiveName(name string) bool {
	name = strings.ToLower(name)
	for _, suffix := range archiveSuffixes {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// isHidden reports whether the name is that of a dot file, or of the directory that macOS adds to a zip.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

func isNumber(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }
