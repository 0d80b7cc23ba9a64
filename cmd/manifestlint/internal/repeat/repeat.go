package repeat

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
)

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
