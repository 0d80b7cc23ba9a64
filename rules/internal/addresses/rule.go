// Package addresses checks that each address and range is inside the ranges that must contain it, and overlaps none that it must not.
package addresses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Range is the rule address-range.
var Range = lint.Rule{
	ID:       "address-range",
	Severity: lint.Error,
	Summary:  "an IP address or range is outside the network that must contain it, or overlaps another network",
	Why: "A wrong range causes failed installs or misrouted traffic. The installer validates most of the networks in the " +
		"install-config, and none in the manifests.",
	Fix: "Set the networks in the install-config, and generate the manifests again.",
	FixInRound: "Check the networks in the install-config. If they are correct, the installer derived a wrong range from them: see " +
		"pkg/asset/manifests and its directory for this platform.",
	Notes: "docs/cluster.md lists every check. IPv4 addresses are compared only with IPv4 ranges, and IPv6 only with IPv6. On " +
		"a private cluster, a port that is open to all addresses is a warning, or an error in output that manifestlint has just " +
		"generated.",
	Auxiliary: true,
	On:        input.GenerationsAndConfigs,
	Reads:     []manifest.Filter{{Group: manifest.Any, Kind: "Network"}, {Group: manifest.Any, Kind: "Provisioning"}},
	Check:     check,
}

func check(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		c := objectChecker{pass: p, scope: scope{generation: g, object: object}}
		for i := range rows {
			if rows[i].kind == object.Kind && !object.IsLive() && (g.Kind == input.Config || !object.IsConfig()) {
				c.check(&rows[i])
			}
		}
	}
}

// An objectChecker checks rows in one object.
type objectChecker struct {
	pass  *lint.Pass
	scope scope
	// reportedInvalid lists the fields that have been reported as invalid. Several rows may read one.
	reportedInvalid []*manifest.Node
}

func (c *objectChecker) check(r *row) {
	subjects := r.subjects.read(c.scope)
	if len(subjects) == 0 {
		return
	}
	others := r.others.read(c.scope)
	for i, subject := range subjects {
		if r.relation == apartFromEachOther {
			others = subjects[:i]
		}
		switch {
		case subject.node.IsUnknown():
			c.pass.Skip("an IP address is a placeholder or is masked")
		case !subject.isValid():
			c.reportInvalid(r, subject)
		default:
			c.checkRelation(r, subject, subject.sameFamily(others))
		}
	}
}

func (c *objectChecker) reportInvalid(r *row, subject span) {
	if slices.Contains(c.reportedInvalid, subject.node) {
		return
	}
	c.reportedInvalid = append(c.reportedInvalid, subject.node)
	c.report(r, subject, fmt.Sprintf("%s %q is not a valid IP address or CIDR", r.subjects.name, subject.text), nil)
}

func (c *objectChecker) checkRelation(r *row, subject span, others []span) {
	problem, related := r.problemWith(subject, others)
	if problem == "" {
		c.pass.Checked()
		return
	}
	c.report(r, subject, fmt.Sprintf("%s %s %s; %s", r.subjects.name, subject, problem, r.effect), related)
}

func (c *objectChecker) report(r *row, subject span, predicate string, related []span) {
	g := c.scope.generation
	finding := lint.Finding{Subject: g.Subject(c.scope.object), Predicate: predicate, Location: subject.location()}
	mayBeAnEdit := r.mayBeDeliberate && g.Kind != input.Round
	if r.isKnown || mayBeAnEdit {
		finding.Severity = lint.Warning
	}
	if g.Kind == input.Config && c.scope.object.IsConfig() {
		finding.Subject = "install-config"
		finding.Fix = cmp.Or(r.fix, "Correct the networks in the install-config. They cannot be replaced once the cluster is installed.")
	}
	for _, other := range related {
		if !other.node.IsSet() {
			continue // a default has no place
		}
		if !subject.node.IsSet() {
			finding.Location = other.location()
			break
		}
		message := "the " + r.othersName() + " that it is compared with"
		finding.Related = append(finding.Related, lint.Related{Location: other.location(), Message: message})
	}
	c.pass.Report(finding)
}

// problemWith says how a subject breaks the row's relation, and returns the ranges that show it. It returns "" if nothing is wrong.
func (r *row) problemWith(subject span, others []span) (problem string, related []span) {
	switch r.relation {
	case within:
		var texts []string
		for _, other := range others {
			if other.contains(subject) {
				return "", nil
			}
			texts = append(texts, other.String())
		}
		if len(others) > 0 {
			return fmt.Sprintf("is outside %s %s", r.othersName(), strings.Join(texts, " and ")), others
		}
	case apartFrom, apartFromEachOther:
		for _, other := range others {
			if subject.overlaps(other) {
				return fmt.Sprintf("overlaps %s %s", r.othersName(), other), []span{other}
			}
		}
	case notEveryone:
		if strings.HasSuffix(subject.text, "/0") {
			return "allows every address, but the API is private", nil
		}
	}
	return "", nil
}
