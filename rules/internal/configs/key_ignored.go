package configs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/configschema"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// KeyIgnored is the rule config-key-ignored.
var KeyIgnored = lint.Rule{
	ID:       "config-key-ignored",
	Severity: lint.Error,
	Summary:  "the installer ignores or rejects an unknown key in the install-config or the agent-config",
	Why: "The cluster is created without the setting. For example, if \"publish: Internal\" is indented too far, the cluster " +
		"is public.",
	Fix: "Correct the key's spelling and indentation, or use an installer that supports it. Then generate the manifests " +
		"again in an empty directory.",
	FixInRound: "Correct the key's spelling and indentation in the install-config, or use an installer that supports it.",
	Notes: "In a config file, every key is compared with those of the release, in any letter case. A key with no value is a " +
		"warning, as is one that the next release has, since that is often backported. Top-level keys that start with \"x-\" or a dot, " +
		"and \"sops\", are taken to be for other tools. In an install directory, this rule reads the installer's log, which reports " +
		"only the first unknown key. If a built-in config has an unknown key, the installer is too old for it, and repeat and " +
		"rehearse skip that config.",
	Auxiliary: true,
	On:        input.GenerationsAndConfigs,
	Check:     checkKeys,
}

func checkKeys(p *lint.Pass, g *cluster.Generation) {
	if g.Kind != input.Config {
		checkLog(p, g)
		return
	}
	p.Checked()
	for _, config := range configObjects(g) {
		for _, violation := range violationsIn(config, g) {
			if violation.IsUnknownKey {
				p.Report(unknownKeyFinding(violation))
			}
		}
	}
}

func unknownKeyFinding(violation configschema.Violation) lint.Finding {
	key := violation.Node
	location := lint.AtUnknownKey(key)
	subject := cmp.Or(strings.TrimPrefix(location.Field, "."), "an empty key")
	finding := lint.Finding{
		Subject:  subject,
		Message:  subject + " " + violation.Predicate,
		Location: location,
		Fix:      "Correct the key's spelling and indentation, or remove it. Some installers reject it, and others drop it with only a warning.",
	}
	if violation.IsUncertain || key.IsEmpty() && !strings.Contains(key.Name(), ":") {
		finding.Severity = lint.Warning
	}
	return finding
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
