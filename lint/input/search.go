package input

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// search adds each file under dir to the nearest enclosing install directory, or else to owner.
func (f *finder) search(dir fileRef, owner *Source) {
	key := visit{owner: owner, resolved: dir.resolved}
	if f.visited[key] {
		return
	}
	f.visited[key] = true

	entries, err := dir.list()
	if err != nil {
		owner.addProblem(dir.path, readProblem(err))
	}
	if hasEntry(entries, LogName) || isNumber(dir.name()) {
		f.possibleRounds = append(f.possibleRounds, dir)
	}
	if hasPackedFile(entries) && !owner.isCertainlyInstallDir() {
		f.packedDirs = append(f.packedDirs, dir)
	}
	for _, entry := range f.withoutOwnArtifacts(dir, entries) {
		child := dir.child(entry.Name())
		if f.skipIfExcluded(child.path, owner) {
			continue
		}
		switch {
		case isHidden(entry.Name()):
			addHidden(child, entry.Type(), owner)
		case entry.Type() == fs.ModeSymlink:
			f.links = append(f.links, pendingLink{link: child, parent: dir, owner: owner})
		default:
			f.addEntry(child, entry.Type(), dir, owner)
		}
	}
}

// followLinks follows the links that the search has found, and those that it finds behind them.
func (f *finder) followLinks() {
	for len(f.links) > 0 {
		next := f.links[0]
		f.links = f.links[1:]
		f.followLink(next)
	}
}

func (f *finder) followLink(pending pendingLink) {
	target, mode, err := pending.link.follow()
	if err != nil {
		if isManifestName(pending.link.name()) {
			pending.owner.addSkipped(pending.link.path, manifest.ProblemRead, readProblem(err).Message)
		}
		return
	}
	// A link to a directory above it is a loop, and would pull in files that nobody asked for.
	if target.contains(pending.parent) {
		return
	}
	f.addEntry(target, mode, pending.parent, pending.owner)
}

// addEntry adds a file of the directory parent, or searches one of its subdirectories.
func (f *finder) addEntry(entry fileRef, mode fs.FileMode, parent fileRef, owner *Source) {
	switch {
	case !mode.IsDir():
		f.addFile(entry, mode, owner)
	case isOutputDirName(entry.name()) && !owner.isCertainlyInstallDir():
		f.addOutputDir(entry, parent)
	case isAgentOutputDir(entry) && !owner.isCertainlyInstallDir():
		install := f.installAt(parent)
		install.isAgent = true
		f.search(entry, install)
	default:
		f.search(entry, owner)
	}
}

// addOutputDir searches a directory such as openshift/, and records its parent as a possible install directory.
func (f *finder) addOutputDir(dir, parent fileRef) {
	install := f.installAt(parent)
	install.outputDirs = append(install.outputDirs, dir.name())
	f.search(dir, install)
}

// installAt returns the source for a possible install directory, which it adds if need be.
func (f *finder) installAt(dir fileRef) *Source {
	if f.installs[dir.resolved] == nil {
		f.installs[dir.resolved] = &Source{Dir: dir.path, dir: dir}
	}
	return f.installs[dir.resolved]
}

// addFile adds a file that a search found, or records why it is skipped.
func (f *finder) addFile(file fileRef, mode fs.FileMode, owner *Source) {
	name := file.name()
	unsupported := manifest.RejectArchiveName(name)
	switch {
	case strings.EqualFold(filepath.Ext(name), ".tf"):
		f.standalone.addSkipped(file.path, manifest.ProblemParse, manifest.TerraformMessage)
		f.markParentsNonEmpty(file.path)
	case unsupported != nil:
		f.standalone.addSkipped(file.path, manifest.ProblemRead, unsupported.Error())
	case isArchiveName(name):
		f.standalone.addSkipped(file.path, manifest.ProblemRead, "an archive inside a directory is read only if you pass it as an argument")
	case isStateName(name): // it is read only as a generation
		f.standalone.addSkipped(file.path, manifest.ProblemRead, "a copy of the installer's state file is read only if you pass it as an argument")
	case !isManifestName(name):
		if owner.isInManifestDir(file) {
			owner.nonManifests = append(owner.nonManifests, file)
		}
	case !mode.IsRegular(): // opening a named pipe would wait for ever
		f.standalone.addSkipped(file.path, manifest.ProblemRead, "not a regular file")
	default:
		owner.files = append(owner.files, sourceFile{fileRef: file})
		f.markParentsNonEmpty(file.path)
		f.markParentsNonEmpty(file.resolved)
	}
}

// addHidden adds a dot file only if the installer's patterns match it.
func addHidden(file fileRef, mode fs.FileMode, owner *Source) {
	// In an archive, ._a.yaml is only how macOS packs a file's attributes.
	if file.archive != nil && strings.HasPrefix(file.name(), "._") {
		return
	}
	if mode.IsRegular() && isManifestName(file.name()) && owner.isInManifestDir(file) {
		owner.files = append(owner.files, sourceFile{fileRef: file})
	}
}

func (f *finder) markParentsNonEmpty(file string) {
	for dir := filepath.Dir(file); !f.nonEmpty[dir]; dir = filepath.Dir(dir) {
		f.nonEmpty[dir] = true
	}
}

func hasEntry(entries []fs.DirEntry, name string) bool {
	for _, entry := range entries {
		if entry.Name() == name {
			return true
		}
	}
	return false
}

// ownArtifact matches the JSON report, the baseline and the evidence, of the last run or of an earlier one that failed.
var ownArtifact = regexp.MustCompile(`^(manifestlint` + artifactID + `\.json|manifestlint-baseline` + artifactID + `\.yaml|evidence` + artifactID + `)$`)

const artifactID = `(-[a-z]+-[0-9a-f]{8})?`

// withoutOwnArtifacts returns a directory's entries without the reports and evidence of an earlier run.
// They are kept if the user named the directory and it has nothing else to check.
func (f *finder) withoutOwnArtifacts(dir fileRef, entries []fs.DirEntry) []fs.DirEntry {
	if !hasEntry(entries, "manifestlint.json") || !dir.child("evidence/reproduce.sh").exists() {
		return entries
	}
	var others []fs.DirEntry
	for _, entry := range entries {
		if !ownArtifact.MatchString(entry.Name()) {
			others = append(others, entry)
		}
	}
	if f.isNamedOrWholeArchive(dir) && !mayHoldManifests(others) {
		return entries
	}
	f.markParentsNonEmpty(dir.child("manifestlint.json").path)
	f.standalone.addSkipped(dir.path, manifest.ProblemRead,
		"this directory contains manifestlint's own reports; to check manifests inside it, pass their directory as an argument")
	return others
}

// isNamedOrWholeArchive reports whether the user named a directory, or an archive that holds nothing else.
func (f *finder) isNamedOrWholeArchive(dir fileRef) bool {
	for _, named := range f.namedDirs {
		if named == dir {
			return true
		}
		if named.archive != nil && named.child(dir.name()) == dir {
			entries, _ := named.list() // the search has just listed it
			return len(entries) == 1
		}
	}
	return false
}

// mayHoldManifests reports whether some visible entry is a manifest, or is something that could lead to one.
func mayHoldManifests(entries []fs.DirEntry) bool {
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		if !entry.Type().IsRegular() || isManifestName(entry.Name()) {
			return true
		}
	}
	return false
}
