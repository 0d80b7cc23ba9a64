package hunt

import (
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// This file makes a Result a [baseline.Hunt].

// SettingOf returns the setting that shows a finding.
func (h *Result) SettingOf(finding *lint.Finding) string {
	for _, f := range h.all {
		if f.Name == finding.Generation {
			return f.Setting
		}
	}
	return PlainSetting
}

// WasTried reports whether the hunt would have found a bug in a setting. Some bugs are named after a setting beside
// the one that was tried, so in a full hunt it is enough that something under the same key was.
func (h *Result) WasTried(platform, setting string) bool {
	if setting == PlainSetting {
		return true
	}
	for _, row := range h.Settings {
		if row.Platform != platform || row.Outcome == Untried && row.Value == "" || row.Outcome == Rejected {
			continue
		}
		if fieldpath.IsWithin(row.Setting, setting) || !h.isSelective && firstKey(row.Setting) == firstKey(setting) {
			return true
		}
	}
	return false
}

func firstKey(setting string) string {
	key, _, _ := strings.Cut(setting, ".")
	return strings.TrimSuffix(key, "[]")
}

// IsShared reports whether a setting was tried at the top level of the install-config.
func (h *Result) IsShared(setting string) bool {
	for _, f := range h.all {
		if f.Setting == setting && f.Place == InConfig {
			return true
		}
	}
	return false
}

// DropKnown removes the findings that a baseline covers. The result's Checked must be the one that was compared.
func (h *Result) DropKnown(comparison *baseline.Comparison) {
	rest := []Finding{}
	for i, f := range h.Findings {
		if !comparison.IsKnown(&h.Checked.Findings[i]) {
			rest = append(rest, f)
		}
	}
	h.Findings = rest
}

// withTriedSubjects drops the ignore entries for settings that were not tried, since nothing was checked against those.
func (h *Result) withTriedSubjects(entries []lint.Ignore) []lint.Ignore {
	kept := []lint.Ignore{}
	for _, entry := range entries {
		isUntried := h.isSelective
		for _, rows := range groupBySetting(h.Settings) {
			if rows[0].Setting == entry.Subject && entry.AppliesTo(rows[0].Platform) {
				isUntried = !anyTried(rows)
			}
		}
		if !isUntried {
			kept = append(kept, entry)
		}
	}
	return kept
}

// excusesBySetting sorts the known and the ignored problems by the settings that show them.
func (h *Result) excusesBySetting(source *report.RunFacts) map[settingID][]report.Excuse {
	excuses := map[settingID][]report.Excuse{}
	for _, excuse := range source.Excuses() {
		id := settingID{platform: excuse.Series, name: PlainSetting}
		for _, f := range h.all {
			isSame := f.Series == excuse.Series && f.Rule == excuse.Rule && f.Subject == excuse.Subject
			if isSame && (excuse.Setting == "" || excuse.Setting == f.Setting) {
				id = f.settingID()
			}
		}
		excuses[id] = append(excuses[id], excuse)
	}
	return excuses
}
