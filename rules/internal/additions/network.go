package additions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// NetworkConflict is the rule network-conflict.
var NetworkConflict = lint.Rule{
	ID:       "network-conflict",
	Severity: lint.Error,
	Summary:  "the network operator's Network object contradicts the cluster's Network config",
	Why: "The network operator overwrites these fields with the values from Network.config.openshift.io. Settings that " +
		"depend on the overwritten values are lost or rejected.",
	Fix: "Remove the address ranges and the network type from Network.operator.openshift.io, and set them under networking " +
		"in the install-config.",
	FixInRound: "The installer generated both Network objects, so this is an installer bug. See pkg/asset/manifests/network.go.",
	Auxiliary:  true,
	On:         input.GenerationsAndConfigs,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Network"},
		{Group: "operator.openshift.io", Kind: "Network"},
	},
	Check: checkNetworks,
}

// networkFields are the settings that both Networks have, by their paths in each spec.
var networkFields = []struct{ inOperator, inCluster string }{
	{inOperator: "clusterNetwork[].cidr", inCluster: "clusterNetwork[].cidr"},
	{inOperator: "clusterNetwork[].hostPrefix", inCluster: "clusterNetwork[].hostPrefix"},
	{inOperator: "serviceNetwork[]", inCluster: "serviceNetwork[]"},
	{inOperator: "defaultNetwork.type", inCluster: "networkType"},
}

func checkNetworks(p *lint.Pass, g *cluster.Generation) {
	clusterNetwork := networkSettings(g)
	operatorNetwork := lookup.Find(g, "operator.openshift.io", "Network")
	if clusterNetwork == nil || operatorNetwork == nil || operatorNetwork.IsLive() {
		return
	}
	for _, field := range networkFields {
		have := operatorNetwork.Root.Key("spec").All(field.inOperator)
		want := clusterNetwork.All(field.inCluster)
		if len(have) > 0 && len(want) > 0 {
			compareNetworks(p, field.inOperator, have, want)
		}
	}
}

// networkSettings returns the spec of the cluster's Network config or, before there is one, the part of the install-config
// from which it will be made. It returns nil if there is neither.
func networkSettings(g *cluster.Generation) *manifest.Node {
	if network := lookup.Find(g, "config.openshift.io", "Network"); network != nil {
		return network.Root.Key("spec")
	}
	if config := g.Clusters[0].Config; config != nil && g.Kind == input.Config {
		return config.Root.Key("networking")
	}
	return nil
}

func compareNetworks(p *lint.Pass, field string, have, want []*manifest.Node) {
	if lookup.AnyUnknown(have) || lookup.AnyUnknown(want) {
		p.Skip("a network setting is a placeholder")
		return
	}
	haveText := joinSorted(have)
	wantText := joinSorted(want)
	if strings.EqualFold(haveText, wantText) {
		p.Checked()
		return
	}
	p.Report(lint.Finding{
		Subject: "operator Network",
		Predicate: fmt.Sprintf("spec.%s is %q, but will be overwritten with %q from the cluster's Network config",
			strings.TrimSuffix(field, "[]"), haveText, wantText),
		Location: lint.AtNode(have[0]),
		Related:  []lint.Related{{Location: lint.AtNode(want[0]), Message: "the value that takes effect"}},
	})
}

// joinSorted returns the distinct texts of the nodes, sorted and separated by commas.
func joinSorted(nodes []*manifest.Node) string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = node.Text()
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}
