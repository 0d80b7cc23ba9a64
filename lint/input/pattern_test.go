package input

import (
	"path/filepath"
	"testing"
)

func TestPatternMatches(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	for _, c := range []struct {
		pattern, base, path string
		want                bool
	}{
		{"vendor", ".", "a/vendor/b/c.yaml", true},
		{"vendor/", ".", "a/vendor", true},
		{"vendor", ".", "a/vendors/c.yaml", false},
		{"*.tmpl.yaml", ".", "a/b.tmpl.yaml", true},
		{"a/*.yaml", ".", "./a/b.yaml", true},
		{"a/*.yaml", ".", "x/a/b.yaml", false},
		{"./a", ".", "x/a/b.yaml", false},
		{"/a", ".", "a/b.yaml", true},
		{"a/**/c.yaml", ".", "a/b/b/c.yaml", true},
		{"a/**", ".", root + "/a/b.yaml", true},
		{root + "/a", ".", "a/b.yaml", true},
		{"b/c.yaml", "a", "a/b/c.yaml", true},
		{"a/b", "a", "a/b/c.yaml", false},
		{"x/b", "a", "x/b/c.yaml", true},
		{"../up/*.yaml", ".", "../up/c.yaml", true},
		{filepath.Base(root), ".", "a.yaml", false}, // the directories above the base play no part
		{"*", ".", "", false},
	} {
		pattern, err := NewPattern(c.pattern, c.base)
		if err != nil || pattern.Matches(c.path) != c.want {
			t.Errorf("%q in %s, on %q: want %t (error: %v)", c.pattern, c.base, c.path, c.want, err)
		}
	}
}

func TestAnInvalidPatternIsRejected(t *testing.T) {
	for _, text := range []string{"", "a["} {
		if _, err := NewPattern(text, "."); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
