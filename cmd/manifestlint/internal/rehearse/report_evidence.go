package rehearse

import (
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// Evidence returns the rehearsal's evidence.
func (o *Outcome) Evidence(rerun evidence.Rerun) *evidence.Files {
	return evidence.OfRehearsal(rerun, o.Base, o.Current, o.regressionsByConfig())
}

// AddCommands gives each regression a command that reproduces it. Call it before [Outcome.Document], which shows them.
// If the evidence is going to be written, the command runs its script.
func (o *Outcome) AddCommands(rerun evidence.Rerun, writesEvidence bool) {
	o.hasScripts = writesEvidence
	commands := map[string]string{}
	for _, regression := range o.regressionsByConfig() {
		if writesEvidence {
			commands[regression.Current.ID] = regression.ScriptCommand()
		} else {
			commands[regression.Current.ID] = regression.DirectCommand(rerun)
		}
	}
	for _, e := range o.Regressions {
		e.Reproduce = commands[e.Example.Series]
		if e.Setting != "" {
			installer := o.Current.Series[0].Run.Installer
			e.Reproduce = report.ShellCommand("manifestlint hunt", "--installer", installer, "--platform", e.Example.Series, "--setting", e.Setting)
		}
	}
}

// regressionsByConfig groups the regressions' examples by the config that they come from.
func (o *Outcome) regressionsByConfig() []evidence.Regression {
	var all []evidence.Regression
	var ofConfigs []*Entry
	for _, e := range o.Regressions {
		if e.Setting == "" {
			ofConfigs = append(ofConfigs, e)
		}
	}
	for _, entries := range report.GroupBy(ofConfigs, func(e *Entry) string { return e.Example.Series }) {
		id := entries[0].Example.Series
		regression := evidence.Regression{Base: seriesWithID(o.Base, id), Current: seriesWithID(o.Current, id)}
		for _, e := range entries {
			regression.Findings = append(regression.Findings, e.Example)
		}
		all = append(all, regression)
	}
	return all
}

// seriesWithID returns a series of a result, or nil. Both sides have a series for every config that was rehearsed.
func seriesWithID(result *checker.Result, id string) *checker.Series {
	for _, series := range result.Series {
		if series.ID == id {
			return series
		}
	}
	return nil
}
