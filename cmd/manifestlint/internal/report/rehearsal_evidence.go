package report

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint/checker"
)

const rehearseNote = `# To use other installers, give the base's path and the new one's as the arguments.
# The install-configs are redacted. A pull secret is made up for them; put any other credential back.
`

const notShownAgain = `echo 'the rounds that were kept do not show a regression by themselves; give the two installers as arguments' >&2
exit 2
`

// evidence has a script for the whole run, and one for each config that shows a regression.
func (r rehearsal) evidence() evidenceFiles {
	files := newEvidence(r.Rerun)
	for _, label := range r.ownConfigs(r.Result.Series) {
		files.addAttachments(label, r.attachedTo(label))
	}
	for _, series := range r.regressed() {
		earlier := len(files.checkable)
		r.addRegressions(&files, series)
		var matrix []string
		if r.attachedTo(series.ID).IsBuiltIn {
			matrix = []string{series.ID}
		}
		files.texts[filepath.Join(series.ID, scriptName)] = r.script("/..", matrix, []*checker.Series{series}, files.checkable[earlier:])
	}
	files.texts[scriptName] = r.script("", r.Rerun.Matrix, r.Result.Series, files.checkable)
	for _, series := range r.regressed() {
		base := seriesIn(r.outcome.Base, series.ID)
		files.addGeneration(series.ID, "base", cmp.Or(base.Passing, base.Failing))
	}
	return files
}

func (r rehearsal) addRegressions(files *evidenceFiles, series *checker.Series) {
	files.addAttachments(series.ID, r.attachedTo(series.ID))
	for _, e := range r.outcome.Regressions {
		switch {
		case e.Example.Series != series.ID:
		case len(e.Example.Variants) > 0:
			files.addGeneration(series.ID, "failing", series.Failing)
			files.addGeneration(series.ID, "passing", series.Passing)
			files.addGeneration(series.ID, "differing", series.Differing)
		default:
			files.addGeneration(series.ID, "failing", series.EvidenceOf(e.Example))
		}
	}
}

func (r rehearsal) script(up string, matrix []string, all []*checker.Series, kept []string) string {
	script := r.startScript(up)
	if bases := r.outcome.Base.Series; len(bases) > 0 {
		script += "\n" + rehearseNote + findInstaller("base", 1, bases[0].Run) + findInstaller("installer", 2, all[0].Run)
		script += r.Rerun.generateAgain(`[ -n "$base" ] && [ -n "$installer" ]`, `rehearse --base "$base" --installer "$installer"`, matrix, r.ownConfigs(all)) + noInstaller
	}
	if len(kept) > 0 {
		script += "\n" + checkNote + `cd "$here"` + "\nmanifestlint check" + r.Rerun.verdictFlags() + " --" + shellWords(kept) + "\n"
	}
	return script + notShownAgain
}

// commandFor rehearses one config again.
func (r rehearsal) commandFor(label string, fromArtifacts bool) string {
	if fromArtifacts {
		return "sh " + ShellWord(filepath.Join(evidenceDir, label, scriptName))
	}
	run := seriesIn(r.Result, label).Run
	config := []string{"-c", run.Config}
	if r.attachedTo(label).IsBuiltIn {
		config = []string{"--matrix", label}
	}
	installers := []string{"--base", seriesIn(r.outcome.Base, label).Run.Installer, "--installer", run.Installer}
	return "manifestlint rehearse" + shellWords(slices.Concat(installers, config, r.Rerun.RoundFlags, r.Rerun.VerdictFlags, r.Rerun.FileFlags))
}
