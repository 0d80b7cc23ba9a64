package rehearse

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// notes say how far the verdict holds, and which installers it is about.
func (b viewBuilder) notes() []report.Note {
	o := b.outcome
	var notes []report.Note
	for _, remark := range o.Remarks {
		notes = append(notes, report.Note{Label: "note:", Text: remark})
	}
	if tried := len(o.NewSettings) - len(o.untriedSettings()); tried > 0 {
		notes = append(notes, report.Note{Text: "tried " + report.Plural(tried, "new or changed install-config setting")})
	}
	if len(o.NewSeries) > 0 {
		text := "checked without a comparison, because only the new installer accepts these configs: " + b.listConfigs(o.NewSeries)
		notes = append(notes, report.Note{Text: text})
	}
	if len(o.Ungenerated) > 0 {
		text := "not checked, because the new installer generated no manifests for these configs: " + b.listConfigs(o.Ungenerated)
		notes = append(notes, report.Note{Text: text})
	}
	notes = append(notes, b.ignitionNotes()...)
	notes = append(notes, b.uncheckedNotes()...)
	notes = append(notes, b.source.Settings.Notes()...)
	if b.inFull && o.CouldMiss > 0 {
		text := fmt.Sprintf("a new bug that occurs in less than %s%% of runs could have been missed; use a higher -n to detect rarer bugs",
			report.Percent(o.CouldMiss))
		notes = append(notes, report.Note{Text: text})
	}
	return append(notes, report.NotesOf(b.installerLines()...)...)
}

// uncheckedNotes say what was not checked. Brief ones leave out the missing schemas, and the skips that the base has too.
func (b viewBuilder) uncheckedNotes() []report.Note {
	if b.inFull {
		return report.UncheckedNotes(b.source.Result, true)
	}
	result := *b.source.Result
	result.WithoutSchema = nil
	result.Rules = slices.Clone(result.Rules)
	for i, before := range b.outcome.Base.Rules { // both sides run the same rules, in the same order
		result.Rules[i].Skips = newSkips(before.Skips, result.Rules[i].Skips)
	}
	return report.UncheckedNotes(&result, false)
}

// newSkips returns the skips whose reason is not among the earlier ones.
func newSkips(before, after []checker.Skip) []checker.Skip {
	isOld := map[string]bool{}
	for _, skip := range before {
		isOld[string(skip.Reason)] = true
	}
	var skips []checker.Skip
	for _, skip := range after {
		if !isOld[string(skip.Reason)] {
			skips = append(skips, skip)
		}
	}
	return skips
}

// installerLines describe the two installers, and how they were run. There are none if the base was never run.
// A brief view has them only if there is a regression or an error to follow up.
func (b viewBuilder) installerLines() []string {
	if len(b.outcome.Base.Series) == 0 {
		return nil
	}
	isClean := b.source.ExitCode == 0 && len(b.shown(b.outcome.Regressions)) == 0
	if isClean && !b.inFull {
		return nil
	}
	base := b.outcome.Base.Series[0]
	run := seriesWithID(b.source.Result, base.ID).Run
	lines := []string{"base: " + report.DescribeInstaller(base.Run), "new:  " + report.DescribeInstaller(run)}
	if b.inFull {
		return slices.Concat(lines, report.Conditions(run), report.SharedRemarks(b.source.Result.Series))
	}
	if run.Offline {
		lines = append(lines, fmt.Sprintf("offline, with --seed %d", *run.Seed))
	}
	return lines
}
