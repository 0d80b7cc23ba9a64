// Package wiring checks that each machine is connected to what its role needs: user data, networks, groups and load balancers.
package wiring

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/selector"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// RoleMismatch is the rule role-mismatch.
var RoleMismatch = lint.Rule{
	ID:       "role-mismatch",
	Severity: lint.Error,
	Summary:  "a worker has a control-plane setting or the reverse, or a machine lacks something that its role needs",
	Why: "The machine can boot as the wrong kind of node, get the wrong permissions, or be unreachable from the rest of the " +
		"cluster.",
	Fix: "Use the value for the machine's own role. When you copy a machine spec, copy it from a machine with the same role.",
	FixInRound: "Check the subnets, security groups and profiles in the install-config. If they are correct, this is an installer " +
		"bug: see this platform's directory in pkg/asset/machines.",
	Notes: "docs/cluster.md lists the fields that are checked. On a worker, extra permissions or another role's subnet are a " +
		"warning, or an error in output that manifestlint has just generated. Settings that are missing from an added MachineSet " +
		"are reported by machineset-drift. A master whose Machine API and Cluster API manifests disagree is reported by " +
		"field-mismatch.",
	Auxiliary: true,
	On:        input.Manifests,
	Reads:     []manifest.Filter{{Group: "", Kind: "ConfigMap", Where: isCloudConfig}},
	Check:     checkRoles,
}

func checkRoles(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.InfraID == "" {
			continue
		}
		machines := c.Machines()
		if c.CPMS != nil && len(c.MAPIMasters()) == 0 {
			machines = append(machines, c.CPMS.Template)
		}
		for _, m := range machines {
			if isComplete(m) && m.Name != "" && m.Pool != "arbiter" {
				roleChecker{Machine: m, pass: p, generation: g}.check()
			}
		}
	}
}

// isComplete reports whether a machine's spec can be read, and has the fields that every machine has.
func isComplete(m *cluster.Machine) bool { return m.IsReadable() && m.Incomplete == "" }

// A roleChecker checks one machine.
type roleChecker struct {
	*cluster.Machine
	pass       *lint.Pass
	generation *cluster.Generation
}

func (m roleChecker) check() {
	// Cluster API's masters get much of their wiring from the provider, and are compared with their Machines.
	if m.Master != nil && m.IsCAPI() {
		return
	}
	if !m.isBootstrap() {
		for i := range links {
			if links[i].platform == "" || links[i].platform == m.Cluster.Platform {
				m.checkLink(&links[i])
			}
		}
		m.checkNodeTags()
	}
	m.checkSubnet()
}

func (m roleChecker) isMaster() bool { return m.Pool == "master" }

func (m roleChecker) isBootstrap() bool { return m.Machine == m.Cluster.Bootstrap }

// namesOf returns a link's names for the machine's own role and for the other, and what that other role is called.
func (m roleChecker) namesOf(l *link) (own, others []string, otherRole string) {
	if m.isMaster() {
		return l.masters, l.workers, "workers"
	}
	return l.workers, l.masters, "masters"
}

func (m roleChecker) checkLink(l *link) {
	path := l.mapi
	if m.IsCAPI() {
		path = l.capi
	}
	if path == "" {
		return
	}
	values, field := selector.Find(m.Spec, path)
	if anyIsUnknown(values) {
		return
	}

	own, others, otherRole := m.namesOf(l)
	hasOwn := false
	for _, value := range values {
		if m.isAmong(value.Text(), own) {
			hasOwn = true
		} else if m.isAmong(value.Text(), others) {
			predicate := fmt.Sprintf("uses the %s %q, which belongs to the %s; %s", l.what, value.Text(), otherRole, l.effect)
			m.reportLink(field, l.breaksMachine || m.isMaster(), value, predicate)
			return
		}
	}

	// A live cluster may have been built by hand, with names of its own.
	hasInstallersNames := m.generation.Extent >= cluster.CoreFilesOnly
	getsWorkersValue := l.defaultsToWorkers && len(values) == 0 && m.Cluster.Platform != "BareMetal"
	needsOwn := l.isMandatory && len(own) > 0 && !m.IsAddedSet()
	switch {
	case hasInstallersNames && m.isMaster() && getsWorkersValue:
		m.reportLink(field, breaksMachine, field, fmt.Sprintf("has no %s, but needs %q; %s", l.what, own[0], l.effect))
	case hasInstallersNames && needsOwn && !hasOwn:
		m.reportLink(field, breaksMachine, field, fmt.Sprintf("lacks the %s %q; %s", l.what, m.withInfraID(own[0]), l.effect))
	case len(values) > 0:
		m.pass.Checked()
	}
}

// reportLink is report for a link's field, unless the layers disagree there. That comparison is slow, so it is made only now.
func (m roleChecker) reportLink(field *manifest.Node, isFatal bool, at *manifest.Node, predicate string) {
	if !m.layersDifferAt(field) {
		m.report(isFatal, at, predicate)
	}
}

func anyIsUnknown(nodes []*manifest.Node) bool {
	for _, node := range nodes {
		if node.IsUnknown() {
			return true
		}
	}
	return false
}

func (m roleChecker) withInfraID(name string) string {
	return strings.Replace(name, platform.InfraIDMark, m.Cluster.InfraID, 1)
}

// isAmong reports whether a value is one of a link's names.
func (m roleChecker) isAmong(value string, names []string) bool {
	for _, name := range names {
		name = m.withInfraID(name)
		isAddress := strings.HasSuffix(name, "@") && strings.HasPrefix(value, name)
		if value == name || isAddress {
			return true
		}
	}
	return false
}

// layersDifferAt reports whether a master's two layers disagree in or below a field of its Machine. That has its own finding.
func (m roleChecker) layersDifferAt(field *manifest.Node) bool {
	if m.Master == nil || !m.Master.IsPaired() {
		return false
	}
	for _, d := range drift.BetweenLayers(m.Master).Differences {
		if d.Want.Node != nil && d.Want.Node.Path().IsWithin(field.Path()) {
			return true
		}
	}
	return false
}

// The values of report's first argument.
const (
	breaksMachine   = true
	mayBeDeliberate = false
)

// report reports a finding on the machine. With no related place, it points to the machine's role.
// A finding that does not break the machine is a warning, unless repeat has just generated it.
func (m roleChecker) report(isFatal bool, at *manifest.Node, predicate string, related ...lint.Related) {
	finding := lint.Finding{Subject: m.Name, Predicate: predicate, Location: lint.AtNode(at), Related: related}
	if !isFatal && m.generation.Kind != input.Round {
		finding.Severity = lint.Warning
	}
	if role := m.roleLabel(); related == nil && role.IsSet() {
		finding.Related = []lint.Related{{Location: lint.AtNode(role), Message: "the machine's role"}}
	}
	m.pass.Report(finding)
}

func (m roleChecker) roleLabel() *manifest.Node {
	const key = "machine.openshift.io/cluster-api-machine-role"
	if m.IsMachineSet() {
		return m.Object.Root.Get("spec.template.metadata.labels").Key(key)
	}
	return m.Object.Label(key)
}

// checkNodeTags checks a GCP machine's network tags. The cloud controller opens a service's ports only to the tags that its config lists.
func (m roleChecker) checkNodeTags() {
	if m.Cluster.Platform != "GCP" || m.IsCAPI() || !m.generation.Kind.IsGeneration() {
		return
	}
	tags := m.Spec.Key("tags").Items()
	if len(tags) == 0 || m.layersDifferAt(m.Spec.Key("tags")) {
		return
	}
	for _, config := range lookup.All(m.generation, "", "ConfigMap") {
		if !isCloudConfig(config) {
			continue
		}
		listed := lookup.CloudConfigValues(config.Root.Get("data.config"), "node-tags")
		if len(listed) == 0 {
			continue
		}
		if anyIsUnknown(tags) || anyIsListed(tags, listed) {
			m.pass.Checked()
			continue
		}
		const predicate = "none of its network tags is listed under node-tags in cloud-provider-config; " +
			"Service load balancers cannot reach the node"
		m.report(mayBeDeliberate, tags[0], predicate, lint.Related{Location: listed[0], Message: "node-tags in cloud-provider-config"})
	}
}

func isCloudConfig(configMap *manifest.Object) bool { return configMap.Name == "cloud-provider-config" }

func anyIsListed(tags []*manifest.Node, listed []manifest.Location) bool {
	for _, tag := range tags {
		for _, entry := range listed {
			if tag.Text() == entry.Value {
				return true
			}
		}
	}
	return false
}
