package fields

import (
	"cmp"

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
	Summary:  "an enumerated field holds a value that its API refuses",
	Why: "The install fails after cloud resources have been made. The two APIs often spell one value differently, as with " +
		"required and Required.",
	Fix:       "Use one of the values that the message lists, in that exact case.",
	Notes:     "It serves every kind that has a schema. Lists that the clouds keep extending, such as instance types, are not judged.",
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
			if violation.Class == schema.NotInEnum {
				p.Report(FindingOf(g, object, violation))
			}
		}
	}
}

// FindingOf returns the finding for a violation of a schema.
func FindingOf(g *cluster.Generation, object cluster.ValidatedObject, violation schema.Violation) lint.Finding {
	finding := lint.Finding{Subject: g.Subject(object.Object), Predicate: violation.Message, Location: lint.AtNode(violation.Node)}
	if object.Machine != nil {
		finding.Subject = cmp.Or(object.Machine.Name, object.Object.String())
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
