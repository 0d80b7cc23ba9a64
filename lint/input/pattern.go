package input

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Pattern selects paths, much as a line of .gitignore does. It may use * and **. Without a slash it matches a name
// at any depth, and otherwise a path from its base directory. A pattern that matches a directory matches all below it.
type Pattern struct {
	text string
	// base is absolute.
	base string
}

// NewPattern checks a pattern's syntax. The base is the directory that it is relative to.
func NewPattern(text, base string) (Pattern, error) {
	if text == "" || !doublestar.ValidatePattern(text) {
		return Pattern{}, fmt.Errorf("%q is not a valid pattern; an example is \"vendor/**\"", text)
	}
	absolute, err := filepath.Abs(base)
	return Pattern{text: text, base: absolute}, err
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.text }

// MarshalText returns the pattern as it was written.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.text), nil }

// UnmarshalText reads a pattern that is relative to the working directory.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	*p, err = NewPattern(string(text), ".")
	return err
}

// IsZero reports whether there is no pattern.
func (p Pattern) IsZero() bool { return p.text == "" }

// Matches reports whether the pattern selects a path, which is absolute or relative to the working directory.
func (p Pattern) Matches(file string) bool {
	absolute, err := filepath.Abs(file)
	if err != nil || file == "" {
		return false
	}
	glob := path.Clean(p.text)
	if path.IsAbs(glob) && matchesOrIsBelow(glob, absolute) {
		return true
	}
	if !strings.Contains(strings.TrimSuffix(p.text, "/"), "/") {
		glob = "**/" + glob
	}
	relative, err := filepath.Rel(p.base, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		// The base says nothing about a path outside it, so that is matched as it was typed.
		relative = strings.TrimPrefix(filepath.Clean(file), "/")
	}
	return matchesOrIsBelow(strings.TrimPrefix(glob, "/"), relative)
}

func matchesOrIsBelow(glob, file string) bool {
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// HasFileMatching reports whether the pattern selects a file that one of the input's objects came from.
func (in *Input) HasFileMatching(p Pattern) bool {
	for _, object := range in.Objects {
		if p.Matches(object.Root.Position().File) {
			return true
		}
	}
	return false
}
