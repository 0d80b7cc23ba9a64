package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// groupByInfraID fills in InfraIDs and Clusters. In an install directory, the objects of another cluster
// are left out of the model, so that they give one finding and not one for each rule.
func (g *Generation) groupByInfraID() {
	var members []*manifest.Object
	for _, object := range g.Objects {
		if describesMachines(object) {
			members = append(members, object)
		}
	}
	count := countInfraIDs(members)
	groups := map[string][]*manifest.Object{}
	for _, object := range members {
		g.InfraIDs = append(g.InfraIDs, count.named[object]...)
		id := count.clusterOf(object, g.Kind.IsOneCluster())
		groups[id] = append(groups[id], object)
	}
	ids := slices.SortedFunc(maps.Keys(groups), count.mostVotesFirst)

	if !g.Kind.IsOneCluster() {
		for _, id := range ids {
			for _, objects := range splitByPlatform(groups[id], count) {
				g.Clusters = append(g.Clusters, &Cluster{InfraID: id, generation: g, objects: objects})
			}
		}
		return
	}
	own := &Cluster{generation: g}
	g.Clusters = []*Cluster{own}
	if len(ids) == 0 {
		return
	}
	own.InfraID = ids[0]
	own.objects = groups[ids[0]]
	for _, id := range ids[1:] {
		for _, object := range groups[id] {
			if isMasterName(object.Name) {
				g.HasForeignMasters = true
			}
		}
	}
}

// An infraIDCount says which infraIDs the objects name, and how many objects name each.
type infraIDCount struct {
	named        map[*manifest.Object][]manifest.Value
	votes        map[string]int
	capiMachines map[string]*manifest.Object // by name
}

func countInfraIDs(objects []*manifest.Object) infraIDCount {
	count := infraIDCount{
		named:        map[*manifest.Object][]manifest.Value{},
		votes:        map[string]int{},
		capiMachines: map[string]*manifest.Object{},
	}
	for _, object := range objects {
		if object.Is(groupCAPI, kindMachine) {
			count.capiMachines[object.Name] = object
		}
	}
	for _, object := range objects {
		ids := infraIDsIn(object, count.capiMachines[object.Name] != nil)
		if len(ids) == 0 {
			continue
		}
		count.named[object] = ids
		// Each object has two votes, and the Infrastructure has three, so that it only breaks a tie.
		count.votes[ids[0].String()] += 2
		if object.Is(groupConfig, "Infrastructure") {
			count.votes[ids[0].String()]++
		}
	}
	return count
}

func (c infraIDCount) mostVotesFirst(a, b string) int {
	return cmp.Or(c.votes[b]-c.votes[a], strings.Compare(a, b))
}

// clusterOf returns the infraID of the cluster that an object belongs to, or "". An object that names
// none goes to the largest cluster of an install directory, or to the only cluster of standalone files.
func (c infraIDCount) clusterOf(object *manifest.Object, isInstallDir bool) string {
	candidates := c.candidatesFor(object)
	if owner := c.capiMachines[object.Name]; len(candidates) == 0 && owner != nil {
		candidates = c.candidatesFor(owner)
	}
	if len(candidates) == 0 && (isInstallDir || len(c.votes) == 1) {
		candidates = slices.Collect(maps.Keys(c.votes))
	}
	if len(candidates) == 0 {
		return ""
	}
	return slices.MinFunc(candidates, c.mostVotesFirst)
}

// candidatesFor lists the infraIDs that an object names, or that start its name.
// A master with one mistyped label is thus still a master of its cluster.
func (c infraIDCount) candidatesFor(object *manifest.Object) []string {
	var candidates []string
	for _, id := range c.named[object] {
		candidates = append(candidates, id.String())
	}
	for i, r := range object.Name {
		if r == '-' && c.votes[object.Name[:i]] > 0 {
			candidates = append(candidates, object.Name[:i])
		}
	}
	return candidates
}

// splitByPlatform splits standalone objects, so that none is read with another platform's table. The largest
// group comes first. An object that names no platform stays with the others only if it names their cluster,
// or is another layer's description of one of them.
func splitByPlatform(objects []*manifest.Object, count infraIDCount) [][]*manifest.Object {
	var platforms []string
	platformByObjectName := map[string]string{}
	for _, object := range objects {
		name := platformNameOf(object)
		if platformByObjectName[object.Name] == "" {
			platformByObjectName[object.Name] = name
		}
		if name != "" && !slices.Contains(platforms, name) {
			platforms = append(platforms, name)
		}
	}
	groups := map[string][]*manifest.Object{}
	for _, object := range objects {
		name := cmp.Or(platformNameOf(object), platformByObjectName[object.Name])
		belongsWithOthers := len(count.named[object]) > 0 || object.Group != groupMAPI
		if name == "" && len(platforms) == 1 && belongsWithOthers {
			name = platforms[0]
		}
		groups[name] = append(groups[name], object)
	}
	var split [][]*manifest.Object
	for _, name := range append(platforms, "") {
		if groups[name] != nil {
			split = append(split, groups[name])
		}
	}
	slices.SortStableFunc(split, func(a, b []*manifest.Object) int { return len(b) - len(a) })
	return split
}

// describesMachines reports whether an object is a part of a [Cluster].
func describesMachines(o *manifest.Object) bool {
	switch o.Group {
	case groupMAPI:
		return o.Kind == kindMachine || o.Kind == kindMachineSet || o.Kind == kindCPMS
	case groupCAPI:
		return o.Kind == kindMachine || o.Kind == kindMachineSet || o.Kind == "Cluster"
	case groupInfra:
		return isInfraMachine(o) || isInfraCluster(o) || isInfraTemplate(o)
	default:
		return o.Is(groupConfig, "Infrastructure")
	}
}

func isInfraMachine(o *manifest.Object) bool {
	return o.Group == groupInfra && strings.HasSuffix(o.Kind, "Machine")
}

func isInfraCluster(o *manifest.Object) bool {
	return o.Group == groupInfra && strings.HasSuffix(o.Kind, "Cluster")
}

func isInfraTemplate(o *manifest.Object) bool {
	return o.Group == groupInfra && strings.HasSuffix(o.Kind, "MachineTemplate")
}
