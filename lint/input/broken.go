package input

import (
	"regexp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// typeLine matches the apiVersion or the kind of an object, in YAML or in indented JSON.
var typeLine = regexp.MustCompile(`(?m)^[ -]*"?(apiVersion|kind)"?: *["']?([\w./-]+)`)

// holdsWantedObject reports whether a file that does not parse plainly holds an object that would have been checked.
// A search may skip a template, or another tool's file, but skipping this one would hide a broken manifest.
func (j *loadJob) holdsWantedObject(data []byte, problem *manifest.Problem) bool {
	if problem.IsUnrenderedTemplate() {
		return false
	}
	// The two keys come in either order, so each is paired with the latest of the other.
	var apiVersion, kind string
	for _, match := range typeLine.FindAllSubmatch(manifest.ToUTF8(data), -1) {
		if string(match[1]) == "kind" {
			kind = string(match[2])
		} else {
			apiVersion = string(match[2])
		}
		if apiVersion != "" && kind != "" && j.wanted(manifest.EmptyObject(apiVersion, kind)) {
			return true
		}
	}
	return false
}
