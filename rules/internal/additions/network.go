package additions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// NetworkConflict is the rule network-conflict.
var NetworkConflict = lint.Rule{
	ID:        "network-conflict",
	Severity:  lint.Error,
	Summary:   "the operator's Network contradicts the cluster's",
	Why:       "The network operator overwrites these fields with the cluster's, and what was set for the other values is lost or refused.",
	Fix:       "Leave the ranges and the type out of the operator's Network, and choose them in the install-config.",
	Auxiliary: true,
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Network"},
		{Group: "operator.openshift.io", Kind: "Network"},
	},
	Check: func(p *lint.Pass, g *cluster.Generation) {
		own, operators := whole.Find(g, "config.openshift.io", "Network"), whole.Find(g, "operator.openshift.io", "Network")
		if own == nil || operators == nil || operators.IsLive() {
			return
		}
		for _, paths := range [][2]string{
			{"clusterNetwork[].cidr", "clusterNetwork[].cidr"}, {"clusterNetwork[].hostPrefix", "clusterNetwork[].hostPrefix"},
			{"serviceNetwork[]", "serviceNetwork[]"}, {"defaultNetwork.type", "networkType"},
		} {
			compareNetworks(p, paths[0], operators.Root.Key("spec").All(paths[0]), own.Root.Key("spec").All(paths[1]))
		}
	},
}

func compareNetworks(p *lint.Pass, field string, have, want []*manifest.Node) {
	switch {
	case len(have) == 0 || len(want) == 0:
	case slices.ContainsFunc(slices.Concat(have, want), (*manifest.Node).IsUnknown):
		p.Skip("a network is a placeholder")
	case strings.EqualFold(listed(have), listed(want)):
		p.Checked()
	default:
		p.Report(lint.Finding{
			Subject:   "operator Network",
			Predicate: fmt.Sprintf("%s is %s, but the cluster's Network says %s, which is what takes effect", field, listed(have), listed(want)),
			Location:  lint.AtNode(have[0]),
			Related:   []lint.Related{{Location: lint.AtNode(want[0]), Message: "the cluster's value"}},
		})
	}
}

func listed(nodes []*manifest.Node) string {
	texts := make([]string, len(nodes))
	for i, node := range nodes {
		texts[i] = node.Text()
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}
