package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Snapshot gives package lint a masked copy of a generation, to compare with others. The recipe
// is equal for generations that one installer version made from one install-config.
func (g *Generation) Snapshot() (objects []diff.Object, recipe string) {
	c, masker := g.Clusters[0], g.newMasker()
	roles, topics := map[*manifest.Object]diff.Role{}, map[*manifest.Object]string{}
	for _, m := range c.machinesAndTemplate() {
		role, topic := diff.Workers, diff.WorkerPlacement
		if m.Pool == poolMaster {
			role, topic = diff.ControlPlane, diff.ControlPlanePlacement
		} else if m == c.Bootstrap {
			role, topic = diff.Other, diff.BootstrapPlacement
		}
		roles[m.Object], roles[m.Owner] = role, role
		if m.Replicas != nil {
			topics[m.Object], topics[m.Owner], masker.Topics[m.Replicas] = topic, topic, topic
		}
		// A set that is named after its zone cannot move, so a change to its subnet is a real one.
		if !m.Zone.IsSet() || !strings.HasSuffix(m.Name, "-"+m.Zone.Text) || m.Replicas == nil {
			for _, node := range m.placementNodes() {
				masker.Topics[node] = topic
			}
		}
	}
	if c.CPMS != nil {
		masker.Topics[c.CPMS.Object.Root.Get(cpmsTemplatePath+".failureDomains")] = diff.ControlPlanePlacement
	}
	objects = c.facts(masker)
	for _, object := range g.Objects {
		id := object.Identity
		id.Name, id.Namespace = masker.Text(id.Name), masker.Text(id.Namespace)
		objects = append(objects, diff.Object{
			ID: id, Role: roles[object], Topic: topics[object], File: object.Root.Position().File, Root: masker.Copy(object.Root),
		})
	}
	recipe = g.installerVersion()
	if c.Config != nil {
		recipe += fmt.Sprintf(" %x", masker.Copy(c.Config.Root).Digest())
	}
	return objects, recipe
}

// placementNodes lists the values that change when the machine moves to another zone.
func (m *Machine) placementNodes() []*manifest.Node {
	var nodes []*manifest.Node
	if m.Owner != nil {
		nodes = append(nodes, m.ownerSpec().Key("failureDomain"))
	}
	for _, path := range m.cluster.platform.zonal.of(m) {
		if m.Spec != nil {
			nodes = append(nodes, m.Spec.Get(path))
		}
	}
	return nodes
}

// facts sums up where the machines stand, so that one cause is one finding however many fields show it.
func (c *Cluster) facts(masker *diff.Masker) []diff.Object {
	var facts []diff.Object
	add := func(name string, role diff.Role, text string, at *manifest.Node) {
		var position manifest.Position
		if at != nil {
			position = at.Position()
		}
		facts = append(facts, diff.Object{Fact: name, Role: role, File: position.File, Root: diff.Fact(cmp.Or(text, "(none)"), position)})
	}
	zones, at := c.masterZones()
	add(diff.ControlPlanePlacement, diff.ControlPlane, zones, at)

	zones, at = "", nil
	if m := c.Bootstrap; m != nil {
		if zones, at = m.Zone.Text, m.Zone.Node; m.Subnet.Zonal {
			zones = strings.TrimSpace(zones + " in " + masker.Text(m.Subnet.Text))
		}
	}
	add(diff.BootstrapPlacement, diff.Other, zones, at)

	counts, total := map[string]int{}, 0
	for _, m := range slices.Backward(c.Workers) {
		count, _ := m.Count()
		counts[cmp.Or(m.Zone.Text, m.Pool, m.Name)] += count
		total, at = total+count, cmp.Or(m.Replicas, m.Zone.Node)
	}
	add(diff.WorkerPlacement, diff.Workers, spread(counts), at)
	add(diff.WorkerCount, diff.Workers, strconv.Itoa(total), at)
	return facts
}

func (c *Cluster) masterZones() (string, *manifest.Node) {
	var built, recorded []string
	var first *manifest.Node
	for _, master := range c.Masters {
		capi, mapi := cmp.Or(master.CAPI, master.MAPI), cmp.Or(master.MAPI, master.CAPI)
		built, recorded = append(built, cmp.Or(capi.Zone.Text, "-")), append(recorded, cmp.Or(mapi.Zone.Text, "-"))
		first = cmp.Or(first, capi.Zone.Node)
	}
	if slices.Equal(built, recorded) {
		return strings.Join(built, " "), first
	}
	return fmt.Sprintf("%s (Machines say %s)", strings.Join(built, " "), strings.Join(recorded, " ")), first
}

func spread(counts map[string]int) string {
	var zones []string
	for zone, count := range counts {
		if count > 1 {
			zone += "×" + strconv.Itoa(count)
		}
		if count > 0 {
			zones = append(zones, zone)
		}
	}
	slices.Sort(zones)
	return strings.Join(zones, " ")
}
