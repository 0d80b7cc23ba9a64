package input

import (
	"regexp"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// typeLine matches the apiVersion or the kind of an object, in YAML or in indented JSON.
var typeLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ -]*"?(apiVersion|kind)"?: *["']?([\w./-]+)`)
})

// holdsWantedObject reports whether a file that does not parse plainly holds an object that would have been checked.
// A search may pass over a template, or another tool's file, but passing over this one would hide a broken manifest.
func (j *loadJob) holdsWantedObject(data []byte, problem *manifest.Problem) bool {
	if problem.IsUnrenderedTemplate() {
		return false
	}
	// The two keys come in either order, so each is paired with the latest of the other.
	latest := map[string]string{}
	for _, match := range typeLine().FindAllSubmatch(manifest.ToUTF8(data), -1) {
		latest[string(match[1])] = string(match[2])
		if len(latest) < 2 {
			continue
		}
		if j.wanted(manifest.EmptyObject(latest["apiVersion"], latest["kind"])) {
			return true
		}
	}
	return false
}
