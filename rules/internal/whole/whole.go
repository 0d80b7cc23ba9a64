// Package whole helps the rules that judge a generation by what it has, and by what it lacks.
package whole

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// OtherClusterReason is why a rule holds back until infra-id-mismatch is mended.
const OtherClusterReason = "some objects name another cluster, and were left out"

// WhyMaybeLost says why a rule on absent machines holds back: the cause lies with a file, and is reported there.
func WhyMaybeLost(g *cluster.Generation) manifest.Reason {
	switch {
	case g.Damaged:
		return "a file of the generation could not be read, so what is absent may only be lost"
	case hasLost(g, (*manifest.Object).InMachineGroup):
		return "a machine object is in a file that does not get installed"
	}
	return ""
}

// MayHaveLost reports whether an object of some kind could be absent for a cause that is reported with its file.
func MayHaveLost(g *cluster.Generation, kind string) bool {
	return g.Damaged || hasLost(g, func(o *manifest.Object) bool { return o.Kind == kind })
}

func hasLost(g *cluster.Generation, counts func(*manifest.Object) bool) bool {
	for _, file := range g.Files {
		for _, lost := range file.Lost {
			if counts(lost) && !slices.ContainsFunc(g.Objects, func(o *manifest.Object) bool { return o.Identity == lost.Identity }) {
				return true
			}
		}
	}
	return false
}

// Find gives the first object of a kind, or nil.
func Find(g *cluster.Generation, group, kind string) *manifest.Object {
	if index := slices.IndexFunc(g.Objects, func(o *manifest.Object) bool { return o.Is(group, kind) }); index >= 0 {
		return g.Objects[index]
	}
	return nil
}

// All lists the objects of a kind.
func All(g *cluster.Generation, group, kind string) (objects []*manifest.Object) {
	for _, object := range g.Objects {
		if object.Is(group, kind) {
			objects = append(objects, object)
		}
	}
	return objects
}

// MachinesAndTemplate lists a cluster's machines, and then its ControlPlaneMachineSet's template.
func MachinesAndTemplate(c *cluster.Cluster) []*cluster.Machine {
	if c.CPMS == nil {
		return c.Machines()
	}
	return append(c.Machines(), c.CPMS.Template)
}

// SetOf gives the MachineSet itself, which in Cluster API does not hold the spec.
func SetOf(set *cluster.Machine) *manifest.Object { return cmp.Or(set.Owner, set.Object) }
