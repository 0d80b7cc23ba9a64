package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/manifestlint/manifestlint/lint"
)

// Attachments are what repeat adds to a series' evidence. Both are redacted already.
type Attachments struct {
	InstallConfig string
	FailedLog     string
}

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
func (r *Report) WriteArtifacts(dir string, attachments map[string]*Attachments) error {
	var errs []error
	write := func(path string, content []byte) {
		path = filepath.Join(dir, path)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			err = renameio.WriteFile(path, content, 0o644, renameio.WithTempDir(filepath.Dir(path)))
		}
		errs = append(errs, err)
	}
	// Spyglass finds these two by their names: junit*.xml and *-summary*.html.
	write("junit_manifestlint.xml", r.JUnit())
	write("manifestlint-summary.html", r.HTML())
	write("manifestlint.json", r.JSON())
	write("manifestlint.sarif", r.SARIF())

	files := r.evidence(attachments)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if files[path] != "" {
			write(filepath.Join("evidence", path), []byte(files[path]))
		}
	}
	return errors.Join(errs...)
}

func (r *Report) evidence(attachments map[string]*Attachments) map[string]string {
	files := map[string]string{"reproduce.sh": "# The install-configs beside this file are redacted: put your own credentials in.\n" + r.Command + "\n"}
	for i, series := range r.Result.Series {
		name := series.ID
		if series.Run == nil { // the id is a path
			name = fmt.Sprintf("series-%d", i+1)
		}
		extra := cmp.Or(attachments[series.ID], &Attachments{})
		config := extra.InstallConfig
		for outcome, evidence := range map[string]*lint.Evidence{"failing": series.Failing, "passing": series.Passing} {
			if evidence != nil {
				for path, text := range evidence.Files {
					files[filepath.Join(name, outcome+"-"+filepath.Base(evidence.Generation), path)] = text
				}
			}
		}
		if evidence := cmp.Or(series.Failing, series.Passing); evidence != nil {
			config = cmp.Or(config, evidence.InstallConfig)
		}
		files[filepath.Join(name, "install-config.yaml")] = config
		var log strings.Builder
		for line := range strings.Lines(extra.FailedLog) {
			log.WriteString(Printable(strings.TrimRight(line, "\r\n")) + "\n")
		}
		files[filepath.Join(name, "failed-round.log")] = log.String()
	}
	return files
}
