// Package boot holds the rules on what the first machines boot from: the Ignition configs, and the agent-based installer's manifests.
package boot

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Invalid is the rule ignition-invalid.
var Invalid = lint.Rule{
	ID:       "ignition-invalid",
	Severity: lint.Error,
	Summary:  "an Ignition config is invalid, or a file, script or unit in it is broken",
	Why:      "The machine fails to boot, or the bootstrap stops partway. The install then times out, with the cause only in that machine's journal.",
	Fix:      "If you edited or copied the config, correct that. Otherwise create the Ignition configs again in an empty directory.",
	FixInRound: "Correct the file's template in the installer, under data/data/bootstrap or data/data/agent. " +
		"The line is that of the rendered file.",
	Notes: "The rule runs Ignition's own validator. It also parses the shell scripts, systemd units, YAML and JSON that the config writes, " +
		"looks for a template's `<no value>`, and checks that the config has each program under /usr/local or /opt that a unit runs. " +
		"Messages never quote a file's contents. Content that is fetched from a URL is not checked.",
	On:    input.Manifests,
	Check: checkConfigs,
}

func checkConfigs(p *lint.Pass, g *cluster.Generation) {
	for _, config := range g.Input.Ignition {
		p.Checked()
		for _, defect := range config.Defects() {
			p.Report(defectFinding(config, defect))
		}
	}
}

func defectFinding(config *ignition.Config, defect ignition.Defect) lint.Finding {
	finding := lint.Finding{Subject: config.Name(), Predicate: defect.Predicate}
	finding.Position = manifest.Position{File: config.Path, Line: max(defect.Line, 1), Column: max(defect.Column, 1)}
	finding.Field = defect.Field
	if defect.File != nil {
		finding.Subject = cmp.Or(defect.File.Name, finding.Subject) // a file with no path has no name
		finding.File = config.PathOf(defect.File)
	}
	if defect.IsDoubtful {
		finding.Severity = lint.Warning
	}
	return finding
}

func startOf(file string) manifest.Position { return manifest.Position{File: file, Line: 1, Column: 1} }
