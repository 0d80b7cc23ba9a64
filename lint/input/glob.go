package input

import (
	"path/filepath"
	"slices"
)

// withoutGlobs undoes the shell's DIR/*, where DIR is an install directory.
func withoutGlobs(paths []string) []string {
	globbed := map[string]bool{}
	for _, path := range paths {
		path = filepath.Clean(path)
		if dir := filepath.Dir(path); slices.Contains(layerNames, filepath.Base(path)) && !globbed[dir] {
			globbed[dir] = areAllNamed(dir, visibleEntries(dir), paths)
		}
	}
	var kept []string
	for _, path := range paths {
		dir := filepath.Dir(filepath.Clean(path))
		switch {
		case !globbed[dir] || path == stdinName || !(place{path: path}).exists():
			kept = append(kept, path)
		case !slices.Contains(kept, dir):
			kept = append(kept, dir)
		}
	}
	return kept
}

func visibleEntries(dir string) []string {
	entries, _ := place{path: dir}.list() // what cannot be listed was not globbed
	var names []string
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func areAllNamed(dir string, names, paths []string) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		wanted := filepath.Join(dir, name)
		return !slices.ContainsFunc(paths, func(path string) bool { return filepath.Clean(path) == wanted })
	})
}

func layersIn(dir place) []string {
	return slices.DeleteFunc(slices.Clone(layerNames), func(name string) bool { return !dir.child(name).exists() })
}
