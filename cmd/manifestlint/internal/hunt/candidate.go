package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
)

// NotAppliedRule is the rule for a setting that does not reach the manifests as it should.
const NotAppliedRule = "setting-not-applied"

// A candidate is a finding that has not been confirmed.
type candidate struct {
	rule    string
	setting string
	place   Place
	cause   cause
	// symptoms say how the setting is not applied, if that is the bug.
	symptoms []Symptom
	// configs end with the one that shows the bug. If there is one before it, that is what it is compared with.
	configs []config
	// seenIn are the trials in which the bug was first seen. Their configs may have had more assignments.
	seenIn []*trial
	// detector looks for the bug in other trials of the configs.
	detector detector
	// rank is lower for the more convincing of the candidates with one cause.
	rank int
	// needsItsPools is set if leaving a pool out of the configs would show a difference that is no bug.
	needsItsPools bool
}

// A cause is equal for the candidates that are one bug.
type cause struct {
	key lint.Key
	// detail tells apart the bugs that a key cannot: it has a panic's frame, or the symptoms of a setting.
	detail string
}

// notAppliedCause returns a cause that all the settings under one key of a scope share, if they have the same symptoms.
func notAppliedCause(s *setting, symptoms string) cause {
	return cause{key: lint.Key{Rule: NotAppliedRule, Subject: s.chain[0].name}, detail: symptoms}
}

// A detector reports whether some trials show one particular bug. It gets a trial for each config of its candidate.
// Each of them has a generation, or for a panic's detector, has panicked.
type detector interface {
	detect(trials []*trial) (observation, bool)
}

// observation is what a detector saw.
type observation struct {
	message, expected, got string
	// finding is set if one of the ordinary rules found the bug.
	finding lint.Finding
}

// detectIn reports whether some trials of the candidate's configs show its bug.
func (c *candidate) detectIn(trials []*trial) (observation, bool) {
	wanted := Landed
	if c.rule == repeat.CrashRule {
		wanted = Crashed
	}
	for _, t := range trials {
		if t.outcome != wanted {
			return observation{}, false
		}
	}
	return c.detector.detect(trials)
}

// failingConfig returns the config that shows the bug.
func (c *candidate) failingConfig() config {
	return c.configs[len(c.configs)-1]
}

// compareCandidates puts first the candidate that is best to report. It leaves no tie to be decided by timing.
func compareCandidates(a, b candidate) int {
	return cmp.Or(
		cmp.Compare(a.rank, b.rank),
		cmp.Compare(len(a.failingConfig()), len(b.failingConfig())),
		cmp.Compare(a.setting, b.setting),
		cmp.Compare(fmt.Sprint(a.configs), fmt.Sprint(b.configs)),
	)
}

// trialCandidates returns a candidate for each panic in the trials so far, and for each finding that the plain config lacks.
func (r *runner) trialCandidates() []candidate {
	r.mu.Lock()
	tried := slices.Clone(r.tried)
	r.mu.Unlock()

	inPlainConfig := map[lint.Key]bool{}
	for _, f := range r.try(nil).findings {
		inPlainConfig[keyAcrossTrials(f)] = true
	}

	var candidates []candidate
	for _, c := range tried {
		isPlain := len(c) <= len(r.stabilizers)
		if isPlain {
			continue
		}
		t := r.tryExactly(c)
		if t.outcome == Crashed {
			candidates = append(candidates, panicCandidate(c, t))
		}
		for _, f := range t.findings {
			if !inPlainConfig[keyAcrossTrials(f)] && !objectsToMadeUpValue(f, c) {
				candidates = append(candidates, findingCandidate(c, t, f))
			}
		}
	}
	return candidates
}

// keyAcrossTrials returns a key that is equal for one rule's findings on one field, whichever machine has them.
func keyAcrossTrials(f lint.Finding) lint.Key {
	return f.Key().AnySubject().AnyKind().AnyIndex()
}

// valueRules are the rules that validate a value, and so may reject one that was made up.
var valueRules = []string{"schema-violation", "provider-refusal", "invalid-value", "dangling-reference"}

// objectsToMadeUpValue reports whether a finding is about a value that was made up, and that the installer merely passed on.
func objectsToMadeUpValue(f lint.Finding, c config) bool {
	if !slices.Contains(valueRules, f.Rule) {
		return false
	}
	for _, a := range c {
		if a.isMadeUp && strings.Contains(f.Message+f.Value, a.value.bare()) {
			return true
		}
	}
	return false
}

// candidateForTrial starts a candidate that blames a config's last assignment.
func candidateForTrial(rule string, c config, t *trial) candidate {
	result := candidate{rule: rule, setting: PlainSetting, place: InConfig, configs: []config{c}, seenIn: []*trial{t}}
	if len(c) > 0 {
		result.setting = c.last().settingName()
		result.place = c.last().place
	}
	return result
}

func panicCandidate(c config, t *trial) candidate {
	result := candidateForTrial(repeat.CrashRule, c, t)
	result.cause = cause{key: lint.Key{Rule: repeat.CrashRule}, detail: panicFrame(t)}
	result.detector = panicDetector{frame: panicFrame(t)}
	return result
}

// panicFrame returns the frame that a trial panicked in, or the whole message if it names none.
// The frame identifies a panic better than the message, which may hold the value that was tried.
func panicFrame(t *trial) string {
	start := strings.LastIndex(t.reason, ", in ")
	if start < 0 {
		return t.reason
	}
	return t.reason[start:]
}

// A panicDetector looks for a panic in one frame.
type panicDetector struct{ frame string }

func (d panicDetector) detect(trials []*trial) (observation, bool) {
	t := trials[0]
	seen := observation{message: t.reason, expected: "valid manifests, or a validation error for the setting", got: t.reason}
	return seen, panicFrame(t) == d.frame
}

func findingCandidate(c config, t *trial, f lint.Finding) candidate {
	result := candidateForTrial(f.Rule, c, t)
	result.cause = cause{key: keyAcrossTrials(f).AnySeverity()}
	result.detector = findingDetector{key: keyAcrossTrials(f)}
	return result
}

// A findingDetector looks for a finding of one of the ordinary rules.
type findingDetector struct{ key lint.Key }

func (d findingDetector) detect(trials []*trial) (observation, bool) {
	for _, f := range trials[0].findings {
		if keyAcrossTrials(f) == d.key {
			expected := "manifests that pass " + f.Rule + ", or a validation error for the setting"
			return observation{message: f.Message, expected: expected, got: f.Message, finding: f}, true
		}
	}
	return observation{}, false
}
