package report

import (
	"errors"
	"os"
	"strings"
	"testing"
)

const (
	checkID  = "check-0000000a"
	repeatID = "repeat-0000000b"
)

func writeArtifacts(t *testing.T, d *Document, id string) string {
	t.Helper()
	dir := t.TempDir()
	if err := WriteArtifacts(dir, d, id); err != nil {
		t.Fatal(err)
	}
	return dir
}

func fileNames(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestOnlyASummaryHasAMarkdownArtifact(t *testing.T) {
	wantText(t, fileNames(t, writeArtifacts(t, &Document{Layout: BySeries}, checkID)),
		"junit_manifestlint.xml manifestlint-summary.html manifestlint.json manifestlint.sarif")
	wantParts(t, fileNames(t, writeArtifacts(t, &Document{Layout: Summary}, checkID)), "manifestlint.md")
}

func TestEarlierFailure(t *testing.T) {
	tests := []struct {
		name      string
		earlier   Document
		earlierID string
		want      string
	}{
		{name: "another command passed", earlierID: checkID},
		{name: "another command failed", earlier: Document{ExitCode: 1}, earlierID: checkID, want: checkID},
		{name: "only a case failed", earlier: Document{Cases: []Case{{Status: Failed}}}, earlierID: checkID, want: checkID},
		{name: "this command failed", earlier: Document{ExitCode: 1}, earlierID: repeatID},
		{name: "the marker holds a path", earlier: Document{ExitCode: 1}, earlierID: "../" + checkID},
	}
	for _, test := range tests {
		dir := writeArtifacts(t, &test.earlier, test.earlierID)
		got, err := EarlierFailure(dir, repeatID)
		if got != test.want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", test.name, got, err, test.want)
		}
	}
}

func TestRenamedReportsStayUntilTheirCommandRunsAgain(t *testing.T) {
	dir := writeArtifacts(t, &Document{ExitCode: 1}, checkID)
	if err := errors.Join(RenameArtifacts(dir, checkID), RemoveOutdatedArtifacts(dir, repeatID)); err != nil {
		t.Fatal(err)
	}
	wantText(t, fileNames(t, dir), "junit_manifestlint-check-0000000a.xml manifestlint-check-0000000a.json "+
		"manifestlint-check-0000000a.sarif manifestlint-summary-check-0000000a.html")

	if err := RemoveOutdatedArtifacts(dir, checkID); err != nil {
		t.Fatal(err)
	}
	wantText(t, fileNames(t, dir), "")
}
