package wiring

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// HostMismatch is the rule host-mismatch.
var HostMismatch = lint.Rule{
	ID:              "host-mismatch",
	Severity:        lint.Warning,
	SeverityInRound: lint.Error,
	Summary:         "a BareMetalHost does not fit its Machine, a master has no host, or a MachineSet has too few",
	Why:             "The Machine stays in Provisioning, or the host boots with another role's config.",
	Fix:             "Make the host's consumerRef, userData and labels agree with its Machine, or add a host.",
	FixInRound:      "The installer generated both objects, so this is an installer bug. See pkg/asset/machines/baremetal.",
	Notes:           "A directory with no BareMetalHosts is not checked. dangling-reference reports a host whose Machine does not exist.",
	Auxiliary:       true,
	On:              input.Generations,
	Reads:           []manifest.Filter{{Group: "metal3.io", Kind: "BareMetalHost"}},
	Check:           checkHosts,
}

func checkHosts(p *lint.Pass, g *cluster.Generation) {
	hosts := lookup.All(g, "metal3.io", "BareMetalHost")
	if len(hosts) == 0 || g.Extent < cluster.Complete || lookup.MayHaveLost(g, "BareMetalHost") {
		return
	}
	p.Checked()
	for _, path := range []string{"spec.consumerRef.name", "spec.bootMACAddress", "spec.bmc.address"} {
		checkHostsDiffer(p, g, hosts, path)
	}
	byMachine := map[string][]*manifest.Object{}
	for _, host := range hosts {
		name := host.Root.Get("spec.consumerRef.name").Text()
		byMachine[name] = append(byMachine[name], host)
	}
	free := byMachine[""]
	lacksHosts := countClaimed(hosts) < len(g.Clusters[0].MAPIMasters())
	for _, m := range g.Clusters[0].Machines() {
		if !m.IsReadable() || m.IsCAPI() {
			continue
		}
		own := byMachine[m.Object.Name]
		switch {
		case m.IsMachineSet():
			free = takeHosts(p, m, free)
		case len(own) > 0:
			checkHostOf(p, m, own[0])
		case m.Role == cluster.RoleMaster && lacksHosts:
			p.Report(lint.Finding{Subject: m.Name, Predicate: "is in the consumerRef of no BareMetalHost", Location: lint.AtNode(m.Object.Root.Get("metadata.name"))})
		}
	}
}

// countClaimed counts the hosts that name a Machine. If there are enough, one names the wrong Machine, which has its own finding.
func countClaimed(hosts []*manifest.Object) int {
	count := 0
	for _, host := range hosts {
		if !host.Root.Get("spec.consumerRef.name").IsEmpty() {
			count++
		}
	}
	return count
}

// checkHostsDiffer reports two hosts with the same value at a path, as after one was copied.
func checkHostsDiffer(p *lint.Pass, g *cluster.Generation, hosts []*manifest.Object, path string) {
	first := map[string]*manifest.Object{}
	for _, host := range hosts {
		field := host.Root.Get(path)
		key := strings.ToLower(field.Fingerprint())
		if field.IsEmpty() || field.IsUnknown() {
			continue
		}
		if other := first[key]; other != nil {
			p.Report(lint.Finding{Subject: g.Subject(host), Predicate: fmt.Sprintf("has the same %s as %s", path, other.Name), Location: lint.AtNode(field)})
		}
		first[key] = host
	}
}

func checkHostOf(p *lint.Pass, m *cluster.Machine, host *manifest.Object) {
	have := host.Root.Get("spec.userData.name")
	want := m.Spec.Get("userData.name")
	if equal, known := have.Equals(want); known && !equal && !want.IsEmpty() && !have.IsEmpty() {
		p.Report(lint.Finding{
			Subject:   m.Name,
			Predicate: fmt.Sprintf("has the user data %q, but its host %s has %q", want.Text(), host.Name, have.Text()),
			Location:  lint.AtNode(have),
			Related:   []lint.Related{{Location: lint.AtNode(want), Message: "the Machine's user data"}},
		})
	}
	if !selectsHost(m, host) {
		p.Report(lint.Finding{
			Subject:   m.Name,
			Predicate: fmt.Sprintf("its hostSelector does not match the labels of its host %s", host.Name),
			Location:  lint.AtNode(m.Spec.Key("hostSelector")),
		})
	}
}

// takeHosts gives a MachineSet as many of the free hosts as it needs, and returns the rest.
func takeHosts(p *lint.Pass, set *cluster.Machine, free []*manifest.Object) (rest []*manifest.Object) {
	replicas, _ := set.Count()
	taken := 0
	for _, host := range free {
		if taken < replicas && selectsHost(set, host) {
			taken++
		} else {
			rest = append(rest, host)
		}
	}
	if taken < replicas {
		p.Report(lint.Finding{
			Subject:   set.Name,
			Predicate: fmt.Sprintf("has %d replicas, but its hostSelector matches only %d free BareMetalHosts", replicas, taken),
			Location:  lint.AtNode(set.Replicas),
		})
	}
	return rest
}

// selectsHost reports whether a machine's hostSelector may match a host. Its operators are in lower case, unlike a label selector's.
func selectsHost(m *cluster.Machine, host *manifest.Object) bool {
	field := m.Spec.Key("hostSelector")
	selector := lookup.Labels(field.Key("matchLabels")).AsSelector()
	for _, entry := range field.Key("matchExpressions").Items() {
		var values []string
		for _, value := range entry.Key("values").Items() {
			values = append(values, value.Fingerprint())
		}
		operator := selection.Operator(strings.ToLower(entry.Key("operator").Text()))
		if requirement, err := labels.NewRequirement(entry.Key("key").Text(), operator, values); err == nil {
			selector = selector.Add(*requirement)
		}
	}
	return selector.Matches(lookup.Labels(host.Root.Get("metadata.labels")))
}
