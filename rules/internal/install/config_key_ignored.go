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
	Summary:  "the installer does not know a key of the install-config, and drops or rejects it",
	Why:      "The cluster is built without the setting. With publish: Internal indented too far, for example, it is public.",
	Fix:      "Correct the key's spelling and indentation, or use an installer that supports it, and generate again in an empty directory.",
	Notes: "This reads the installer's log, which names only the first unknown key. If a built-in config has such a key, " +
		"the installer is too old for it, and repeat and rehearse skip that config.",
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
		Message:  fmt.Sprintf("the installer does not know the install-config key %q at that place, and ignored it", key),
		Location: manifest.Location{Position: manifest.Position{File: g.Log.File, Line: line, Column: 1}},
	})
}
