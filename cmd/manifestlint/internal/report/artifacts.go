package report

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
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
func (r *Report) WriteArtifacts(dir string, rerun Rerun, attachments map[string]*Attachments) error {
	// Spyglass finds the first two by their names: junit*.xml and *-summary*.html.
	reportsErr := errors.Join(
		writeWhole(filepath.Join(dir, "junit_manifestlint.xml"), r.JUnit()),
		writeWhole(filepath.Join(dir, "manifestlint-summary.html"), r.HTML()),
		writeWhole(filepath.Join(dir, "manifestlint.json"), r.JSON()),
		writeWhole(filepath.Join(dir, "manifestlint.sarif"), r.SARIF()))
	return errors.Join(reportsErr, r.writeEvidence(filepath.Join(dir, "evidence"), rerun, attachments))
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
