package cpms

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Rebalance is the rule cpms-rebalance.
var Rebalance = lint.Rule{
	ID:       "cpms-rebalance",
	Severity: lint.Error,
	Fixable:  true,
	Summary:  "the ControlPlaneMachineSet operator would move a master to another failure domain",
	Why: "The operator replaces a master whose failure domain is not listed, or that shares a failure domain while another is " +
		"unused. This happens automatically, just after the install.",
	Fix: "List every master's failure domain in the ControlPlaneMachineSet, and spread the masters evenly across the list.",
	FixInRound: "This is an installer bug: pkg/asset/machines/<platform>/machines.go must build the masters and the failure " +
		"domains from the same zones. As a workaround, list the control plane's zones in the install-config.",
	Notes: "Like the operator, the rule compares the zone and the subnet reference exactly as written. The finding is only a " +
		"warning if the ControlPlaneMachineSet is Inactive or uses the OnDelete strategy, because no master is then replaced " +
		"automatically.",
	AppliesTo: applies.With(cluster.FailureDomains),
	On:        input.Manifests,
	Check:     checkRebalance,
}

func checkRebalance(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			checkBalance(p, c)
		}
	}
}

func checkBalance(p *lint.Pass, c *cluster.Cluster) {
	plan := planOf(c)
	switch {
	case plan.unknown != "":
		p.Skip(plan.unknown)
	case plan.made:
		p.Checked()
	}
	for _, m := range plan.moves {
		to := cmp.Or(m.to.Zone.String(), m.to.Key.String())
		p.Report(lint.Finding{
			Severity:  severityOf(c.CPMS),
			Subject:   m.master.Name,
			Predicate: fmt.Sprintf("the operator would replace it with a master in %q, because %s", to, reasonFor(m)),
			Location:  lint.At(m.master.MAPI.Zone),
			Related:   []lint.Related{{Location: lint.At(m.to.Zone), Message: "the failure domain of the replacement"}},
		})
	}
}

// severityOf returns the severity of a move, which is lower if the operator waits to be asked.
func severityOf(set *cluster.CPMS) lint.Severity {
	if set.Replaces {
		return lint.Error
	}
	return lint.Warning
}

// reasonFor explains why the operator moves a master. The text follows "because".
func reasonFor(m move) string {
	machine := m.master.MAPI
	switch {
	case m.isFromListed:
		return fmt.Sprintf("%q has more than its share of masters", cmp.Or(machine.Zone.String(), m.from.String()))
	case machine.Zone.Unknown == platform.OutsideDomains:
		return fmt.Sprintf("its workspace (resource pool %q) matches no failure domain", machine.Zone.Node.Text())
	default:
		return "no listed failure domain matches its " + describePlacement(machine)
	}
}

// describePlacement lists a machine's values for the fields that the failure domains set, the zone first.
func describePlacement(m *cluster.Machine) string {
	parts := []string{describeField("zone", m.Zone.String())}
	zonePath := m.Cluster.Table.Domain[0].Path
	for _, field := range m.Cluster.CPMS.DomainFields {
		if field.Path == zonePath {
			continue
		}
		value := m.Spec.Get(field.Owns[0]).Text()
		if field.Path == "subnet" {
			value = m.Subnet.String()
		}
		parts = append(parts, describeField(field.Path, value))
	}
	return strings.Join(parts, " and ")
}

func describeField(name, value string) string {
	if value == "" {
		return name + " (not set)"
	}
	return fmt.Sprintf("%s %q", name, value)
}
