package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	mapiClusterLabel = "machine.openshift.io/cluster-api-cluster"
	capiClusterLabel = "cluster.x-k8s.io/cluster-name"
)

// IsClusterLabel reports whether a label's value is an infraID.
func IsClusterLabel(key string) bool { return key == mapiClusterLabel || key == capiClusterLabel }

// groupByInfraID fills InfraIDs and Clusters. In a generation, objects of another cluster are left
// out of the model, so that they give one finding and not one for each rule.
func (g *Generation) groupByInfraID() {
	capiMachines := map[string]*manifest.Object{}
	for _, object := range g.Objects {
		if object.Is(groupCAPI, kindMachine) {
			capiMachines[object.Name] = object
		}
	}
	claims := map[*manifest.Object][]Value{}
	votes := map[string]int{}
	var members []*manifest.Object
	for _, object := range g.Objects {
		if !describesMachines(object) {
			continue
		}
		members = append(members, object)
		claims[object] = infraIDClaims(object, capiMachines[object.Name] != nil)
		g.InfraIDs = append(g.InfraIDs, claims[object]...)
		if len(claims[object]) > 0 {
			// The Infrastructure breaks a tie.
			if votes[claims[object][0].Text] += 2; object.Is(groupConfig, "Infrastructure") {
				votes[claims[object][0].Text]++
			}
		}
	}
	byVotes := func(a, b string) int { return cmp.Or(votes[b]-votes[a], strings.Compare(a, b)) }

	groups := map[string][]*manifest.Object{}
	for _, object := range members {
		homes := possibleHomes(object, claims[object], votes)
		if owner := capiMachines[object.Name]; len(homes) == 0 && owner != nil {
			homes = possibleHomes(owner, claims[owner], votes)
		}
		if len(homes) == 0 && len(votes) > 0 && (len(votes) == 1 || !g.Loose) {
			homes = slices.Collect(maps.Keys(votes))
		}
		home := ""
		if len(homes) > 0 {
			home = slices.MinFunc(homes, byVotes)
		}
		groups[home] = append(groups[home], object)
	}
	ids := slices.SortedFunc(maps.Keys(groups), byVotes)
	if !g.Loose {
		ids = append(ids, "")
		for _, foreign := range ids[1:] {
			g.HasForeignMasters = g.HasForeignMasters || slices.ContainsFunc(groups[foreign], func(o *manifest.Object) bool {
				return foreign != ids[0] && isMasterName(o.Name)
			})
		}
		ids = ids[:1]
	}
	for _, id := range ids {
		g.Clusters = append(g.Clusters, &Cluster{InfraID: id, objects: groups[id]})
	}
}

// possibleHomes lists the infraIDs that an object names, or that start its name. A master with
// one mistyped label is thus still a master of its cluster.
func possibleHomes(object *manifest.Object, claims []Value, votes map[string]int) []string {
	var homes []string
	for _, claim := range claims {
		homes = append(homes, claim.Text)
	}
	for i, r := range object.Name {
		if r == '-' && votes[object.Name[:i]] > 0 {
			homes = append(homes, object.Name[:i])
		}
	}
	return homes
}

func describesMachines(o *manifest.Object) bool {
	switch o.Group {
	case groupMAPI:
		return o.Kind == kindMachine || o.Kind == kindMachineSet || o.Kind == kindCPMS
	case groupCAPI:
		return o.Kind == kindMachine || o.Kind == kindMachineSet || o.Kind == "Cluster"
	case groupInfra:
		return isInfraMachine(o) || isInfraCluster(o) || strings.HasSuffix(o.Kind, "MachineTemplate")
	}
	return o.Is(groupConfig, "Infrastructure")
}

func isInfraMachine(o *manifest.Object) bool {
	return o.Group == groupInfra && strings.HasSuffix(o.Kind, kindMachine)
}

func isInfraCluster(o *manifest.Object) bool {
	return o.Group == groupInfra && strings.HasSuffix(o.Kind, "Cluster")
}

// infraIDClaims lists the places where an object names its cluster, the most telling first.
func infraIDClaims(o *manifest.Object, hasCAPIMachine bool) []Value {
	var nodes []*manifest.Node
	labels := func(key string, paths ...string) {
		for _, path := range paths {
			nodes = append(nodes, o.Root.Get(path).Key(key))
		}
	}
	switch {
	case o.Group == groupConfig:
		nodes = append(nodes, o.Root.Get("status.infrastructureName"))
	case o.Group == groupMAPI:
		labels(mapiClusterLabel, "metadata.labels", "spec.selector.matchLabels", "spec.template.metadata.labels", cpmsTemplatePath+".metadata.labels")
	case o.Kind == "Cluster" || isInfraCluster(o):
		nodes = append(nodes, o.Root.Get("metadata.name"))
	default:
		nodes = append(nodes, o.Root.Get("spec.clusterName"), o.Root.Get("spec.template.spec.clusterName"))
		labels(capiClusterLabel, "metadata.labels", "spec.selector.matchLabels", "spec.template.metadata.labels")
	}
	var claims []Value
	for _, node := range nodes {
		if claim := valueOf(node); claim.IsSet() {
			claims = append(claims, claim)
		}
	}
	if id := infraIDInName(o.Name); len(claims) == 0 && id != "" && !hasCAPIMachine {
		if name := valueOf(o.Root.Get("metadata.name")); name.IsSet() {
			claims = append(claims, Value{Text: id, Node: name.Node})
		}
	}
	if p := platformOfObject(o); p != nil && p.numbersItsClusters && o.Group != groupMAPI {
		for i, claim := range claims {
			// An infraID's own random ending has five characters, and may be all digits.
			if base, number := splitIndex(claim.Text); number >= 0 && len(claim.Text)-len(base) < 4 {
				claims[i].Text = base
			}
		}
	}
	return claims
}

// infraIDInName reads the infraID from the name of a master or of the bootstrap machine.
func infraIDInName(name string) string {
	if id, found := strings.CutSuffix(name, "-bootstrap"); found {
		return id
	}
	if base, index := splitIndex(name); index >= 0 {
		if id, found := strings.CutSuffix(base, "-master"); found {
			return id
		}
	}
	return ""
}

// Strays lists the places that name another cluster than the largest.
func (g *Generation) Strays() []Value {
	return slices.DeleteFunc(slices.Clone(g.InfraIDs), func(id Value) bool { return id.Text == g.Clusters[0].InfraID })
}

// ClusterNaming finds the cluster whose infraID starts the object's name, or nil.
func (g *Generation) ClusterNaming(object *manifest.Object) *Cluster {
	for _, c := range g.Clusters {
		if c.InfraID != "" && strings.HasPrefix(object.Name+"-", c.InfraID+"-") {
			return c
		}
	}
	return nil
}
