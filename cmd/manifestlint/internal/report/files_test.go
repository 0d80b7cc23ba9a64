package report

import (
	"os"
	"path/filepath"
	"testing"
)

func TestIsWithinFollowsLinksToPathsThatDoNotExistYet(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Fatal(err)
	}
	wants := map[string]bool{dir: true, link + "/new/file": true, dir + "-other": false, dir + "/..": false, "": false}
	for path, want := range wants {
		if got := IsWithin(path, dir); got != want {
			t.Errorf("%q: got %t", path, got)
		}
	}
}
