package input

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// addArgument adds a path that the user named: standard input, a directory, an archive or a file.
func (f *finder) addArgument(path string) {
	if path == stdinName {
		f.addStdin()
		return
	}
	if f.skipIfExcluded(filepath.Clean(path), f.standalone) {
		return
	}
	named, mode, err := fileRef{path: path}.follow()
	if err != nil {
		f.standalone.addProblem(path, readProblem(err))
		return
	}
	named.path = filepath.Clean(path)
	unsupported := manifest.RejectArchiveName(path)
	switch {
	case mode.IsDir():
		f.addNamedDir(named)
	case isStateName(named.name()) || isIgnitionName(named.name()):
		f.namedPacked = append(f.namedPacked, named)
	case unsupported != nil:
		f.standalone.addUnreadable(named.path, unsupported.Error())
	case isArchiveName(path):
		f.addNamedArchive(named)
	default:
		f.standalone.files = append(f.standalone.files, sourceFile{fileRef: named, named: !f.SkipUnrelated, isStream: !mode.IsRegular()})
		if mode.IsRegular() {
			f.namedFiles = append(f.namedFiles, named)
		}
	}
}

func (f *finder) addStdin() {
	if f.skipIfExcluded(f.StdinName, f.standalone) {
		return
	}
	stdin := fileRef{path: cmp.Or(f.StdinName, stdinName), resolved: stdinName}
	f.standalone.files = append(f.standalone.files, sourceFile{fileRef: stdin, named: true, isStream: true})
}

func (f *finder) addNamedArchive(file fileRef) {
	top, problem := openArchive(file)
	if problem != nil {
		f.standalone.addProblem(file.path, problem)
		return
	}
	f.searchNamed(top)
}

// addNamedDir searches a directory that the user named. Naming all the output directories of an install directory is
// the same as naming the directory. With only some, what is absent may be in the others, so their files are standalone.
func (f *finder) addNamedDir(dir fileRef) {
	parent := refOnDisk(filepath.Dir(dir.path))
	outputDirs := outputDirsIn(parent)
	isOutputDir := len(outputDirs) > 1 && slices.Contains(outputDirs, dir.name())
	if !isOutputDir {
		f.searchNamed(dir)
		return
	}
	if areAllNamed(parent.path, outputDirs, f.arguments) {
		f.addOutputDir(dir, parent)
		return
	}
	first := len(f.standalone.files)
	f.searchNamed(dir)
	for i := first; i < len(f.standalone.files); i++ {
		f.standalone.files[i].inNamedOutputDir = true
	}
}

func (f *finder) searchNamed(dir fileRef) {
	f.namedDirs = append(f.namedDirs, dir)
	f.search(dir, f.standalone)
}

// outputDirsIn returns the names of the output directories that a directory has.
func outputDirsIn(dir fileRef) []string {
	var outputDirs []string
	for _, name := range outputDirNames {
		if dir.child(name).exists() {
			outputDirs = append(outputDirs, name)
		}
	}
	return outputDirs
}

// collapseGlobs replaces the paths that a shell made of DIR/* with DIR, where that is an install directory.
func collapseGlobs(paths []string) []string {
	isGlobbed := map[string]bool{}
	for _, path := range paths {
		path = filepath.Clean(path)
		dir := filepath.Dir(path)
		name := filepath.Base(path)
		isInstallers := isOutputDirName(name) || name == metadataName || slices.Contains(bootstrapNames, name)
		if isInstallers && !isGlobbed[dir] {
			entries := visibleEntries(dir)
			isGlobbed[dir] = (isOutputDirName(name) || len(entries) > 1) && areAllNamed(dir, entries, paths)
		}
	}
	var collapsed []string
	for _, path := range paths {
		dir := filepath.Dir(filepath.Clean(path))
		isFromGlob := isGlobbed[dir] && path != stdinName && fileRef{path: path}.exists()
		switch {
		case !isFromGlob:
			collapsed = append(collapsed, path)
		case !slices.Contains(collapsed, dir):
			collapsed = append(collapsed, dir)
		}
	}
	return collapsed
}

// visibleEntries returns the names that DIR/* matches.
func visibleEntries(dir string) []string {
	entries, _ := os.ReadDir(dir) // what cannot be listed was not globbed
	var names []string
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// areAllNamed reports whether each of some entries of a directory is among the arguments. It is false if there are no entries.
func areAllNamed(dir string, entries, arguments []string) bool {
	for _, entry := range entries {
		if !isNamed(filepath.Join(dir, entry), arguments) {
			return false
		}
	}
	return len(entries) > 0
}

func isNamed(path string, arguments []string) bool {
	for _, argument := range arguments {
		if filepath.Clean(argument) == path {
			return true
		}
	}
	return false
}
