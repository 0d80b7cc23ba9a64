package evidence

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

const rehearseNote = `
# To use other installers, give the base's path and the new one's as the arguments.
# The install-configs are redacted. A pull secret is made up for them; put any other credential back.
`

// A Regression is a config in which the new installer does worse than the base.
type Regression struct {
	Base    *checker.Series
	Current *checker.Series
	// Findings has an example of each of the config's new problems.
	Findings []lint.Finding
}

// OfRehearsal returns the evidence of rehearse. It has a script for the whole run, and one for each regression.
func OfRehearsal(rerun Rerun, base, current *checker.Result, regressions []Regression) *Files {
	f := newFiles(rerun)
	for _, id := range rerun.ownConfigs(current.Series) {
		f.addConfigAndLog(id, rerun.Series[id])
	}
	whole := rehearsal{series: current.Series, matrix: rerun.Matrix}
	if len(base.Series) > 0 {
		whole.base = base.Series[0].Run
	}
	for _, regression := range regressions {
		id := regression.Current.ID
		one := rehearsal{up: "/..", base: whole.base, series: []*checker.Series{regression.Current}}
		one.kept = f.addRegression(regression)
		one.findings = regression.Findings
		if rerun.Series[id].IsBuiltIn {
			one.matrix = []string{id}
		}
		f.texts[filepath.Join(id, scriptName)] = one.script(rerun)
		whole.kept = append(whole.kept, one.kept...)
		whole.findings = append(whole.findings, one.findings...)
		// The base's generation is there to compare with, and no script checks it.
		f.addGeneration(id, "base", cmp.Or(regression.Base.Passing, regression.Base.Failing))
	}
	f.texts[scriptName] = whole.script(rerun)
	return f
}

// addRegression adds the new installer's generations that show a regression, and returns their paths.
func (f *Files) addRegression(regression Regression) []string {
	earlier := len(f.checkable)
	series := regression.Current
	f.addConfigAndLog(series.ID, f.rerun.Series[series.ID])
	for _, finding := range regression.Findings {
		if len(finding.Variants) > 0 { // it takes several generations to show that something varies
			f.addExamples(series.ID, series)
		} else {
			f.addGeneration(series.ID, "failing", series.EvidenceOf(finding))
		}
	}
	return slices.Clone(f.checkable[earlier:])
}

// A rehearsal is what one script rehearses again.
type rehearsal struct {
	// up is the path from the script's directory to the evidence directory.
	up string
	// base is nil if the base installer was never run.
	base   *checker.SeriesRun
	series []*checker.Series
	matrix []string
	// kept are the generations to check if the installers are gone.
	kept     []string
	findings []lint.Finding
}

func (r rehearsal) script(rerun Rerun) string {
	s := newScript(rerun, r.up)
	s.findSchemas()
	if r.base != nil {
		s.WriteString(rehearseNote)
		s.findInstaller("base", 1, r.base)
		s.findInstaller("installer", 2, r.series[0].Run)
		const haveBoth = `[ -n "$base" ] && [ -n "$installer" ]`
		s.runInstaller(haveBoth, `rehearse --base "$base" --installer "$installer"`, r.matrix, rerun.ownConfigs(r.series))
		s.WriteString(noInstaller)
	}
	if len(r.kept) > 0 {
		const mayPass = false
		s.checkKept(r.kept, r.findings, mayPass)
	}
	s.giveUp("could not reproduce: the generations that were kept do not show a regression by themselves; give the two installers as arguments")
	return s.String()
}

// ScriptCommand returns a command that runs the regression's script, from the artifact directory.
func (r Regression) ScriptCommand() string {
	return report.ShellCommand("sh", filepath.Join(Dir, r.Current.ID, scriptName))
}

// DirectCommand returns a command that rehearses the regression's config again, from where the run was. It needs no evidence.
func (r Regression) DirectCommand(rerun Rerun) string {
	installers := []string{"--base", r.Base.Run.Installer, "--installer", r.Current.Run.Installer}
	config := []string{"-c", r.Current.Run.Config}
	if rerun.Series[r.Current.ID].IsBuiltIn {
		config = []string{"--matrix", r.Current.ID}
	}
	arguments := slices.Concat(installers, config, rerun.RoundFlags, rerun.VerdictFlags, rerun.FileFlags)
	return report.ShellCommand("manifestlint rehearse", arguments...)
}
