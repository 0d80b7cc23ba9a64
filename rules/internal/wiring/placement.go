package wiring

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// checkPlacement holds a vSphere set against the failure domains, in which alone volumes can be made and nodes get a zone.
func checkPlacement(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster, set *cluster.Machine) {
	var nearest []misfit
	for _, infrastructure := range whole.All(g, "config.openshift.io", "Infrastructure") {
		if infrastructure.Root.Get("status.infrastructureName").Text() != c.InfraID {
			continue
		}
		for _, domain := range infrastructure.Root.All("spec.platformSpec.vsphere.failureDomains[]") {
			misfits := misfitsOf(set.Spec, domain)
			if len(misfits) == 0 {
				p.Checked()
				return
			}
			if nearest == nil || len(misfits) < len(nearest) {
				nearest = misfits
			}
		}
	}
	if nearest == nil {
		return
	}
	first := nearest[0]
	p.Report(lint.Finding{
		Subject: set.Name,
		Predicate: fmt.Sprintf("it stands in no failure domain: its %s is %q, but the nearest, %s, has %q; its hosts may not see that datastore or network",
			first.have.Name(), first.have.Text(), first.domain, first.want.Text()),
		Location: lint.AtNode(first.have),
		Related:  []lint.Related{{Location: lint.AtNode(first.want), Message: "the failure domain's value"}},
		Fix:      "Take the whole workspace and the network from one failure domain.",
	})
}

// A misfit is a field in which a set differs from a failure domain.
type misfit struct {
	domain     string
	have, want *manifest.Node
}

func misfitsOf(spec, domain *manifest.Node) (misfits []misfit) {
	workspace, topology := spec.Key("workspace"), domain.Key("topology")
	add := func(have, want *manifest.Node, fits bool) {
		if !fits && !have.IsEmpty() && !have.IsUnknown() && !want.IsEmpty() {
			misfits = append(misfits, misfit{domain.Key("name").Text(), have, want})
		}
	}
	// vSphere finds an object by its name as well as by its path.
	compare := func(have, want *manifest.Node) { add(have, want, path.Base(have.Text()) == path.Base(want.Text())) }
	compare(workspace.Key("server"), domain.Key("server"))
	compare(workspace.Key("datacenter"), topology.Key("datacenter"))
	pool, hosts := workspace.Key("resourcePool"), topology.Key("computeCluster")
	add(pool, hosts, !strings.HasPrefix(pool.Text(), "/") || strings.HasPrefix(path.Clean(pool.Text())+"/", path.Clean(hosts.Text())+"/"))
	compare(workspace.Key("datastore"), topology.Key("datastore"))
	network, networks := spec.Get("network.devices[0].networkName"), topology.Key("networks")
	add(network, networks.Get("[0]"), slices.ContainsFunc(networks.Items(), func(n *manifest.Node) bool { return path.Base(n.Text()) == path.Base(network.Text()) }))
	return misfits
}
