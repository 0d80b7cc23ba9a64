package iam

import (
	"fmt"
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
	Summary:  "an IAM Allow statement can never apply to one of its actions, and no other statement grants that action",
	Why:      "The policy appears to allow the action, but every call is denied. This often shows up long after the install.",
	Fix: "Move these actions to their own statement, with a Resource that they support (often \"*\") and without the tag " +
		"condition.",
	Notes: "The finding is info where AWS is known to accept more than its Service Authorization Reference says, and a warning " +
		"if an attached policy is not in the input. A wildcard is reported only if none of the actions that it matches can be " +
		"allowed. See docs/aws.md for details.",
	On:    input.Manifests,
	Reads: policyObjects,
	Check: checkDeadGrants,
}

func checkDeadGrants(p *lint.Pass, g *cluster.Generation) {
	r := read(g.Objects)
	r.reportProblems(p)
	// A managed policy may be attached to several identities.
	reported := map[*statement]bool{}
	for _, id := range r.identities {
		for _, pol := range id.policies {
			for _, s := range pol.statements {
				if !reported[s] {
					reported[s] = checkStatement(p, id, pol, s)
				}
			}
		}
	}
}

// A deadAction is one of a statement's actions, which may have wildcards, that the statement can never allow.
type deadAction struct {
	action *manifest.Node
	cause  cause
}

// checkStatement reports the dead actions of a statement that nothing else grants the identity, and returns whether there were any.
func checkStatement(p *lint.Pass, id *identity, pol *policy, s *statement) (reported bool) {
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
		why := whyUngranted(id, s, lookUp(pattern.Text()))
		if why.certain {
			certain = append(certain, deadAction{action: pattern, cause: why})
		} else if why.isDead() {
			likely = append(likely, deadAction{action: pattern, cause: why})
		}
	}

	subject := pol.name + " " + s.label
	if certain != nil {
		finding := deadFinding(subject, "can never allow", certain)
		if len(id.unknownPolicies) > 0 {
			finding.Severity = lint.Warning
			finding.Predicate += "; an attached policy that is not in the input may grant the same access"
		}
		p.Report(finding)
	}
	if likely != nil {
		finding := deadFinding(subject, "according to the AWS reference (which is incomplete), cannot allow", likely)
		finding.Severity = lint.Info
		p.Report(finding)
	}
	return certain != nil || likely != nil
}

// whyUngranted returns a cause if the statement is dead for all of the actions, and at least one is not granted elsewhere.
// The cause is certain only if it is so for each of them.
func whyUngranted(id *identity, s *statement, actions []catalogue.Action) cause {
	var why cause
	for i, action := range actions {
		own := s.whyDead(action)
		if !own.isDead() {
			return cause{}
		}
		if i == 0 || !own.certain {
			why = own
		}
	}
	for _, action := range actions {
		if !id.mayAllow(action) {
			return why
		}
	}
	return cause{}
}

// mayAllow reports whether some Allow of the identity is not dead for an action. It ignores any Deny.
func (id *identity) mayAllow(action catalogue.Action) bool {
	for _, pol := range id.policies {
		for _, s := range pol.statements {
			if s.deny || s.appliesTo(action) == no {
				continue
			}
			if s.opaque || !s.whyDead(action).isDead() {
				return true
			}
		}
	}
	return id.isAdministrator()
}

// deadFinding returns a finding that lists the actions, grouped by their causes.
func deadFinding(subject, verb string, dead []deadAction) lint.Finding {
	var causes []cause
	actionsByReason := map[string][]string{}
	for _, d := range dead {
		if actionsByReason[d.cause.reason] == nil {
			causes = append(causes, d.cause)
		}
		actionsByReason[d.cause.reason] = append(actionsByReason[d.cause.reason], d.action.Text())
	}

	finding := lint.Finding{Subject: subject, Location: lint.AtNode(dead[0].action)}
	var clauses []string
	for _, c := range causes {
		clauses = append(clauses, fmt.Sprintf("%s (%s)", strings.Join(actionsByReason[c.reason], ", "), c.reason))
		finding.Related = append(finding.Related, lint.Related{Location: lint.AtNode(c.node), Message: c.reason})
	}
	finding.Predicate = verb + " " + strings.Join(clauses, " or ")
	return finding
}
