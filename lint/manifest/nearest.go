package manifest

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest picks the candidate that is fewest edits from word, ignoring case; the first wins a tie.
// The name is empty if there are no candidates.
func Nearest(word string, candidates []string) (name string, edits int) {
	const longest = 256 // keeps the quadratic distance cheap on hostile keys
	word = strings.ToLower(word[:min(len(word), longest)])
	for _, candidate := range candidates {
		distance := levenshtein.Distance(word, strings.ToLower(candidate[:min(len(candidate), longest)]), nil)
		if name == "" || distance < edits {
			name, edits = candidate, distance
		}
	}
	return name, edits
}
