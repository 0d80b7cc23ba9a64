package rehearse

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file hunts the settings that the new installer adds or changes. No config of the matrix can use those yet.

// A NewSetting is an install-config setting that only the new installer has, or whose type or values have changed.
type NewSetting struct {
	Platform string `json:"platform"`
	Setting  string `json:"setting"`
	Tried    bool   `json:"tried"`
	// Reason says why it could not be tried.
	Reason string `json:"reason,omitempty"`
}

// huntNewSettings adds the new settings, and their findings, to the outcome.
func (o *Outcome) huntNewSettings(ctx context.Context, plan Plan) {
	platforms := o.platforms()
	if len(platforms) == 0 || len(o.Base.Generations) == 0 || o.isSameInstaller() || ctx.Err() != nil {
		return
	}
	if plan.Kept != nil {
		o.Remarks = append(o.Remarks, `new install-config settings were not looked for, because the base is kept rounds; try yours with "manifestlint hunt --setting"`)
		return
	}
	huntPlan := plan.huntPlan(plan.Requests[0].Installer, platforms)
	huntPlan.Base = plan.Base
	found := hunt.Run(ctx, huntPlan)
	o.HuntRuns = int(found.Runs)
	o.NewSettings = newSettingsOf(found.Settings)
	o.Current.Ignored = append(o.Current.Ignored, found.Checked.Ignored...)
	o.dropUsedIgnores(found.Checked.Ignored)
	if ctx.Err() != nil {
		o.Current.Errors = append(o.Current.Errors, checker.Interrupted)
	}
	for _, problem := range found.Checked.Errors {
		// An installer that cannot list its settings can still be rehearsed. Having none to try is usual.
		if problem.Kind != manifest.ProblemNothing && ctx.Err() == nil {
			o.Remarks = append(o.Remarks, "new install-config settings could not all be tried: "+problem.Message)
			break
		}
	}

	var findings []hunt.Finding
	for _, f := range found.Findings {
		if f.Setting != hunt.PlainSetting {
			findings = append(findings, f)
		}
	}
	isOld := plan.findingsOfBase(ctx, findings)
	for _, f := range findings {
		o.addHuntFinding(f, isOld[huntKey(f)])
	}
	sortEntries(o.Regressions, o.Current.Rules)
}

// platforms returns those on which the new installer was rehearsed, as an install-config names them.
func (o *Outcome) platforms() []string {
	var platforms []string
	for _, platform := range matrix.Platforms() {
		for _, generation := range o.Current.Generations {
			if strings.EqualFold(generation.Platform, platform) {
				platforms = report.AppendNew(platforms, platform)
			}
		}
	}
	return platforms
}

// huntPlan returns the plan for a hunt with a checker of its own. A hunt is always offline.
func (p Plan) huntPlan(installerPath string, platforms []string) hunt.Plan {
	checkerOptions := p.CheckerOptions
	checkerOptions.Require = nil
	checkerOptions.KeepEvidence = false
	options := p.Options
	options.Checker = checker.New(checkerOptions)
	options.Keep = ""
	options.Progress = nil
	options.Offline = &offline.Options{FixedOrder: true, GOOS: runtime.GOOS}
	return hunt.Plan{
		Installer:      installerPath,
		Platforms:      platforms,
		Examples:       p.Examples,
		Options:        options,
		CheckerOptions: checkerOptions,
		Progress:       p.HuntProgress,
	}
}

// findingsOfBase hunts the settings of some findings with the base. A setting that only gained a value may have had its bug before.
func (p Plan) findingsOfBase(ctx context.Context, findings []hunt.Finding) map[string]bool {
	if len(findings) == 0 {
		return nil
	}
	huntPlan := p.huntPlan(p.Base, nil)
	for _, f := range findings {
		huntPlan.Platforms = report.AppendNew(huntPlan.Platforms, f.Series)
		huntPlan.Settings = report.AppendNew(huntPlan.Settings, f.Setting)
	}
	isOld := map[string]bool{}
	for _, f := range hunt.Run(ctx, huntPlan).Findings {
		isOld[huntKey(f)] = true
	}
	return isOld
}

func huntKey(f hunt.Finding) string {
	return fmt.Sprint(f.Series, f.Rule, f.Setting, repeat.WithoutNumbers(f.Message))
}

func (o *Outcome) addHuntFinding(f hunt.Finding, isOld bool) {
	// A finding is confirmed by a second run.
	const runs = 2
	e := &Entry{
		Rule:          f.Rule,
		Severity:      f.Severity,
		Subject:       f.Subject,
		Subjects:      []string{f.Subject},
		Field:         f.Field,
		Message:       f.Message,
		Series:        []string{f.Series},
		After:         Count{Failed: runs, Samples: runs},
		Setting:       f.Setting,
		InstallConfig: f.Config,
		Example:       f.Finding,
		findings:      []lint.Finding{f.Finding},
	}
	// The files of a hunt's runs are gone.
	e.Example.Position = manifest.Position{}
	e.Example.Related = []lint.Related{}
	switch {
	case isOld:
		e.Before = e.After
		o.Existing = append(o.Existing, e)
	case f.MayBeNew:
		o.UnknownToSchemas = append(o.UnknownToSchemas, e)
	default:
		o.Regressions = append(o.Regressions, e)
	}
}

// dropUsedIgnores removes from the unused ignore entries those that a finding of the hunt has used.
func (o *Outcome) dropUsedIgnores(ignored []lint.IgnoredFinding) {
	for _, finding := range ignored {
		o.Current.UnusedIgnores = slices.DeleteFunc(o.Current.UnusedIgnores, func(entry lint.Ignore) bool { return entry.Matches(finding.Finding) })
	}
}

// newSettingsOf sums up the rows of each setting.
func newSettingsOf(rows []hunt.Row) []NewSetting {
	settings := []NewSetting{}
	for _, ofSetting := range report.GroupBy(rows, func(r hunt.Row) [2]string { return [2]string{r.Platform, r.Setting} }) {
		setting := NewSetting{Platform: ofSetting[0].Platform, Setting: ofSetting[0].Setting}
		for _, row := range ofSetting {
			if row.Outcome != hunt.Untried && row.Outcome != hunt.Rejected {
				setting.Tried = true
			}
			setting.Reason = cmp.Or(setting.Reason, row.Reason)
		}
		if setting.Tried {
			setting.Reason = ""
		}
		settings = append(settings, setting)
	}
	return settings
}

func (o *Outcome) untriedSettings() []NewSetting {
	var untried []NewSetting
	for _, setting := range o.NewSettings {
		if !setting.Tried {
			untried = append(untried, setting)
		}
	}
	return untried
}

// untriedSection says which new settings nothing has checked, and why.
func (b viewBuilder) untriedSection() report.Section {
	const longestReason = 200
	var cards []report.Card
	for _, alike := range report.GroupBy(b.outcome.untriedSettings(), func(s NewSetting) [2]string { return [2]string{s.Platform, s.Reason} }) {
		var names []string
		for _, setting := range alike {
			names = append(names, setting.Setting)
		}
		reason := alike[0].Reason
		if !b.inFull {
			reason = report.Shorten(reason, longestReason)
		}
		cards = append(cards, report.Card{Title: strings.Join(names, ", "), Remark: " on " + alike[0].Platform, Items: []report.Item{{Sentence: reason}}})
	}
	return b.cardSection(`new settings that could not be tried: give each an example under "examples" in .manifestlint.yaml`, cards)
}
