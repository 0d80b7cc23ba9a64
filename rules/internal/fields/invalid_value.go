package fields

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// InvalidValue is the rule invalid-value.
var InvalidValue = lint.Rule{
	ID:       "invalid-value",
	Severity: lint.Error,
	Summary:  "a field has a value that is not one of those its API allows",
	Why:      "The API server rejects the object, so the install can fail after cloud resources have been created.",
	Fix:      "Use one of the values that the message lists. They are case-sensitive.",
	FixInRound: "If the value comes from the install-config, change it there. Either way, the installer has a bug: it should " +
		"convert the value to the form that this API uses, or reject it in pkg/types/<platform>/validation/.",
	Notes: "The rule checks every kind that has a schema. It does not check lists that cloud providers keep extending, such as " +
		"instance types. Cluster API and Machine API often write the same value differently, such as \"required\" and \"Required\".",
	AppliesTo: applies.With(cluster.MachineAPI),
	On:        input.Manifests,
	ScansAll:  true,
	Check:     checkEnumerations,
}

func checkEnumerations(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		recordValidation(p, c)
	}
	for _, object := range g.Validate() {
		for _, violation := range object.Violations {
			if violation.Class != schema.NotInEnum {
				continue
			}
			finding := FindingOf(g, object, violation)
			// A kustomize base often has a marker such as REPLACE_ME, for an overlay to patch. A value in the wrong case is no marker.
			text := violation.Node.Text()
			if object.Object.IsPartial && text == strings.ToUpper(text) {
				finding.Severity = lint.Warning
			}
			p.Report(finding)
		}
	}
}

// FindingOf returns the finding for a violation of a schema.
func FindingOf(g *cluster.Generation, object cluster.ValidatedObject, violation schema.Violation) lint.Finding {
	finding := lint.Finding{Subject: g.Subject(object.Object), Predicate: violation.Message, Location: lint.AtNode(violation.Node)}
	if object.Machine != nil {
		finding.Subject = cmp.Or(object.Machine.Name, object.Object.String())
	}
	finding.MayBeNew = violation.MayBeNew
	if violation.IsUncertain {
		finding.Severity = lint.Warning
	}
	if violation.Node.IsFreeText() {
		finding.Value = ""
	}
	return finding
}

// recordValidation records in the pass whether the cluster's machines were validated, and why any could not be.
func recordValidation(p *lint.Pass, c *cluster.Cluster) {
	if c.SpecWasValidated {
		p.Checked()
	}
	for _, m := range c.Machines() {
		reason := cmp.Or(m.Unreadable, m.Incomplete)
		if reason != "" {
			p.Skip(reason)
		}
	}
}
