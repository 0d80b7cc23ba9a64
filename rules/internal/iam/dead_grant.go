package iam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
)

// DeadGrant is the rule iam-dead-grant.
var DeadGrant = lint.Rule{
	ID:       "iam-dead-grant",
	Severity: lint.Error,
	Summary:  "an Allow can never apply to an action that it names, and nothing else grants that action",
	Why:      "The policy reads as if the action were allowed, yet every such call is denied, often long after the install.",
	Fix:      `Move those actions to a statement of their own, with a Resource that fits them (often "*") and without the tag condition.`,
	Notes: "It is info where AWS is known to be looser than its own reference, and a warning where an attached policy is not " +
		"in the input. A wildcard counts only if every action that it matches is dead. docs/aws.md has the details.",
	Reads: []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any, Where: Reads}},
	On:    input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		r := read(g.Objects)
		r.reportMistakes(p)
		reported := map[*statement]bool{}
		for _, who := range r.identities {
			for _, pol := range who.policies {
				for _, s := range pol.statements {
					// A managed policy may be attached to several identities.
					reported[s] = reported[s] || checkStatement(p, who, pol, s)
				}
			}
		}
	},
}

func (r *reader) reportMistakes(p *lint.Pass) {
	for _, m := range r.mistakes {
		p.Skip("a policy is malformed")
		p.Reject(m.node, m.message)
	}
}

type deadAction struct {
	node *manifest.Node
	cause
}

func checkStatement(p *lint.Pass, who *identity, pol *policy, s *statement) (reported bool) {
	if s.opaque {
		return false
	}
	p.Checked()
	if s.deny || s.notAction {
		return false
	}
	var certain, likely []deadAction
	for _, pattern := range s.actions {
		if isUnknown(pattern) {
			continue
		}
		switch why := whyUngranted(who, s, lookUp(pattern.Text())); {
		case why.certain:
			certain = append(certain, deadAction{pattern, why})
		case why.reason != "":
			likely = append(likely, deadAction{pattern, why})
		}
	}
	subject := pol.name + " " + s.label
	if certain != nil {
		finding := deadFinding(subject, "can never allow", certain)
		if len(who.unseen) > 0 {
			finding.Severity = lint.Warning
			finding.Predicate += "; an attached policy that is not in the input may make up for it"
		}
		p.Report(finding)
	}
	if likely != nil {
		finding := deadFinding(subject, "by AWS's reference, which has gaps, cannot allow", likely)
		finding.Severity = lint.Info
		p.Report(finding)
	}
	return certain != nil || likely != nil
}

// whyUngranted gives a cause if the statement is dead for all of the actions, and at least one is not granted elsewhere.
func whyUngranted(who *identity, s *statement, actions []catalogue.Action) cause {
	var why cause
	for i, action := range actions {
		own := s.whyDead(action)
		if own.reason == "" {
			return cause{}
		}
		if i == 0 || !own.certain {
			why = own
		}
	}
	grantedElsewhere := func(action catalogue.Action) bool {
		for _, pol := range who.policies {
			for _, other := range pol.statements {
				if !other.deny && other.appliesTo(action) != no && (other.opaque || other.whyDead(action).reason == "") {
					return true
				}
			}
		}
		return (&identity{unseen: who.unseen}).grants(action) == yes
	}
	if !slices.ContainsFunc(actions, func(action catalogue.Action) bool { return !grantedElsewhere(action) }) {
		return cause{}
	}
	return why
}

func deadFinding(subject, verb string, dead []deadAction) lint.Finding {
	finding := lint.Finding{Subject: subject, Location: lint.AtNode(dead[0].node)}
	var clauses []string
	for len(dead) > 0 {
		first := dead[0]
		var names []string
		dead = slices.DeleteFunc(dead, func(d deadAction) bool {
			if d.reason == first.reason {
				names = append(names, d.node.Text())
			}
			return d.reason == first.reason
		})
		clauses = append(clauses, fmt.Sprintf("%s (%s)", strings.Join(names, ", "), first.reason))
		finding.Related = append(finding.Related, lint.Related{Location: lint.AtNode(first.cause.node), Message: first.reason})
	}
	finding.Predicate = verb + " " + strings.Join(clauses, ", nor ")
	return finding
}
