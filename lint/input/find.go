package input

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// FindOptions change a search. The zero value is for paths that do not include "-".
type FindOptions struct {
	// Stdin is read for the path "-". StdinName is the name under which reports show it, and may be empty.
	Stdin     io.Reader
	StdinName string
	// Exclude selects the paths that are not read, even if they are named.
	Exclude []Pattern
	// WithContext reads a named file together with the generation, or the install-config, that it belongs to.
	WithContext bool
	// SkipUnrelated treats a named file like one that a search found: it need not parse, or hold anything that a rule reads.
	SkipUnrelated bool
}

// Find searches the paths. It returns the possible install directories and then, last, the standalone files.
// A file that is reached twice is listed once.
func Find(paths []string, options FindOptions) []*Source {
	f := finder{
		FindOptions: options,
		arguments:   paths,
		standalone:  &Source{stdin: options.Stdin, skipsUnrelated: options.SkipUnrelated},
		installs:    map[string]*Source{},
		visited:     map[visit]bool{},
		nonEmpty:    map[string]bool{},
	}
	for _, path := range collapseGlobs(paths) {
		f.addArgument(path)
	}
	if options.WithContext {
		f.addContext()
	}
	// Links come last, so that a directory is shown under its own name if it has one.
	f.followLinks()
	f.addPackedSources()
	f.followLinks()
	f.reportLostRounds()
	f.reportEmptyDirs()
	f.dropRepeatedFiles()
	f.assignTopFiles()

	sources := slices.SortedFunc(maps.Values(f.installs), func(a, b *Source) int { return strings.Compare(a.Dir, b.Dir) })
	sources = append(sources, f.standalone)
	markKustomized(sources, f.standalone, f.nearbyKustomizations)
	return sources
}

// A finder is one call of [Find].
type finder struct {
	FindOptions
	arguments []string
	// namedDirs are the directories and archives among the arguments.
	namedDirs []fileRef

	standalone *Source
	// installs are the possible install directories, by resolved path.
	installs map[string]*Source

	visited map[visit]bool
	links   []pendingLink
	// nonEmpty holds the directories with a manifest somewhere below.
	nonEmpty map[string]bool
	// possibleRounds are the directories that have an installer's log, or a number for a name.
	possibleRounds []fileRef
	// packedDirs are the directories that have an Ignition config or a state file, and namedPacked such files among the arguments.
	packedDirs, namedPacked []fileRef
	// namedFiles are the other regular files among the arguments, and nearbyKustomizations those that may list them.
	namedFiles, nearbyKustomizations []fileRef
}

// A visit is a directory that has been searched. It includes the owner, since two generations may link to one directory.
type visit struct {
	owner    *Source
	resolved string
}

// A pendingLink is a symbolic link that has been found and not yet followed.
type pendingLink struct {
	link, parent fileRef
	owner        *Source
}

// reportEmptyDirs reports each directory that the user named and that holds no manifest.
func (f *finder) reportEmptyDirs() {
	for _, dir := range f.namedDirs {
		if !f.nonEmpty[dir.resolved] && !f.nonEmpty[dir.path] {
			f.standalone.addUnreadable(dir.path, "nothing to check: the directory contains no .yaml, .yml or .json files, and no bootstrap.ign")
		}
	}
}

// dropRepeatedFiles lists each file once in its source, and sorts the files. A file of an
// install directory is not a standalone file too, but two install directories may share one.
func (f *finder) dropRepeatedFiles() {
	isStandalone := map[string]bool{}
	isNamed := map[string]bool{}
	for _, file := range f.standalone.files {
		isStandalone[file.resolved] = true
		if file.named {
			isNamed[file.resolved] = true
		}
	}
	inInstallDir := map[string]bool{}
	for _, install := range f.installs {
		install.files = uniqueFiles(install.files, map[string]bool{}, isNamed)
		for _, file := range install.files {
			if isStandalone[file.resolved] {
				inInstallDir[file.resolved] = true
			}
		}
	}
	f.standalone.files = uniqueFiles(f.standalone.files, inInstallDir, isNamed)
}

// assignTopFiles tells each install directory of the files at its top level. They remain standalone files.
func (f *finder) assignTopFiles() {
	for _, file := range f.standalone.files {
		install := f.installs[filepath.Dir(file.resolved)]
		// The installer's own files at that level are its config, and JSON.
		if install != nil && !file.named && file.name() != installConfigName && filepath.Ext(file.path) != ".json" {
			install.topFiles = append(install.topFiles, file)
		}
	}
}

// uniqueFiles returns the files that are not yet in seen, sorted by path, and adds them to it.
// Both maps are by resolved path. The result reuses the memory of files.
func uniqueFiles(files []sourceFile, seen, isNamed map[string]bool) []sourceFile {
	unique := files[:0]
	for _, file := range files {
		if seen[file.resolved] {
			continue
		}
		seen[file.resolved] = true
		file.named = isNamed[file.resolved]
		unique = append(unique, file)
	}
	slices.SortStableFunc(unique, func(a, b sourceFile) int { return strings.Compare(a.path, b.path) })
	return unique
}

// skipIfExcluded reports whether a pattern excludes a path. If so, it records that in the source that would have read it.
func (f *finder) skipIfExcluded(path string, owner *Source) bool {
	pattern, isExcluded := f.excluding(path)
	if isExcluded {
		owner.addSkipped(path, manifest.ProblemExcluded, fmt.Sprintf("excluded by the pattern %q", pattern))
		f.markParentsNonEmpty(path)
	}
	return isExcluded
}

// excluding returns the first pattern that excludes a path.
func (f *finder) excluding(path string) (Pattern, bool) {
	for _, pattern := range f.Exclude {
		if pattern.Matches(path) {
			return pattern, true
		}
	}
	return Pattern{}, false
}
