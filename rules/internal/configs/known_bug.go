package configs

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/knownbug"
	"github.com/manifestlint/manifestlint/lint/release"
)

// KnownBug is the rule known-installer-bug.
var KnownBug = lint.Rule{
	ID:       "known-installer-bug",
	Severity: lint.Warning,
	Summary:  "the install-config will trigger a known bug of the installer",
	Why:      "The installer does not say what is wrong, and usually creates a cluster that differs from the install-config.",
	Fix:      "Use the workaround that the finding gives, or a release that does not have the bug.",
	Notes: "docs/installer-faults.md lists the bugs. If the release is not known, a bug that the newest installer no longer has " +
		"is info. Panics, and bugs that depend on the order of a cloud's replies, are left " +
		"out. So is the agent-based installer, which does not write the manifests concerned.",
	Auxiliary: true,
	On:        onConfigs,
	Check:     checkKnownBugs,
}

func checkKnownBugs(p *lint.Pass, g *cluster.Generation) {
	config := g.Clusters[0].Config
	if config == nil || g.Input.AgentConfig != nil {
		return
	}
	p.Checked()
	for _, bug := range knownbug.Candidates(config.PlatformName(), g.Target) {
		setting := bug.SettingIn(config)
		if setting == nil {
			continue
		}
		finding := lint.Finding{
			Subject:  bug.ID,
			Message:  fmt.Sprintf("%s (seen in the installers of %s)", strings.TrimSuffix(bug.Summary, "."), bug.Releases()),
			Location: lint.AtSetting(setting),
			KnownBug: bug.ID,
			Fix:      bug.Workaround,
		}
		if !g.Target.HasRelease() && !bug.MayAffect(release.Exactly(release.Newest())) {
			finding.Severity = lint.Info
			finding.Fix += " Newer releases do not have the bug; give yours with --release."
		}
		p.Report(finding)
	}
}
