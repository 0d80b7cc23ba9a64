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
	Summary:  "the installer's IAM policy lacks a permission that the install-config needs",
	Why: "The installer checks its permissions only in \"create cluster\", and not at all if credentialsMode is set. Without " +
		"ec2:DescribeInstanceTypeOfferings it guesses instance types, or fails if there is an edge pool. Without other " +
		"permissions it may fail partway through the install.",
	Fix: "Add the statement shown to the policy of the user or role that runs the installer, and remove any Deny for these " +
		"actions.",
	Notes: "This rule runs only on the policies given with --installer-policy. A missing ec2:DescribeInstanceTypeOfferings is " +
		"an error if a pool has no instance type or no zones. All other missing actions are reported in one warning, because the " +
		"installer's list is stricter than what works in practice. Permissions boundaries and service control policies can still " +
		"deny an action that the policy grants.",
	// In repeat, the policy is checked once, before any round is started.
	On:    []input.Kind{input.Standalone, input.InstallDir, input.RoundConfig, input.Config},
	Check: checkPermissions,
}

func checkPermissions(p *lint.Pass, g *cluster.Generation) {
	if len(p.InstallerPolicies()) == 0 {
		return
	}
	// A malformed policy is reported once, and not for each generation.
	installer, isReadable := installerIdentity(p, !g.Kind.IsOneCluster())
	for _, config := range g.Configs {
		if config.Platform().Name() != "aws" || slices.Contains(g.Input.ConfigsCheckedApart, config.Holder) {
			continue
		}
		if !isReadable {
			p.Skip("an installer policy could not be read")
			continue
		}
		c := permissionChecker{pass: p, installer: installer, config: config, seen: map[string]bool{}}
		c.checkOfferings()
		c.checkGroups()
	}
}

// installerIdentity joins all the policies that were given into one identity. It reports false if one is malformed.
func installerIdentity(p *lint.Pass, reportsProblems bool) (installer *identity, isReadable bool) {
	installer = &identity{}
	isReadable = true
	for _, objects := range p.InstallerPolicies() {
		r := read(objects)
		if len(r.identities) == 0 && len(r.problems) == 0 {
			r.problems = []problem{{node: objects[0].Root, message: "--installer-policy: the file has no identity-based IAM policy"}}
		}
		if len(r.problems) > 0 {
			isReadable = false
		}
		if reportsProblems {
			r.reportProblems(p)
		}
		if len(r.identities) > 1 && listsUsers(objects) {
			p.Skip("an installer policy file describes several users or roles; their permissions were combined")
		}
		for _, id := range r.identities {
			installer.merge(*id)
		}
	}
	return installer, isReadable
}

// listsUsers reports whether a file describes a whole account.
func listsUsers(objects []*manifest.Object) bool {
	for _, object := range objects {
		if object.Root.Key("UserDetailList").IsSet() {
			return true
		}
	}
	return false
}

// A permissionChecker checks the installer's identity against one install-config.
type permissionChecker struct {
	pass      *lint.Pass
	installer *identity
	config    *cluster.InstallConfig
	// seen has the actions that have been checked. Several groups may need one.
	seen map[string]bool
}

// checkOfferings reports the one missing action that affects what the installer generates.
func (c *permissionChecker) checkOfferings() {
	why := looksUpOfferings(c.config)
	if why == nil {
		return
	}
	missing := c.missingOf([]string{offeringsAction})
	if len(missing) == 0 {
		return
	}
	c.pass.Report(lint.Finding{
		Subject:  offeringsAction,
		Message:  fmt.Sprintf("the installer's policy does not grant %s, which \"create manifests\" needs because %s", offeringsAction, why.reason),
		Location: lint.AtNode(why.field),
		Related:  locatePolicy(c.installer),
		Snippet:  statementFor(missing),
	})
}

// checkGroups reports all the other missing actions, in one warning.
func (c *permissionChecker) checkGroups() {
	var allMissing, clauses []string
	var settings []lint.Related
	for _, group := range permissionGroups() {
		why := group.whyNeeded(c.config)
		if why == nil {
			continue
		}
		missing := c.missingOf(strings.Fields(group.actions))
		if len(missing) == 0 {
			continue
		}
		reason := why.reason
		if group.onlyToDestroy {
			reason += "; only to destroy the cluster"
		}
		allMissing = append(allMissing, missing...)
		clauses = append(clauses, fmt.Sprintf("%s (%s)", strings.Join(missing, ", "), reason))
		settings = append(settings, lint.Related{Location: lint.AtNode(why.field), Message: group.name + ": " + reason})
	}
	if len(allMissing) == 0 {
		return
	}
	message := fmt.Sprintf("the installer's policy lacks %d of the actions that this install-config needs: %s",
		len(allMissing), strings.Join(clauses, "; "))
	c.pass.Report(lint.Finding{
		Severity: lint.Warning,
		Subject:  "installer policy",
		Message:  message,
		Location: settings[0].Location,
		Related:  append(locatePolicy(c.installer), settings[1:]...),
		Snippet:  statementFor(allMissing),
	})
}

// missingOf checks the actions that have not been checked yet, and returns those that are certainly not granted.
func (c *permissionChecker) missingOf(actions []string) []string {
	var missing []string
	for _, name := range actions {
		if c.seen[name] {
			continue
		}
		c.seen[name] = true
		c.pass.Checked()
		granted := c.installer.grants(actionNamed(name))
		switch {
		case granted == no:
			missing = append(missing, name)
		case granted == depends && len(c.installer.unknownPolicies) > 0:
			c.pass.Skip("cannot tell what an attached policy grants, because its document is not in the input")
		case granted == depends:
			c.pass.Skip("cannot tell whether some actions are granted, because that depends on a Condition or a Resource")
		}
	}
	return missing
}

// actionNamed returns the catalogue's action. One that the catalogue lacks is taken to accept any resource and any tag.
func actionNamed(name string) catalogue.Action {
	if known := lookUp(name); len(known) == 1 {
		return known[0]
	}
	return catalogue.Action{Name: name, ARNs: []string{"*"}, TakesTags: true}
}

// locatePolicy returns the location of the identity's first statement, if it has any.
func locatePolicy(installer *identity) []lint.Related {
	for _, pol := range installer.policies {
		if len(pol.statements) > 0 {
			return []lint.Related{{Location: lint.AtNode(pol.statements[0].node), Message: "the installer's policy"}}
		}
	}
	return nil
}

// statementFor returns a statement in JSON that allows the actions. It needs no escaping, since the names are our own.
func statementFor(actions []string) string {
	var lines []string
	for row := range slices.Chunk(slices.Sorted(slices.Values(actions)), 3) {
		lines = append(lines, `    "`+strings.Join(row, `", "`)+`"`)
	}
	return "{\n  \"Effect\": \"Allow\",\n  \"Action\": [\n" + strings.Join(lines, ",\n") + "\n  ],\n  \"Resource\": \"*\"\n}"
}
