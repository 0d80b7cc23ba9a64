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
func WriteArtifacts(dir string, d Document) error {
	// Spyglass finds the first two by their names: junit*.xml and *-summary*.html.
	errs := []error{
		writeWhole(filepath.Join(dir, "junit_manifestlint.xml"), d.JUnit()),
		writeWhole(filepath.Join(dir, "manifestlint-summary.html"), d.HTML()),
		writeWhole(filepath.Join(dir, "manifestlint.json"), d.JSON()),
		writeWhole(filepath.Join(dir, "manifestlint.sarif"), d.SARIF()),
	}
	if comment, ok := d.(Comment); ok {
		errs = append(errs, writeWhole(filepath.Join(dir, "manifestlint.md"), comment.Markdown()))
	}
	return errors.Join(append(errs, d.evidence().write(filepath.Join(dir, evidenceDir)))...)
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
