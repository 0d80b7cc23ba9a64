package manifest

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the candidate that is fewest edits from word, ignoring case; the first wins a tie.
// The name is empty if there are no candidates.
func Nearest(word string, candidates []string) (name string, edits int) {
	word = forDistance(word)
	for _, candidate := range candidates {
		distance := levenshtein.Distance(word, forDistance(candidate), nil)
		if name == "" || distance < edits {
			name = candidate
			edits = distance
		}
	}
	return name, edits
}

// forDistance returns the start of a word in lower case. The distance is quadratic, so a huge key must be cut short.
func forDistance(word string) string {
	const longest = 256
	return strings.ToLower(word[:min(len(word), longest)])
}
