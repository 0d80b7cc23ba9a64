package input

import (
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Find searches the paths, of which "-" is stdin. It returns the possible install directories
// and then, last, the loose files. A file that is reached twice is listed once.
func Find(paths []string, stdin io.Reader) []*Source {
	f := finder{loose: &Source{stdin: stdin}, installs: map[string]*Source{}, visited: map[visit]bool{}, used: map[string]bool{}}
	for _, path := range withoutGlobs(paths) {
		f.addNamed(path, paths)
	}
	// Links come last, so that a directory is shown under its own name if it has one.
	for i := 0; i < len(f.links); i++ {
		f.links[i]()
	}
	installs := slices.SortedFunc(maps.Values(f.installs), func(a, b *Source) int { return strings.Compare(a.Dir, b.Dir) })
	f.reportLostRounds()
	for _, dir := range f.named {
		if !f.used[dir.resolved] && !f.used[dir.path] {
			f.loose.fail(dir.path, &manifest.Problem{Kind: manifest.ProblemRead, Message: "nothing to check: the directory holds no .yaml, .yml or .json files"})
		}
	}
	f.dropRepeatedFiles(installs)
	sources := append(installs, f.loose) //nolint:gocritic // installs is not used again
	markKustomized(sources)
	return sources
}

type finder struct {
	loose    *Source
	installs map[string]*Source // by resolved path
	visited  map[visit]bool
	links    []func()
	named    []place         // the directories among the paths
	used     map[string]bool // directories with a manifest somewhere below
	// maybeRounds are the directories that have an installer's log, or a number for a name.
	maybeRounds []place
}

// A visit includes its owner, since two generations may link to one directory.
type visit struct {
	owner    *Source
	resolved string
}

func (f *finder) addNamed(path string, allNamed []string) {
	if path == stdinName {
		f.loose.files = append(f.loose.files, sourceFile{place: place{path: path, resolved: path}, named: true, isStream: true})
		return
	}
	named, mode, err := place{path: path}.follow()
	if err != nil {
		f.loose.fail(path, readProblem(err))
		return
	}
	named.path = filepath.Clean(path)
	switch {
	case mode.IsDir():
		f.addNamedDir(named, allNamed)
	case named.name() == stateName:
		f.loose.passOver(named.path, manifest.ProblemRead, "the installer's state file holds private keys, and is never read as input")
	case manifest.RejectArchiveName(path) != nil:
		f.loose.fail(named.path, &manifest.Problem{Kind: manifest.ProblemRead, Message: manifest.RejectArchiveName(path).Error()})
	case isArchiveName(path):
		top, problem := openArchive(named)
		if problem != nil {
			f.loose.fail(named.path, problem)
			return
		}
		f.searchNamed(top)
	default:
		f.loose.files = append(f.loose.files, sourceFile{place: named, named: true, isStream: !mode.IsRegular()})
	}
}

// addNamedDir takes an install directory's layers for that directory, if they are all named. With
// only some, what is absent may be in the others, so they stay loose.
func (f *finder) addNamedDir(dir place, allNamed []string) {
	parent := placeOnDisk(filepath.Dir(dir.path))
	layers := layersIn(parent)
	switch {
	case len(layers) < 2 || !slices.Contains(layers, dir.name()):
		f.searchNamed(dir)
	case areAllNamed(parent.path, layers, allNamed):
		f.add(dir, fs.ModeDir, parent, f.loose)
	default:
		first := len(f.loose.files)
		f.searchNamed(dir)
		for i := first; i < len(f.loose.files); i++ {
			f.loose.files[i].inLayer = true
		}
	}
}

func (f *finder) searchNamed(dir place) {
	f.named = append(f.named, dir)
	f.search(dir, f.loose)
}

// search gives each file under dir to the nearest enclosing install directory, or else to owner.
func (f *finder) search(dir place, owner *Source) {
	if f.visited[visit{owner, dir.resolved}] {
		return
	}
	f.visited[visit{owner, dir.resolved}] = true
	entries, err := dir.list()
	if err != nil {
		owner.fail(dir.path, readProblem(err))
	}
	if hasEntry(entries, LogName) || isNumber(dir.name()) {
		f.maybeRounds = append(f.maybeRounds, dir)
	}
	for _, entry := range f.withoutOwnArtifacts(dir, entries) {
		child := dir.child(entry.Name())
		switch {
		case isHidden(entry.Name()):
			owner.addHidden(child, entry.Type())
		case entry.Type() == fs.ModeSymlink:
			f.links = append(f.links, func() { f.follow(child, dir, owner) })
		default:
			f.add(child, entry.Type(), dir, owner)
		}
	}
}

// isHidden includes the directory that macOS adds to a zip.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// addHidden takes a dot file that the installer's patterns match. In an archive, ._a.yaml is only how macOS packs a file's attributes.
func (s *Source) addHidden(found place, mode fs.FileMode) {
	file := sourceFile{place: found}
	isAttributes := found.archive != nil && strings.HasPrefix(found.name(), "._")
	if s.Dir != "" && mode.IsRegular() && isManifestName(found.name()) && !isAttributes && s.isInstalled(file) {
		s.files = append(s.files, file)
	}
}

func hasEntry(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

// ownArtifact matches the JSON report and the evidence, of the last run or of an earlier one that failed.
var ownArtifact = sync.OnceValue(func() *regexp.Regexp {
	const id = `(-[a-z]+-[0-9a-f]{8})?`
	return regexp.MustCompile(`^(manifestlint` + id + `\.json|evidence` + id + `)$`)
})

// withoutOwnArtifacts keeps an earlier run's evidence from being taken for input, unless that is
// all that the user can have meant.
func (f *finder) withoutOwnArtifacts(dir place, entries []fs.DirEntry) []fs.DirEntry {
	if !hasEntry(entries, "manifestlint.json") || !dir.child("evidence").child("reproduce.sh").exists() {
		return entries
	}
	others := slices.DeleteFunc(slices.Clone(entries), func(entry fs.DirEntry) bool {
		return ownArtifact().MatchString(entry.Name())
	})
	hasOtherInput := slices.ContainsFunc(others, func(entry fs.DirEntry) bool {
		return !isHidden(entry.Name()) && (!entry.Type().IsRegular() || isManifestName(entry.Name()))
	})
	if slices.Contains(f.named, dir) && !hasOtherInput {
		return entries
	}
	f.loose.passOver(dir.path, manifest.ProblemRead, "holds the reports of a run, which are not read; to check a generation among them, name it")
	return others
}

func (f *finder) follow(link, parent place, owner *Source) {
	target, mode, err := link.follow()
	if err != nil {
		if isManifestName(link.name()) {
			owner.passOver(link.path, manifest.ProblemRead, readProblem(err).Message)
		}
		return
	}
	// A link to a directory above it is a loop, and would pull in files that nobody asked for.
	if !strings.HasPrefix(parent.resolved+"/", strings.TrimSuffix(target.resolved, "/")+"/") {
		f.add(target, mode, parent, owner)
	}
}

func (f *finder) add(found place, mode fs.FileMode, parent place, owner *Source) {
	name := found.name()
	switch {
	case mode.IsDir() && slices.Contains(layerNames, name) && !owner.hasInstallersFiles():
		if f.installs[parent.resolved] == nil {
			f.installs[parent.resolved] = &Source{Dir: parent.path, dir: parent}
		}
		install := f.installs[parent.resolved]
		install.layers = append(install.layers, name)
		f.search(found, install)
	case mode.IsDir():
		f.search(found, owner)
	case strings.EqualFold(filepath.Ext(name), ".tf"):
		f.loose.passOver(found.path, manifest.ProblemParse, manifest.TerraformSource)
		f.markUsed(found.path)
	case manifest.RejectArchiveName(name) != nil:
		f.loose.passOver(found.path, manifest.ProblemRead, manifest.RejectArchiveName(name).Error())
	case isArchiveName(name):
		f.loose.passOver(found.path, manifest.ProblemRead, "an archive is read only if it is named")
	case !isManifestName(name):
		if owner.Dir != "" && owner.isInstalled(sourceFile{place: found}) {
			owner.others = append(owner.others, sourceFile{place: found})
		}
	case mode.IsRegular():
		owner.files = append(owner.files, sourceFile{place: found})
		f.markUsed(found.path)
		f.markUsed(found.resolved)
	default: // opening a named pipe would wait for ever
		f.loose.passOver(found.path, manifest.ProblemRead, "not a regular file")
	}
}

func (f *finder) markUsed(file string) {
	for dir := filepath.Dir(file); !f.used[dir]; dir = filepath.Dir(dir) {
		f.used[dir] = true
	}
}

func isManifestName(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	}
	return isKustomizationName(name)
}

func (f *finder) dropRepeatedFiles(installs []*Source) {
	named := map[string]bool{}
	for _, file := range f.loose.files {
		named[file.resolved] = named[file.resolved] || file.named
	}
	taken := map[string]bool{}
	for _, install := range installs {
		install.keepFirst(map[string]bool{}, named)
		for _, file := range install.files {
			if _, loose := named[file.resolved]; loose {
				taken[file.resolved] = true
			}
		}
	}
	f.loose.keepFirst(taken, named)
}
