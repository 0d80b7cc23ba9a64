package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Haul is what a hunt found. Its slices are never nil.
type Haul struct {
	// Findings are those of the Result, with what a bug report needs.
	Findings []Finding
	// Unconfirmed findings did not show in a second run, and count for nothing.
	Unconfirmed []Finding
	Settings    []Row
	// Runs counts those of explain too.
	Runs int64

	Result *checker.Result
	Series []*repeat.Series

	// details are by the name that a finding has in the place of a generation, or by the platform for its plain config.
	details map[string]Finding
}

// A Finding is one cause. Its texts are redacted.
type Finding struct {
	lint.Finding
	// Name is unique in a hunt, and fit for a directory.
	Name    string `json:"name"`
	Setting string `json:"setting"`
	Place   Place  `json:"place"`
	// Also has the other settings that show it.
	Also []string `json:"also,omitempty"`
	// Config is the smallest install-config that shows it. ComparedWith is the one that it was held against, if there was one.
	Config       string `json:"config"`
	ComparedWith string `json:"comparedWith,omitempty"`
	Expected     string `json:"expected"`
	Got          string `json:"got"`
	// Interrupted is set if a signal came before the second run.
	Interrupted bool `json:"interrupted,omitempty"`
	// Intermittent is set for a panic that was seen in only one run of its config.
	Intermittent bool `json:"intermittent,omitempty"`
}

// PlainSetting stands for the setting of a finding that needs none.
const PlainSetting = "(none)"

// report hands a platform's findings to the linter, which applies the severities and the ignores.
func (h *hunter) report(series *repeat.Series, plain string, catches []*catch) {
	if h.details == nil {
		h.details = map[string]Finding{}
	}
	h.details[series.ID] = Finding{Setting: PlainSetting, Place: InConfig, Config: plain}
	linter := h.plan.Options.Checker
	for _, rule := range []string{repeat.CrashRule, NotAppliedRule} {
		linter.Record(series.Series, "", rule)
	}
	for _, c := range catches {
		f := h.findingOf(series.ID, c)
		// A panic is a bug however seldom it happens. Anything else may have been chance.
		if !c.isConfirmed && h.ctx.Err() == nil && c.rule != repeat.CrashRule {
			h.Unconfirmed = append(h.Unconfirmed, f)
			continue
		}
		f.Interrupted = !c.isConfirmed && h.ctx.Err() != nil
		f.Intermittent = !c.isConfirmed && h.ctx.Err() == nil
		h.details[f.Name] = f
		linter.Record(series.Series, f.Name, c.rule, f.Finding)
	}
}

func (h *hunter) findingOf(platform string, c *catch) Finding {
	last := c.trials[len(c.trials)-1]
	f := Finding{
		Finding: c.finding, Name: h.nameFor(platform, c.rule, c.setting), Setting: c.setting, Place: c.place, Also: c.also,
		Config: last.shown, Expected: c.expected, Got: last.redact(c.got),
	}
	if len(c.trials) > 1 {
		f.ComparedWith = c.trials[0].shown
	}
	f.Rule, f.Series, f.Message = c.rule, platform, c.trials[0].redact(last.redact(c.message))
	f.Subject = cmp.Or(f.Subject, c.setting)
	f.Severity = cmp.Or(f.Severity, h.plan.Lint.Rules[h.plan.ruleIndex(c.rule)].Severity)
	return f
}

func (h *hunter) nameFor(platform, rule, setting string) string {
	isUnfit := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' }
	base := strings.Join(strings.FieldsFunc(platform+" "+rule+" "+strings.ReplaceAll(setting, "[]", ""), isUnfit), "-")
	name := base
	for n := 2; h.details[name].Name != ""; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

func (h *hunter) conclude() {
	h.Runs, h.Result = h.runs.Load(), h.plan.Options.Checker.Result()
	h.Result.Findings = oneOfEach(h.Result.Findings)
	for _, finding := range h.Result.Findings {
		f, isCatch := h.details[finding.Generation]
		if !isCatch {
			f = h.details[finding.Series]
			f.Name, f.Expected, f.Got = h.nameFor(finding.Series, finding.Rule, "plain"), "manifests that pass "+finding.Rule, finding.Message
			h.details[f.Name] = f
		}
		f.Finding = finding
		h.Findings = append(h.Findings, f)
	}
	wasJudged := func(row Row) bool { return row.Outcome != Untried && row.Outcome != Refused }
	if len(h.Result.Errors) == 0 && !slices.ContainsFunc(h.Settings, wasJudged) {
		h.Result.Errors = append(h.Result.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: "nothing was checked: the installer accepted none of the settings"})
	}
}

// oneOfEach says once what a plain config's masters share.
func oneOfEach(findings []lint.Finding) []lint.Finding {
	distinct := []lint.Finding{}
	for _, f := range findings {
		isLike := func(earlier lint.Finding) bool {
			return earlier.Generation == f.Generation && earlier.Rule == f.Rule && earlier.Field == f.Field
		}
		if !slices.ContainsFunc(distinct, isLike) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}
