// Package knownbug lists the known bugs of the installer, and recognises the findings that they cause.
package knownbug

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Bug is one row of the table.
type Bug struct {
	// ID is stable, since reports have it.
	ID string
	// Platforms are keys of the install-config. They are empty for a bug on any platform.
	Platforms []string
	// Summary says what goes wrong, and Workaround what the user can do. Each is one or more sentences.
	Summary, Workaround string
	// Source is a file of the installer, below pkg/.
	Source string
	// Affected lists the releases whose installer showed the bug, and Unaffected those whose installer did not, or lacks the setting.
	// Both are separated by spaces. Any other release is unknown.
	Affected, Unaffected string

	// isTriggeredBy reports whether an install-config can show the bug. It is nil if any can, or if the symptom says enough.
	isTriggeredBy func(*cluster.InstallConfig) bool
	// showsAt finds the setting with which a config is sure to meet the bug. It is nil unless the config alone decides it, and the installer does not say what is wrong.
	showsAt  settingFinder
	symptoms []symptom
}

// A symptom is a finding that a bug causes.
type symptom struct {
	rule string
	// text is a part of the finding's field, subject or message. It is empty to match any finding of the rule.
	text string
}

// Candidates returns the bugs that an installer of the target's release may have on a platform.
func Candidates(platform string, target release.Target) []*Bug {
	var bugs []*Bug
	for _, bug := range All() {
		isOnPlatform := len(bug.Platforms) == 0 || slices.Contains(bug.Platforms, strings.ToLower(platform))
		if isOnPlatform && bug.MayAffect(target) {
			bugs = append(bugs, bug)
		}
	}
	return bugs
}

// TriggeredBy returns those of the bugs that an install-config can show. Without a config, those are the bugs that need no setting.
func TriggeredBy(config *cluster.InstallConfig, bugs []*Bug) []*Bug {
	var triggered []*Bug
	for _, bug := range bugs {
		if bug.isTriggeredBy == nil || config != nil && bug.isTriggeredBy(config) {
			triggered = append(triggered, bug)
		}
	}
	return triggered
}

// SettingIn returns the setting of a config that the bug will spoil, or nil. For a setting that is left out, that node is absent.
func (b *Bug) SettingIn(config *cluster.InstallConfig) *manifest.Node {
	if b.showsAt == nil {
		return nil
	}
	if settings := b.showsAt(config); len(settings) > 0 {
		return settings[0]
	}
	return nil
}

// Causing returns the first of the bugs that causes a finding of a rule, or nil. The texts are its field, subject and message.
func Causing(bugs []*Bug, rule string, texts ...string) *Bug {
	for _, bug := range bugs {
		for _, s := range bug.symptoms {
			if s.rule == rule && strings.Contains(strings.Join(texts, "\n"), s.text) {
				return bug
			}
		}
	}
	return nil
}

// MayAffect reports whether the target may have the bug. A release that was not tested may have it if a tested neighbour does.
func (b *Bug) MayAffect(target release.Target) bool {
	if !target.HasRelease() {
		return true
	}
	unaffected := versionsIn(b.Unaffected)
	for _, affected := range versionsIn(b.Affected) {
		// The bug may be in every release between the nearest unaffected ones on each side.
		isRuledOut := false
		for _, other := range unaffected {
			isFixedBy := affected.IsBefore(other) && !target.First.IsBefore(other)
			isNewerThan := other.IsBefore(affected) && !other.IsBefore(target.Last)
			if isFixedBy || isNewerThan {
				isRuledOut = true
			}
		}
		if !isRuledOut {
			return true
		}
	}
	return false
}

func versionsIn(list string) []release.Version {
	var versions []release.Version
	for text := range strings.FieldsSeq(list) {
		versions = append(versions, release.MustParse(text))
	}
	return versions
}

// Rules lists the rules that find the bug.
func (b *Bug) Rules() []string {
	var rules []string
	for _, s := range b.symptoms {
		rules = append(rules, s.rule)
	}
	return slices.Compact(rules)
}

// Releases lists those in which the bug was seen, for a message.
func (b *Bug) Releases() string { return strings.Join(strings.Fields(b.Affected), ", ") }

// Explanation says what the bug is, and how to work around it, for a finding's advice.
func (b *Bug) Explanation() string {
	return fmt.Sprintf("a known installer bug (%s, seen in %s). %s %s", b.ID, b.Releases(), b.Summary, b.Workaround)
}
