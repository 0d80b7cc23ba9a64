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

const offeringsAction = "ec2:DescribeInstanceTypeOfferings"

// MissingPermission is the rule iam-missing-permission.
var MissingPermission = lint.Rule{
	ID:       "iam-missing-permission",
	Severity: lint.Error,
	Summary:  "the installer's policy lacks an action that the install-config needs",
	Why: "The installer checks its permissions only in create cluster, and not at all if credentialsMode is set. Without " +
		offeringsAction + " it guesses instance types, or with an edge pool fails; without the others it may fail half way.",
	Fix: "Add the statement shown to the policy of the identity that installs, and remove any Deny of those actions.",
	Notes: "It runs only on the policies given by --installer-policy. The error is for " + offeringsAction + " where a pool has no " +
		"type or no zones. All else is one warning, since the installer's list is stricter than what works in practice. " +
		"Boundaries and organisation policies can still deny what is granted here.",
	// In repeat, the policy is checked once, before any round is started.
	On:    []input.Kind{input.Standalone, input.InstallDir, input.RoundConfig},
	Check: checkPermissions,
}

func checkPermissions(p *lint.Pass, g *cluster.Generation) {
	if len(p.InstallerPolicies()) == 0 {
		return
	}
	installer, ok := installerIdentity(p, !g.Kind.IsGeneration())
	for _, config := range g.Configs {
		switch {
		case config.Platform().Name() != "aws":
		case !ok:
			p.Skip("an installer policy could not be read")
		default:
			checkConfig(p, installer, config)
		}
	}
}

// installerIdentity joins all that was given. Mistakes are reported once, and not for each generation.
func installerIdentity(p *lint.Pass, reportMistakes bool) (installer *identity, ok bool) {
	installer, ok = &identity{}, true
	for _, objects := range p.InstallerPolicies() {
		r := read(objects)
		if len(r.identities)+len(r.mistakes) == 0 {
			r.mistakes = []mistake{{objects[0].Root, "--installer-policy: the file holds no IAM policy of an identity"}}
		}
		ok = ok && len(r.mistakes) == 0
		if reportMistakes {
			r.reportMistakes(p)
		}
		if len(r.identities) > 1 && slices.ContainsFunc(objects, func(o *manifest.Object) bool { return o.Root.Key("UserDetailList").IsSet() }) {
			p.Skip("an installer policy file describes several identities, whose grants were added up")
		}
		for _, who := range r.identities {
			installer.policies = append(installer.policies, who.policies...)
			installer.unseen = append(installer.unseen, who.unseen...)
		}
	}
	return installer, ok
}

func checkConfig(p *lint.Pass, installer *identity, config *cluster.InstallConfig) {
	judged := map[string]bool{}
	lacks := func(name string) bool {
		if judged[name] {
			return false
		}
		judged[name] = true
		action := catalogue.Action{Name: name, ARNs: []string{"*"}, TakesTags: true}
		if known := lookUp(name); len(known) == 1 {
			action = known[0]
		}
		granted := installer.grants(action)
		p.Checked()
		if granted == depends && len(installer.unseen) > 0 {
			p.Skip("cannot tell what an attached policy grants, since its document was not given")
		} else if granted == depends {
			p.Skip("cannot tell whether some actions are granted, since that depends on a condition or a resource")
		}
		return granted == no
	}
	if why := looksUpOfferings(config); why != nil && lacks(offeringsAction) {
		p.Report(lint.Finding{
			Subject:  offeringsAction,
			Message:  fmt.Sprintf("the installer's policy does not grant %s, which generation needs because %s", offeringsAction, why.reason),
			Location: lint.AtNode(why.field),
			Related:  policyPlace(installer),
			Snippet:  statementFor([]string{offeringsAction}),
		})
	}
	finding := lint.Finding{Severity: lint.Warning, Subject: "installer policy"}
	var missing, clauses []string
	for _, group := range permissionGroups() {
		why := group.when(config)
		if why == nil {
			continue
		}
		lacking := slices.DeleteFunc(strings.Fields(group.actions), func(name string) bool { return !lacks(name) })
		if len(lacking) == 0 {
			continue
		}
		if group.phase == toDestroy {
			why.reason += "; only to destroy"
		}
		missing = append(missing, lacking...)
		clauses = append(clauses, fmt.Sprintf("%s (%s)", strings.Join(lacking, ", "), why.reason))
		finding.Related = append(finding.Related, lint.Related{Location: lint.AtNode(why.field), Message: group.name + ": " + why.reason})
	}
	if len(missing) > 0 {
		finding.Message = fmt.Sprintf("the installer's policy lacks %d of the actions that this install-config needs: %s", len(missing), strings.Join(clauses, "; "))
		finding.Location = finding.Related[0].Location
		finding.Related = append(policyPlace(installer), finding.Related[1:]...)
		finding.Snippet = statementFor(missing)
		p.Report(finding)
	}
}

func policyPlace(installer *identity) []lint.Related {
	for _, pol := range installer.policies {
		if len(pol.statements) > 0 {
			return []lint.Related{{Location: lint.AtNode(pol.statements[0].node), Message: "the installer's policy"}}
		}
	}
	return nil
}

// statementFor needs no escaping, since the names are our own.
func statementFor(actions []string) string {
	var lines []string
	for row := range slices.Chunk(slices.Sorted(slices.Values(actions)), 3) {
		lines = append(lines, `    "`+strings.Join(row, `", "`)+`"`)
	}
	return "{\n  \"Effect\": \"Allow\",\n  \"Action\": [\n" + strings.Join(lines, ",\n") + "\n  ],\n  \"Resource\": \"*\"\n}"
}
