package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// NotAppliedRule is the rule for a setting that does not land as it should.
const NotAppliedRule = "setting-not-applied"

// A suspicion is a finding that has not been confirmed.
type suspicion struct {
	rule, setting string
	place         Place
	// cause is equal for suspicions that are one finding.
	cause string
	// configs end with the one that shows it. One before that is what it is compared with.
	configs []config
	// seenIn are the trials that raised it, which may have had more in their configs.
	seenIn []*trial
	// rank is lower for the more telling of one cause's suspicions.
	rank int
	// needsItsPools is set if leaving a pool out would show a difference that is no fault.
	needsItsPools bool
	// shows is asked only if each trial ended as the rule needs: in a panic, or else with a generation.
	shows func([]*trial) (evidence, bool)
}

// evidence is what the trials showed. For another rule's finding, that is the finding itself.
type evidence struct {
	message, expected, got string
	finding                lint.Finding
}

func (s suspicion) shownBy(trials []*trial) (evidence, bool) {
	wanted := Landed
	if s.rule == repeat.CrashRule {
		wanted = Crashed
	}
	if slices.ContainsFunc(trials, func(t *trial) bool { return t.outcome != wanted }) {
		return evidence{}, false
	}
	return s.shows(trials)
}

func (s suspicion) last() config { return s.configs[len(s.configs)-1] }

// bySize puts first the suspicion that is best to report, and leaves no tie to chance.
func bySize(a, b suspicion) int {
	return cmp.Or(a.rank-b.rank, len(a.last())-len(b.last()), strings.Compare(a.setting, b.setting), strings.Compare(fmt.Sprint(a.configs), fmt.Sprint(b.configs)))
}

// suspectTrials gives the panics, and the findings that the plain config does not have.
func (l *lab) suspectTrials() (suspicions []suspicion) {
	l.mu.Lock()
	tried := slices.Clone(l.tried)
	l.mu.Unlock()
	plain := l.try(nil)
	for _, c := range tried {
		if len(c) <= len(l.steadying) {
			continue
		}
		t := l.tryExactly(c)
		about := suspicionAbout(c, t)
		if t.outcome == Crashed {
			suspicions = append(suspicions, about.ofCrash(t))
		}
		for _, f := range t.findings {
			if !c.mayExplain(f) && findLike(plain.findings, f) < 0 {
				suspicions = append(suspicions, about.ofFinding(f))
			}
		}
	}
	return suspicions
}

// suspicionAbout starts a suspicion about a config's last assignment, which is the one that is being tried.
func suspicionAbout(c config, t *trial) suspicion {
	about := suspicion{setting: PlainSetting, place: InConfig, configs: []config{c}, seenIn: []*trial{t}}
	if len(c) > 0 {
		own := c[len(c)-1]
		about.setting = strings.TrimSuffix(own.setting, "[]")
		about.place = own.place
	}
	return about
}

// ofCrash knows a panic by its frame, since the message may hold the value.
func (s suspicion) ofCrash(t *trial) suspicion {
	frameOf := func(t *trial) string { return t.reason[max(0, strings.LastIndex(t.reason, ", in ")):] }
	s.rule, s.cause = repeat.CrashRule, frameOf(t)
	s.shows = func(trials []*trial) (evidence, bool) {
		got := trials[0].reason
		return evidence{message: got, expected: "manifests, or an error that names the setting", got: got}, frameOf(trials[0]) == frameOf(t)
	}
	return s
}

func (s suspicion) ofFinding(f lint.Finding) suspicion {
	s.rule, s.cause = f.Rule, f.Rule+fieldpath.WithoutIndexes(f.Field)
	s.shows = func(trials []*trial) (evidence, bool) {
		at := findLike(trials[0].findings, f)
		if at < 0 {
			return evidence{}, false
		}
		again := trials[0].findings[at]
		return evidence{message: again.Message, expected: "manifests that pass " + f.Rule + ", or an error that names the setting", got: again.Message, finding: again}, true
	}
	return s
}

func findLike(findings []lint.Finding, f lint.Finding) int {
	return slices.IndexFunc(findings, func(like lint.Finding) bool {
		return like.Rule == f.Rule && like.Severity == f.Severity && fieldpath.WithoutIndexes(like.Field) == fieldpath.WithoutIndexes(f.Field)
	})
}

// mayExplain reports whether a finding objects to a value that was made up, and passed on as it was.
func (c config) mayExplain(f lint.Finding) bool {
	judgesValues := slices.Contains([]string{"schema-violation", "provider-refusal", "invalid-value", "dangling-reference"}, f.Rule)
	return judgesValues && slices.ContainsFunc(c, func(a assignment) bool {
		return a.isMadeUp && strings.Contains(f.Message+f.Value, strings.Trim(a.value.String(), `["]`))
	})
}
