package manifest

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	logName   = ".openshift_install.log"
	stateName = ".openshift_install_state.json"
)

var layerNames = []string{"cluster-api", "manifests", "openshift"}

// A Source is a group of files that are loaded together: those of one possible install
// directory, or all the others.
type Source struct {
	// Dir is the install directory, and empty for the loose files.
	Dir string

	files    []sourceFile
	layers   []string
	problems []Problem
	stdin    io.Reader
}

type sourceFile struct {
	path     string // as shown, or "-"
	resolved string // with symbolic links resolved
	named    bool
}

// Find searches the paths, of which "-" is stdin. It returns the possible install directories
// and then, last, the loose files. A file that is reached twice is listed once.
func Find(paths []string, stdin io.Reader) []*Source {
	f := finder{loose: &Source{stdin: stdin}, dirs: map[string]*Source{}, visited: map[visit]bool{}, used: map[string]bool{}}
	for _, path := range paths {
		f.addNamed(path)
	}
	// Links come last, so that a directory is shown under its own name if it has one.
	for i := 0; i < len(f.links); i++ {
		f.links[i]()
	}
	for _, dir := range f.named {
		if !f.used[dir.resolved] && !f.used[dir.path] {
			f.loose.fail(dir.path, &Problem{Kind: kindRead, Message: "nothing to check: the directory holds no .yaml, .yml or .json files"}, false)
		}
	}
	sources := slices.SortedFunc(maps.Values(f.dirs), func(a, b *Source) int { return strings.Compare(a.Dir, b.Dir) })
	f.dropRepeatedFiles(sources)
	return append(sources, f.loose)
}

type finder struct {
	loose   *Source
	dirs    map[string]*Source // by real path
	visited map[visit]bool
	links   []func()
	named   []sourceFile    // the directories among the paths
	used    map[string]bool // directories with a manifest somewhere below
}

// A visit includes its owner, since two generations may link to one directory.
type visit struct {
	owner    *Source
	resolved string
}

func (f *finder) addNamed(path string) {
	if path == "-" {
		f.loose.files = append(f.loose.files, sourceFile{path: path, resolved: path, named: true})
		return
	}
	info, err := os.Stat(path)
	if err != nil {
		f.loose.fail(path, readProblem(err), false)
		return
	}
	path = filepath.Clean(path)
	switch {
	case info.IsDir():
		resolved := realPath(path)
		f.named = append(f.named, sourceFile{path: path, resolved: resolved})
		f.search(path, resolved, f.loose)
	case info.Name() == stateName:
		f.loose.fail(path, &Problem{Kind: kindRead, Message: "the installer's state file holds private keys, and is never read"}, true)
	default:
		f.loose.files = append(f.loose.files, sourceFile{path: path, resolved: realPath(path), named: true})
	}
}

const terraformSource = "Terraform source is not read; check the plan instead: terraform plan -out plan.bin && terraform show -json plan.bin > plan.json"

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	// A pipe such as /dev/fd/63 resolves to nothing, and keeps its name.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// search gives each file under dir to the nearest enclosing install directory, or else to owner.
func (f *finder) search(dir, resolved string, owner *Source) {
	if f.visited[visit{owner, resolved}] {
		return
	}
	f.visited[visit{owner, resolved}] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		owner.fail(dir, readProblem(err), false)
	}
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		switch {
		case strings.HasPrefix(name, "."):
		case entry.Type() != fs.ModeSymlink:
			f.add(path, filepath.Join(resolved, name), resolved, entry.Type(), owner)
		default:
			f.links = append(f.links, func() { f.follow(path, resolved, owner) })
		}
	}
}

func (f *finder) follow(link, realParent string, owner *Source) {
	info, err := os.Stat(link)
	if err != nil {
		if isManifestName(link) {
			owner.fail(link, readProblem(err), true)
		}
		return
	}
	target := realPath(link)
	// A link to a directory above it is a loop, and would pull in files that nobody asked for.
	if !strings.HasPrefix(realParent+"/", strings.TrimSuffix(target, "/")+"/") {
		f.add(link, target, realParent, info.Mode().Type(), owner)
	}
}

func (f *finder) add(path, resolved, realParent string, mode fs.FileMode, owner *Source) {
	name := filepath.Base(path)
	switch {
	case mode.IsDir() && slices.Contains(layerNames, name):
		if f.dirs[realParent] == nil {
			f.dirs[realParent] = &Source{Dir: filepath.Dir(path)}
		}
		install := f.dirs[realParent]
		install.layers = append(install.layers, name)
		f.search(path, resolved, install)
	case mode.IsDir():
		f.search(path, resolved, owner)
	case strings.EqualFold(filepath.Ext(name), ".tf"):
		f.loose.fail(path, &Problem{Kind: kindParse, Message: terraformSource}, true)
		f.markUsed(path)
	case !isManifestName(name):
	case mode.IsRegular():
		owner.files = append(owner.files, sourceFile{path: path, resolved: resolved})
		f.markUsed(path)
		f.markUsed(resolved)
	default: // opening a named pipe would wait for ever
		f.loose.fail(path, &Problem{Kind: kindRead, Message: "not a regular file"}, true)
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
	return false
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

func (s *Source) keepFirst(taken, named map[string]bool) {
	kept := s.files[:0]
	for _, file := range s.files {
		if !taken[file.resolved] {
			taken[file.resolved], file.named = true, named[file.resolved]
			kept = append(kept, file)
		}
	}
	s.files = kept
	slices.SortStableFunc(s.files, func(a, b sourceFile) int { return strings.Compare(a.path, b.path) })
}

func (s *Source) fail(path string, problem *Problem, ignorable bool) {
	problem.File, problem.Ignorable = path, ignorable
	if !slices.Contains(s.problems, *problem) {
		s.problems = append(s.problems, *problem)
	}
}
