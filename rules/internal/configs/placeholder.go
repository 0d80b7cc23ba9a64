package configs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Placeholder is the rule config-placeholder.
var Placeholder = lint.Rule{
	ID:       "config-placeholder",
	Severity: lint.Warning,
	Summary:  "a value in the install-config or the agent-config has not been filled in",
	Why: "The installer accepts a placeholder in many settings, such as an image, a role or a tag, and the install then fails " +
		"in the cloud. No other rule can check such a value.",
	Fix: "Fill in the value. If the file is a template, check what is rendered from it, or disable this rule.",
	Notes: "A placeholder for a credential, an SSH key or a certificate is not reported, since that is how such files are " +
		"committed.",
	Auxiliary: true,
	On:        onConfigs,
	Check:     checkPlaceholders,
}

// reminderPattern matches the words that people write to remind themselves, and the markers that they replace with sed.
var reminderPattern = regexp.MustCompile(`(?i:\b(?:change|replace)[-_]?me\b)|^(?:TODO|FIXME|TBD|__\w+__|%\w+%|@\w+@)$`)

// filledInLater are the keys, in lower case, that are kept out of Git although they are not secret.
var filledInLater = []string{"sshkey", "additionaltrustbundle", "username", "user", "proxy"}

func checkPlaceholders(p *lint.Pass, g *cluster.Generation) {
	p.Checked()
	for _, config := range configObjects(g) {
		reportPlaceholders(p, config.Root)
	}
}

func reportPlaceholders(p *lint.Pass, node *manifest.Node) {
	if slices.Contains(filledInLater, strings.ToLower(node.Name())) {
		return
	}
	for _, child := range node.Children() {
		reportPlaceholders(p, child)
	}
	mayBeCredential := node.IsHidden() && node.Text() != "..."
	if !node.IsScalar() || mayBeCredential || strings.Contains(node.Text(), manifest.Redacted) {
		return
	}
	if node.IsPlaceholder() || reminderPattern.MatchString(node.Text()) {
		p.Report(findingAt(node, "is the placeholder %.80q", node.Text()))
	}
}
