package manifest

import (
	"regexp"
	"sync"
)

// typeLine matches the apiVersion or the kind of an object, in YAML or in indented JSON.
var typeLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ -]*"?(apiVersion|kind)"?: *["']?([\w./-]+)`)
})

// holdsWantedObject reports whether a file that does not parse plainly holds an object that would have been checked.
// A search may pass over a template, or another tool's file, but passing over this one would hide a broken manifest.
func (j *loadJob) holdsWantedObject(data []byte, problem *Problem) bool {
	if problem.Message == unrenderedTemplate {
		return false
	}
	// The two keys come in either order, so each is paired with the latest of the other.
	latest := map[string]string{}
	for _, match := range typeLine().FindAllSubmatch(toUTF8(data), -1) {
		latest[string(match[1])] = string(match[2])
		if len(latest) < 2 {
			continue
		}
		root := &Node{kind: mapKind, index: -1}
		root.setDefault("apiVersion", latest["apiVersion"])
		root.setDefault("kind", latest["kind"])
		if j.wanted(newObject(root, "")) {
			return true
		}
	}
	return false
}
