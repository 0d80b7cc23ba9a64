package input

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the part of a search that finds Ignition configs and state files. It runs last, because
// what such a file is needed for depends on which manifests its directory still has.

func hasPackedFile(entries []fs.DirEntry) bool {
	for _, entry := range entries {
		if entry.Name() == stateName || slices.Contains(ignitionNames, entry.Name()) {
			return true
		}
	}
	return false
}

func (f *finder) addPackedSources() {
	for _, dir := range f.packedDirs {
		f.addPackedDir(dir)
	}
	// A bootstrap config brings the other configs of its directory with it, so those come second.
	for _, file := range f.namedPacked {
		if slices.Contains(bootstrapNames, file.name()) {
			f.addNamedPacked(file)
		}
	}
	for _, file := range f.namedPacked {
		f.addNamedPacked(file)
	}
	f.dropInstallerRecords()
}

// dropInstallerRecords keeps metadata.json and Terraform's variables, which lie beside the packed manifests, from being standalone files.
func (f *finder) dropInstallerRecords() {
	var kept []sourceFile
	for _, file := range f.standalone.files {
		install := f.installs[filepath.Dir(file.resolved)]
		isRecord := file.name() == metadataName || strings.HasSuffix(file.name(), ".tfvars.json")
		isPacked := install != nil && (len(install.ignition) > 0 || install.state != nil)
		if !isRecord || !isPacked {
			kept = append(kept, file)
		}
	}
	f.standalone.files = kept
}

func (f *finder) addPackedDir(dir fileRef) {
	configs := f.ignitionIn(dir)
	install := f.installs[dir.resolved]
	if install != nil && install.hasInstallerManifests() {
		install.ignition = configs
		f.addSecondSource(dir, configs)
		return
	}

	state, hasState := dir.regularFile(stateName)
	if _, isExcluded := f.excluding(state.path); isExcluded {
		hasState = false
	}
	if len(configs) == 0 && (!hasState || !mayHoldManifestAssets(state)) {
		return
	}
	install = f.installAt(dir)
	install.ignition = configs
	if hasState {
		install.state = &state
	}
	if dir.child(agentIgnitionName).exists() {
		install.isAgent = true
	}
	f.markParentsNonEmpty(state.path)
	f.markParentsNonEmpty(dir.child(stateName).resolved)
}

// ignitionIn returns the configs of a directory that have the installer's names, and are not excluded.
func (f *finder) ignitionIn(dir fileRef) []fileRef {
	var configs []fileRef
	for _, name := range slices.Sorted(slices.Values(ignitionNames)) {
		file, found := dir.regularFile(name)
		if _, isExcluded := f.excluding(file.path); found && !isExcluded {
			configs = append(configs, file)
		}
	}
	return configs
}

// addSecondSource adds a source for the manifests in a bootstrap config whose directory has manifests too.
// The two may differ, and either may be what gets installed.
func (f *finder) addSecondSource(dir fileRef, configs []fileRef) {
	for _, config := range configs {
		if slices.Contains(bootstrapNames, config.name()) {
			source := f.addSourceForFile(config, dir)
			source.isSecond = true
			source.ignition = []fileRef{config}
			f.addClusterAPIDir(source)
		}
	}
}

// addNamedPacked adds an Ignition config or a state file that the user named, unless some source has it already.
func (f *finder) addNamedPacked(file fileRef) {
	if f.isInSomeSource(file) {
		return
	}
	dir := refOnDisk(filepath.Dir(file.path))
	install := f.installs[dir.resolved]
	if file.name() == stateName && install != nil && (install.hasInstallerManifests() || len(install.ignition) > 0) {
		f.standalone.addSkipped(file.path, manifest.ProblemRead, "the state file is never read if its directory's own manifests are checked")
		return
	}
	source := f.addSourceForFile(file, dir)
	switch {
	case isStateName(file.name()):
		source.state = &file
	case slices.Contains(bootstrapNames, file.name()):
		source.ignition = f.ignitionIn(dir)
		f.addClusterAPIDir(source)
	default:
		source.ignition = []fileRef{file}
		source.isAgent = file.name() == agentIgnitionName
	}
}

func (f *finder) isInSomeSource(file fileRef) bool {
	for _, source := range f.installs {
		if source.state != nil && len(source.ignition) == 0 && source.state.resolved == file.resolved {
			return true
		}
		for _, config := range source.ignition {
			if config.resolved == file.resolved {
				return true
			}
		}
	}
	return false
}

// addSourceForFile adds a source that is named after one file of a directory.
func (f *finder) addSourceForFile(file, dir fileRef) *Source {
	source := &Source{Dir: file.path, dir: dir}
	f.installs[dir.child(file.name()).resolved] = source
	return source
}

// addClusterAPIDir adds the Cluster API manifests, which stay on disk when the others move into bootstrap.ign.
func (f *finder) addClusterAPIDir(source *Source) {
	dir, mode, err := source.dir.child("cluster-api").follow()
	if err == nil && mode.IsDir() && !f.skipIfExcluded(dir.path, source) {
		f.search(dir, source)
	}
}
