package repair

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailurePartWayPutsTheOthersBack(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"a file that is gone":     os.Remove,
		"a file that has changed": func(path string) error { return os.WriteFile(path, []byte("theirs"), 0o600) },
	} {
		dir := t.TempDir()
		var edits []FileEdit
		for _, file := range []string{"a", "b", "c"} {
			edits = append(edits, FileEdit{Path: filepath.Join(dir, file), Before: []byte("old"), After: []byte("new")})
			if err := os.WriteFile(filepath.Join(dir, file), []byte("old"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := spoil(edits[2].Path); err != nil {
			t.Fatal(err)
		}
		if err := Write(edits); err == nil || !strings.Contains(err.Error(), "no file was changed") {
			t.Errorf("%s: %v", name, err)
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if text, _ := os.ReadFile(filepath.Join(dir, entry.Name())); len(entry.Name()) > 1 || string(text) == "new" {
				t.Errorf("%s: %s is left with %q", name, entry.Name(), text)
			}
		}
	}
}
