package rounds

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// RequestsFor makes a request of each install-config file, labelled by its base name.
func RequestsFor(paths []string, installer string, rounds int) ([]Request, error) {
	var requests []Request
	for _, path := range paths {
		// A leading dot would hide the kept rounds from a later check.
		name := strings.TrimLeft(filepath.Base(path), "."+string(filepath.Separator))
		label := strings.TrimSuffix(name, filepath.Ext(name))
		if label == "" {
			return nil, fmt.Errorf("-c %q does not name a file", path)
		}
		if earlier := slices.IndexFunc(requests, func(r Request) bool { return r.Label == label }); earlier >= 0 {
			return nil, fmt.Errorf("%s and %s would both label the series %q; rename one", paths[earlier], path, label)
		}
		read := func() ([]byte, error) { return manifest.ReadFile(path) }
		requests = append(requests, Request{Label: label, Installer: installer, Source: path, Read: read, Rounds: rounds})
	}
	return requests, nil
}

// Repeat runs all the rounds of each request that mayRun accepts, and waits for them. It returns
// the series whose configs could be read.
func (r *Runner) Repeat(requests []Request, mayRun func(*Series) bool) []*Series {
	var prepared, runnable []*Series
	for _, request := range requests {
		if s := r.Prepare(request); s != nil {
			prepared = append(prepared, s)
		}
	}
	total := 0
	for _, s := range prepared {
		if mayRun(s) {
			runnable = append(runnable, s)
			total += s.Run.Requested
		}
	}
	r.options.Progress.Expect(total)
	for _, s := range runnable {
		r.Run(s, s.Run.Requested)
	}
	r.Wait()
	return prepared
}

// ConfigReaches reports whether the config has a finding of this severity, or a graver one.
func (s *Series) ConfigReaches(severity lint.Severity) bool {
	return slices.ContainsFunc(s.ConfigFindings, func(f lint.Finding) bool { return f.Severity >= severity })
}
