package report

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// The names of the reports. Spyglass finds the first two by the patterns junit*.xml and *-summary*.html.
const (
	junitName    = "junit_manifestlint.xml"
	htmlName     = "manifestlint-summary.html"
	jsonName     = "manifestlint.json"
	sarifName    = "manifestlint.sarif"
	markdownName = "manifestlint.md"
)

// PrepareArtifacts makes the directory and proves that it can be written, so that no round is run in vain.
func PrepareArtifacts(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// WriteArtifacts writes every report, and then the evidence. Each file appears whole or not at all.
// If another command has left failing reports in the directory, they are renamed first.
func WriteArtifacts(dir string, d Document, run Invocation) error {
	evidence := d.evidence()
	if err := makeRoom(dir, run, evidence); err != nil {
		return fmt.Errorf("cannot keep the reports of an earlier command: %w", err)
	}
	junit := d.JUnit()
	errs := []error{
		writeWhole(filepath.Join(dir, junitName), junit),
		writeWhole(filepath.Join(dir, htmlName), d.HTML()),
		writeWhole(filepath.Join(dir, jsonName), d.JSON()),
		writeWhole(filepath.Join(dir, sarifName), d.SARIF()),
	}
	if comment, ok := d.(Comment); ok {
		errs = append(errs, writeWhole(filepath.Join(dir, markdownName), comment.Markdown()))
	}
	// With --fail-on never, the exit code is 0 and the JUnit still has failures.
	if run.ExitCode != 0 || bytes.Contains(junit, []byte("<failure")) {
		errs = append(errs, writeWhole(filepath.Join(dir, failedMarker), []byte(run.ID+"\n")))
	}
	return errors.Join(append(errs, evidence.write(filepath.Join(dir, evidenceDir)))...)
}

func writeWhole(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	var mode fs.FileMode = 0o644
	if bytes.HasPrefix(content, []byte("#!")) {
		mode = 0o755
	}
	return renameio.WriteFile(path, content, mode, renameio.WithTempDir(filepath.Dir(path)))
}
