package evidence

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
)

func generation(path string) *checker.Evidence {
	return &checker.Evidence{Generation: path, Files: map[string]string{"machine.yaml": "kind: Machine\n"}}
}

// checkEvidence returns the evidence of a check that kept one failing generation, with the given name.
func checkEvidence(rerun Rerun, name string) *Files {
	series := &checker.Series{ID: "some/path", Failing: generation("some/path/" + name)}
	return OfCheck(rerun, &checker.Result{Series: []*checker.Series{series}}, true, nil)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written writes evidence to a new artifact directory, and returns that.
func written(t *testing.T, files *Files) string {
	t.Helper()
	dir := t.TempDir()
	noError(t, files.Write(dir))
	return dir
}

// wantFiles compares the files below a directory with a sorted list.
func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, path)
		}
		return err
	})
	noError(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFailedLogKeepsItsLinesAndLosesItsControlCharacters(t *testing.T) {
	files := newFiles(Rerun{})
	files.addConfigAndLog("aws", Series{FailedLog: "one\r\n\x1b[2Jtwo"})
	if got := files.texts["aws/failed-round.log"]; got != "one\n\\x1b[2Jtwo\n" {
		t.Errorf("got %q", got)
	}
}

func TestEachBugGetsADirectory(t *testing.T) {
	dir := t.TempDir()
	bugs := []Bug{{Name: "a", Description: "d", InstallConfig: "c"}, {Name: "b", Description: "d", InstallConfig: "c", ComparedWith: "e"}}
	noError(t, WriteBugs(dir, bugs))
	wantFiles(t, dir, "a/bug.txt", "a/install-config.yaml", "b/bug.txt", "b/compared-with.yaml", "b/install-config.yaml")
}
