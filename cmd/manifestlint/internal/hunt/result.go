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
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Result is the result of a hunt. Its Findings, Unconfirmed and Settings are never nil.
type Result struct {
	// Findings are those of the Result, with what a bug report needs.
	Findings []Finding
	// Unconfirmed findings did not show in a second run, and do not affect the verdict.
	Unconfirmed []Finding
	Settings    []Row
	// Runs counts the runs of the installer, including those of "explain".
	Runs int64

	Checked *checker.Result
	// isSelective is set if the hunt was limited to some settings, and all has the findings with the ignored ones.
	isSelective bool
	all         []Finding
	// Series has the series of each platform's plain config.
	Series []*repeat.Series
}

// A Finding is one bug, with the config that shows it. Its texts are redacted.
type Finding struct {
	lint.Finding
	// Name is unique in a hunt, and can be used as the name of a directory.
	Name    string `json:"name"`
	Setting string `json:"setting"`
	Place   Place  `json:"place"`
	// Also has the other settings that show it.
	Also []string `json:"also,omitempty"`
	// Config is the smallest install-config that shows it.
	Config string `json:"config"`
	// ComparedWith is the install-config that Config was compared with, if there was one.
	ComparedWith string `json:"comparedWith,omitempty"`
	Expected     string `json:"expected"`
	Got          string `json:"got"`
	// Interrupted is set if a signal came before the second run.
	Interrupted bool `json:"interrupted,omitempty"`
	// Intermittent is set for a panic that was seen in only one run of its config.
	Intermittent bool `json:"intermittent,omitempty"`
}

// PlainSetting is the Setting of a finding that the plain config has.
const PlainSetting = "(none)"

// platformFindings is what the search of one platform found.
type platformFindings struct {
	// plain has the details that all findings of the plain config share.
	plain Finding
	// ofSettings are sorted by name.
	ofSettings []Finding
}

// keepFindings stores the findings of a platform whose search has ended.
func (h *hunter) keepFindings(series *repeat.Series, plainConfig string, confirmations []*retest) {
	// These two rules have now been checked on the platform, whatever they found.
	h.plan.Options.Checker.Record(series.Series, "", repeat.CrashRule)
	h.plan.Options.Checker.Record(series.Series, "", NotAppliedRule)

	found := platformFindings{plain: Finding{Setting: PlainSetting, Place: InConfig, Config: plainConfig}}
	wasInterrupted := h.ctx.Err() != nil
	for _, c := range confirmations {
		f := h.newFinding(series.ID, c)
		if !c.isConfirmed {
			// A panic is a bug however seldom it happens. Anything else may have been chance.
			if !wasInterrupted && c.rule != repeat.CrashRule {
				h.result.Unconfirmed = append(h.result.Unconfirmed, f)
				continue
			}
			f.Interrupted = wasInterrupted
			f.Intermittent = !wasInterrupted
		}
		h.usedNames[f.Name] = true
		found.ofSettings = append(found.ofSettings, f)
	}
	slices.SortStableFunc(found.ofSettings, compareByName)
	h.findingsByPlatform[series.ID] = found
}

func compareByName(a, b Finding) int {
	return diff.CompareNames(a.Name, b.Name)
}

func (h *hunter) newFinding(platform string, c *retest) Finding {
	first := c.trials[0]
	last := c.trials[len(c.trials)-1]
	f := Finding{
		Finding:  c.evidence.finding,
		Name:     h.unusedName(platform, c.rule, c.setting),
		Setting:  c.setting,
		Place:    c.place,
		Also:     c.otherSettings,
		Config:   last.configText,
		Expected: c.evidence.expected,
		Got:      last.redact(c.evidence.got),
	}
	if len(c.trials) > 1 {
		f.ComparedWith = first.configText
	}
	rule := h.plan.CheckerOptions.Rules[h.plan.ruleIndex(c.rule)]
	f.Rule = rule.ID
	f.Severity = cmp.Or(f.Severity, rule.Severity)
	f.Series = platform
	f.Subject = cmp.Or(f.Subject, c.setting)
	f.Message = first.redact(last.redact(c.evidence.message))
	switch c.rule {
	case repeat.CrashRule:
		f.Cause = repeat.CauseOf(f.Finding)
	case NotAppliedRule:
		f.Cause = strings.Trim(fmt.Sprint(c.symptoms), "[]")
	}
	return f
}

// unusedName returns a name for a finding, such as gcp-installer-crash-osDisk.diskType. It adds a number if that is taken.
func (h *hunter) unusedName(platform, rule, setting string) string {
	words := strings.FieldsFunc(platform+" "+rule+" "+strings.ReplaceAll(setting, "[]", ""), isNameSeparator)
	base := strings.Join(words, "-")
	name := base
	for number := 2; h.usedNames[name]; number++ {
		name = fmt.Sprintf("%s-%d", base, number)
	}
	return name
}

func isNameSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.'
}

// completeResult fills in the findings and the checker's result, once every round has ended.
func (h *hunter) completeResult() {
	reportChecker := h.plan.Options.Checker
	// So far, the checker's only findings are those of the plain configs.
	ofPlainConfigs := reportChecker.Result()
	for _, series := range ofPlainConfigs.Series {
		h.addPlainFindings(series.ID, ofPlainConfigs.Findings)
		h.addSettingFindings(series)
	}

	result := reportChecker.Result()
	result.Findings = []lint.Finding{}
	for _, f := range h.result.Findings {
		result.Findings = append(result.Findings, f.Finding)
	}
	if len(result.Series) == 0 && len(h.plan.Settings) > 0 {
		// The checker's own message is about the input of "check". One of those below says why nothing ran.
		result.Errors = slices.DeleteFunc(result.Errors, func(problem manifest.Problem) bool { return problem.Kind == manifest.ProblemNothing })
	}
	for _, wanted := range h.plan.Settings {
		if !h.matchedSettings[wanted] && h.ctx.Err() == nil {
			message := fmt.Sprintf(`the installer has no setting %q on these platforms; "openshift-install explain installconfig" lists the settings`, wanted)
			result.Errors = append(result.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: message})
		}
	}
	if len(result.Errors) == 0 && !anyWasChecked(h.result.Settings) && h.plan.Base == "" {
		message := "nothing was checked: every setting was skipped, or the installer rejected it"
		result.Errors = append(result.Errors, manifest.Problem{Kind: manifest.ProblemNothing, Message: message})
	}
	h.result.isSelective = h.plan.isSelective()
	result.UnusedIgnores = h.result.withTriedSubjects(result.UnusedIgnores)
	h.result.Checked = result
	h.result.Runs = h.runs.Load()
}

// addPlainFindings adds the findings of a platform's plain config. Of those that several machines share, it adds only the first.
func (h *hunter) addPlainFindings(platform string, findings []lint.Finding) {
	type identity struct {
		generation string
		key        lint.Key
	}
	seen := map[identity]bool{}
	for _, finding := range findings {
		id := identity{generation: finding.Generation, key: finding.Key().AnySubject().AnyKind().AnySeverity()}
		if finding.Series != platform || seen[id] {
			continue
		}
		seen[id] = true

		f := h.findingsByPlatform[platform].plain
		f.Finding = finding
		f.Name = h.unusedName(platform, finding.Rule, "plain")
		f.Expected = "manifests that pass " + finding.Rule
		f.Got = finding.Message
		h.usedNames[f.Name] = true
		h.result.Findings = append(h.result.Findings, f)
	}
}

// addSettingFindings adds the findings of a platform's settings that the user does not ignore.
// The checker applies the severities and the ignores, and counts each finding for its rule.
func (h *hunter) addSettingFindings(series *checker.Series) {
	for _, f := range h.findingsByPlatform[series.ID].ofSettings {
		h.result.all = append(h.result.all, f)
		notIgnored := h.plan.Options.Checker.Record(series, f.Name, f.Rule, f.Finding)
		if len(notIgnored) > 0 {
			f.Finding = notIgnored[0]
			h.result.Findings = append(h.result.Findings, f)
		}
	}
}

func anyWasChecked(rows []Row) bool {
	for _, row := range rows {
		if row.Outcome != Untried && row.Outcome != Rejected {
			return true
		}
	}
	return false
}
