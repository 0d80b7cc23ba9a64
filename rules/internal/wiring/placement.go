package wiring

import (
	"fmt"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// checkPlacement reports a vSphere set that fits no failure domain. Only in one of those can volumes be made, and do nodes get a zone.
func checkPlacement(p *lint.Pass, g *cluster.Generation, c *cluster.Cluster, set *cluster.Machine) {
	var nearest []mismatch
	for _, infrastructure := range lookup.All(g, "config.openshift.io", "Infrastructure") {
		if infrastructure.Root.Get("status.infrastructureName").Text() != c.InfraID {
			continue
		}
		for _, domain := range infrastructure.Root.All("spec.platformSpec.vsphere.failureDomains[]") {
			mismatches := mismatchesWith(set.Spec, domain)
			if len(mismatches) == 0 {
				p.Checked()
				return
			}
			if nearest == nil || len(mismatches) < len(nearest) {
				nearest = mismatches
			}
		}
	}
	if nearest == nil {
		return
	}
	first := nearest[0]
	p.Report(lint.Finding{
		Subject: set.Name,
		Predicate: fmt.Sprintf("matches no failure domain: %s is %q, but the closest failure domain, %q, has %q; "+
			"its hosts may have no access to the datastore or network",
			first.have.Name(), first.have.Text(), first.domain, first.want.Text()),
		Location: lint.AtNode(first.have),
		Related:  []lint.Related{{Location: lint.AtNode(first.want), Message: "the failure domain's value"}},
		Fix:      "Copy the whole workspace and the network from a single failure domain.",
	})
}

// A mismatch is a field in which a set differs from a failure domain.
type mismatch struct {
	domain     string
	have, want *manifest.Node
}

// mismatchesWith returns the fields in which a provider spec differs from a failure domain. It leaves out those that either side omits.
func mismatchesWith(spec, domain *manifest.Node) []mismatch {
	workspace := spec.Key("workspace")
	topology := domain.Key("topology")
	network := spec.Get("network.devices[0].networkName")
	comparisons := []struct {
		have, want *manifest.Node
		fits       func(have, want *manifest.Node) bool
	}{
		{have: workspace.Key("server"), want: domain.Key("server"), fits: hasSameName},
		{have: workspace.Key("datacenter"), want: topology.Key("datacenter"), fits: hasSameName},
		{have: workspace.Key("resourcePool"), want: topology.Key("computeCluster"), fits: isPoolOf},
		{have: workspace.Key("datastore"), want: topology.Key("datastore"), fits: hasSameName},
		{have: network, want: topology.Get("networks[0]"), fits: isInSameList},
	}
	var mismatches []mismatch
	for _, c := range comparisons {
		if c.have.IsEmpty() || c.have.IsUnknown() || c.want.IsEmpty() {
			continue
		}
		if !c.fits(c.have, c.want) {
			mismatches = append(mismatches, mismatch{domain: domain.Key("name").Text(), have: c.have, want: c.want})
		}
	}
	return mismatches
}

// hasSameName compares the last segments, since vSphere finds an object by its name as well as by its path.
func hasSameName(a, b *manifest.Node) bool { return path.Base(a.Text()) == path.Base(b.Text()) }

// isPoolOf reports whether a resource pool can be a compute cluster's. One that is not given by its full path can.
func isPoolOf(pool, computeCluster *manifest.Node) bool {
	if !strings.HasPrefix(pool.Text(), "/") {
		return true
	}
	return strings.HasPrefix(path.Clean(pool.Text())+"/", path.Clean(computeCluster.Text())+"/")
}

// isInSameList reports whether a network is any of those in the list that has the first.
func isInSameList(network, first *manifest.Node) bool {
	for _, listed := range first.Parent().Items() {
		if hasSameName(network, listed) {
			return true
		}
	}
	return false
}
