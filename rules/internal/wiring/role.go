// Package wiring checks that each machine is connected as its role demands.
package wiring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// RoleMismatch is the rule role-mismatch.
var RoleMismatch = lint.Rule{
	ID:       "role-mismatch",
	Severity: lint.Error,
	Summary:  "a machine has what belongs to the other role, or lacks what its own role needs",
	Why:      "The layers can agree, and the machine still boot as the wrong kind of node, or be cut off from the rest.",
	Fix:      "Copy a worker's spec from a worker, and a master's from a master.",
	Notes: "docs/cluster.md lists the rows. On a worker, what only gives it more rights or another subnet is a warning, unless repeat " +
		"has just generated it. What an added set lacks is machineset-drift's to report, and a master whose two forms disagree field-mismatch's.",
	Auxiliary: true,
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			machines := c.Machines()
			if c.CPMS != nil && len(c.MAPIMasters()) == 0 {
				machines = append(machines, c.CPMS.Template)
			}
			for _, m := range machines {
				if c.InfraID != "" && m.Name != "" && m.Unreadable == "" && m.Incomplete == "" && m.Pool != "arbiter" {
					machine{m, p, g, c}.check()
				}
			}
		}
	},
}

// A machine is one that is being judged.
type machine struct {
	*cluster.Machine
	pass       *lint.Pass
	generation *cluster.Generation
	cluster    *cluster.Cluster
}

func (m machine) check() {
	// Cluster API's masters get much of their wiring from the provider, and are held against their Machines.
	if m.Master != nil && m.IsCAPI() {
		return
	}
	if m.Machine != m.cluster.Bootstrap {
		for i := range links {
			if l := &links[i]; l.platform == "" || l.platform == m.cluster.Platform {
				m.checkLink(l)
			}
		}
		m.checkNodeTags()
	}
	m.checkSubnet()
}

func (m machine) isMaster() bool { return m.Pool == "master" }

func (m machine) checkLink(l *link) {
	path, own, others, othersRole := l.mapi, l.workers, l.masters, "masters"
	if m.IsCAPI() {
		path = l.capi
	}
	if m.isMaster() {
		own, others, othersRole = others, own, "workers"
	}
	if path == "" {
		return
	}
	values := m.Spec.All(path)
	list, _, _ := strings.Cut(path, "[]")
	if slices.ContainsFunc(values, (*manifest.Node).IsUnknown) || m.layersDifferAt(list) {
		return
	}
	for _, value := range values {
		if m.isAmong(value, others) && !m.isAmong(value, own) {
			m.report(l.isVital || m.isMaster(), value, fmt.Sprintf("its %s, %s, is the %s'; %s", l.what, value.Text(), othersRole, l.effect))
			return
		}
	}
	if l.defaultsToWorkers && m.isMaster() && len(values) == 0 && m.cluster.Platform != "BareMetal" && m.generation.Extent >= cluster.Pruned {
		m.report(true, m.Spec.Get(list), fmt.Sprintf("it has no %s, so it does not get %s; %s", l.what, own[0], l.effect))
		return
	}
	isWired := slices.ContainsFunc(values, func(value *manifest.Node) bool { return m.isAmong(value, own) })
	// A live cluster may have been built by hand, with names of its own.
	if !isWired && l.isNeeded && len(own) > 0 && !m.IsAddedSet() && m.generation.Extent >= cluster.Pruned {
		m.report(true, m.Spec.Get(list), fmt.Sprintf("it lacks the %s %s; %s", l.what, m.nameOf(own[0]), l.effect))
		return
	}
	if len(values) > 0 {
		m.pass.Checked()
	}
}

func (m machine) nameOf(pattern string) string {
	return strings.Replace(pattern, "<infraID>", m.cluster.InfraID, 1)
}

// isAmong takes a name that ends in @ for the start of an address.
func (m machine) isAmong(value *manifest.Node, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		text := value.Text()
		if ending, isMade := strings.CutPrefix(pattern, "<infraID>"); isMade {
			pattern = ending
			if text, isMade = strings.CutPrefix(text, m.cluster.InfraID); !isMade {
				return false
			}
		}
		return text == pattern || strings.HasSuffix(pattern, "@") && strings.HasPrefix(text, pattern)
	})
}

func (m machine) layersDifferAt(path string) bool {
	return m.Master != nil && m.Master.CAPI != nil && slices.ContainsFunc(drift.BetweenLayers(m.Master).Differences, func(d drift.Difference) bool {
		return d.Want.Node != nil && strings.HasPrefix(d.Want.Node.Path().String(), m.Spec.Get(path).Path().String())
	})
}

func (m machine) report(isVital bool, at *manifest.Node, predicate string, related ...lint.Related) {
	finding := lint.Finding{Subject: m.Name, Predicate: predicate, Location: lint.AtNode(at), Related: related}
	if !isVital && m.generation.Kind != input.Round {
		finding.Severity = lint.Warning
	}
	if role := m.roleLabel(); related == nil && role.IsSet() {
		finding.Related = []lint.Related{{Location: lint.AtNode(role), Message: "its role"}}
	}
	m.pass.Report(finding)
}

func (m machine) roleLabel() *manifest.Node {
	const key = "machine.openshift.io/cluster-api-machine-role"
	if m.Replicas != nil {
		return m.Object.Root.Get("spec.template.metadata.labels").Key(key)
	}
	return m.Object.Label(key)
}

// checkNodeTags is for GCP, whose cloud controller opens a service's ports only to the tags that its config lists.
func (m machine) checkNodeTags() {
	if m.cluster.Platform != "GCP" || m.IsCAPI() || !m.generation.Kind.IsGeneration() || m.layersDifferAt("tags") {
		return
	}
	tags := m.Spec.Key("tags").Items()
	for _, config := range whole.All(m.generation, "", "ConfigMap") {
		if config.Name != "cloud-provider-config" {
			continue
		}
		listed := whole.CloudConfigValues(config.Root.Get("data.config"), "node-tags")
		if len(listed) == 0 || len(tags) == 0 {
			continue
		}
		if slices.ContainsFunc(listed, func(l manifest.Location) bool {
			return slices.ContainsFunc(tags, func(tag *manifest.Node) bool { return tag.Text() == l.Value || tag.IsUnknown() })
		}) {
			m.pass.Checked()
			continue
		}
		m.report(false, tags[0], "none of its network tags is among the cloud config's node-tags; load balancers for services cannot reach it",
			lint.Related{Location: listed[0], Message: "the cloud config's tags"})
	}
}
