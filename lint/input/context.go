package input

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file adds what a named file cannot be checked without. A commit hook names only the files that have changed.

func (f *finder) addContext() {
	for _, file := range f.namedFiles {
		if f.SkipUnrelated {
			f.findKustomizationsAbove(file)
		}
		if dir, found := generationOf(file); found {
			f.addGeneration(dir)
		} else if dir, found := configFolderOf(file); found {
			f.addConfigFolder(dir)
		}
	}
}

// parentOf returns the directory of a file or a directory on disk.
func parentOf(file fileRef) fileRef { return refOnDisk(filepath.Join(file.path, "..")) }

// realName returns the name of a directory even if it was reached as "." or "..".
func (r fileRef) realName() string {
	absolute, _ := filepath.Abs(r.path) // it fails only without a working directory, and then nothing could be read
	return filepath.Base(absolute)
}

// generationOf returns the install directory of which a file is a manifest.
func generationOf(file fileRef) (fileRef, bool) {
	holder := parentOf(file)
	if holder.realName() == "machines" {
		holder = parentOf(holder)
	}
	dir := parentOf(holder)
	candidate := Source{Dir: dir.path, dir: dir}
	return dir, isOutputDirName(holder.realName()) && candidate.isCertainlyInstallDir()
}

// addGeneration searches the output directories of an install directory. It does nothing if the user has named the directory,
// or has chosen a part of it by naming one of those.
func (f *finder) addGeneration(dir fileRef) {
	if f.installs[dir.resolved] != nil || slices.ContainsFunc(f.namedDirs, dir.contains) {
		return
	}
	for _, name := range outputDirsIn(dir) {
		if outputDir, _, err := dir.child(name).follow(); err == nil && !f.skipIfExcluded(outputDir.path, f.installAt(dir)) {
			f.addOutputDir(outputDir, dir)
		}
	}
}

// configFolderOf returns the directory with the config that a file is, or is an extra manifest for.
func configFolderOf(file fileRef) (fileRef, bool) {
	holder := parentOf(file)
	if hasConfigFile(holder) {
		return holder, true
	}
	dir := parentOf(holder)
	return dir, isExtrasDirName(holder.realName()) && hasConfigFile(dir)
}

// addConfigFolder adds the configs of a directory, and its directories of extra manifests. It leaves out the other files
// beside the configs, which may be anything.
func (f *finder) addConfigFolder(dir fileRef) {
	candidate := Source{Dir: dir.path, dir: dir}
	if !candidate.isConfigFolder() {
		return
	}
	entries, _ := dir.list() // the named file is still checked
	for _, entry := range entries {
		child, mode, err := dir.child(entry.Name()).follow()
		isPart := manifest.ConfigKindOfFile(entry.Name()) != "" || mode.IsDir() && isExtrasDirName(entry.Name())
		if err == nil && isPart && !isHidden(entry.Name()) && !f.skipIfExcluded(child.path, f.standalone) {
			f.addEntry(child, mode, dir, f.standalone)
		}
	}
}

func hasConfigFile(dir fileRef) bool {
	for _, name := range []string{"install-config.yaml", "install-config.yml", "agent-config.yaml", "agent-config.yml"} {
		if dir.child(name).exists() {
			return true
		}
	}
	return false
}

// isExtrasDirName reports whether people keep extra manifests in a directory of this name, beside their install-config.
func isExtrasDirName(name string) bool {
	name = strings.ToLower(name)
	if name == agentManifestsDir {
		return false
	}
	return name == "openshift" || strings.Contains(name, "manifest") || strings.HasPrefix(name, "extra")
}

// findKustomizationsAbove records those that may use a file as a patch, which is no whole object.
func (f *finder) findKustomizationsAbove(file fileRef) {
	const levels = 3
	dir := file
	for range levels {
		dir = parentOf(dir)
		for _, name := range kustomizationNames {
			if kustomization, found := dir.regularFile(name); found {
				f.nearbyKustomizations = append(f.nearbyKustomizations, kustomization)
			}
		}
	}
}
