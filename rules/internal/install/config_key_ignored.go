package install

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// ConfigKeyIgnored is the rule config-key-ignored.
var ConfigKeyIgnored = lint.Rule{
	ID:       "config-key-ignored",
	Severity: lint.Error,
	Summary:  "the installer ignores or rejects an unknown key in the install-config",
	Why: "The cluster is created without the setting. For example, if \"publish: Internal\" is indented too far, the cluster " +
		"is public.",
	Fix: "Correct the key's spelling and indentation, or use an installer that supports it. Then generate the manifests " +
		"again in an empty directory.",
	FixInRound: "Correct the key's spelling and indentation in the install-config, or use an installer that supports it.",
	Notes: "This rule reads the installer's log, which reports only the first unknown key. If a built-in config has an unknown " +
		"key, the installer is too old for it, and repeat and rehearse skip that config.",
	Auxiliary: true,
	On:        input.Generations,
	Check:     checkLog,
}

func checkLog(p *lint.Pass, g *cluster.Generation) {
	if g.Log == nil {
		return
	}
	key, line := g.Log.UnknownConfigKey()
	if key == "" {
		p.Checked()
		return
	}
	p.Report(lint.Finding{
		Subject:  key,
		Message:  fmt.Sprintf("the installer ignored the install-config key %q, which is unknown or in the wrong place", key),
		Location: manifest.Location{Position: manifest.Position{File: g.Log.File, Line: line, Column: 1}},
	})
}
