package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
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
	members := slices.DeleteFunc(slices.Clone(g.Objects), func(o *manifest.Object) bool { return !describesMachines(o) })
	count := countClaims(members)
	groups := map[string][]*manifest.Object{}
	for _, object := range members {
		g.InfraIDs = append(g.InfraIDs, count.claims[object]...)
		home := count.homeOf(object, g.Loose)
		groups[home] = append(groups[home], object)
	}
	ids := slices.SortedFunc(maps.Keys(groups), count.byVotes)
	if g.Loose {
		for _, id := range ids {
			for _, objects := range byPlatform(groups[id], count) {
				g.Clusters = append(g.Clusters, &Cluster{InfraID: id, objects: objects})
			}
		}
		return
	}
	own := ""
	if len(ids) > 0 {
		own = ids[0]
	}
	g.Clusters = []*Cluster{{InfraID: own, objects: groups[own]}}
	g.HasForeignMasters = slices.ContainsFunc(ids, func(id string) bool {
		return id != own && slices.ContainsFunc(groups[id], func(o *manifest.Object) bool { return isMasterName(o.Name) })
	})
}

// A claimCount says which infraIDs the objects name, and how many objects name each.
type claimCount struct {
	claims       map[*manifest.Object][]manifest.Value
	votes        map[string]int
	capiMachines map[string]*manifest.Object // by name
}

func countClaims(objects []*manifest.Object) claimCount {
	count := claimCount{map[*manifest.Object][]manifest.Value{}, map[string]int{}, map[string]*manifest.Object{}}
	for _, object := range objects {
		if object.Is(groupCAPI, kindMachine) {
			count.capiMachines[object.Name] = object
		}
	}
	for _, object := range objects {
		claims := infraIDClaims(object, count.capiMachines[object.Name] != nil)
		if len(claims) == 0 {
			continue
		}
		count.claims[object] = claims
		count.votes[claims[0].String()] += 2
		if object.Is(groupConfig, "Infrastructure") { // it breaks a tie
			count.votes[claims[0].String()]++
		}
	}
	return count
}

func (c claimCount) byVotes(a, b string) int {
	return cmp.Or(c.votes[b]-c.votes[a], strings.Compare(a, b))
}

// homeOf gives the infraID of the cluster that an object belongs to, or "".
func (c claimCount) homeOf(object *manifest.Object, isLoose bool) string {
	homes := possibleHomes(object, c.claims[object], c.votes)
	if owner := c.capiMachines[object.Name]; len(homes) == 0 && owner != nil {
		homes = possibleHomes(owner, c.claims[owner], c.votes)
	}
	if len(homes) == 0 && (len(c.votes) == 1 || !isLoose) {
		homes = slices.Collect(maps.Keys(c.votes))
	}
	if len(homes) == 0 {
		return ""
	}
	return slices.MinFunc(homes, c.byVotes)
}

// possibleHomes lists the infraIDs that an object names, or that start its name. A master with
// one mistyped label is thus still a master of its cluster.
func possibleHomes(object *manifest.Object, claims []manifest.Value, votes map[string]int) []string {
	var homes []string
	for _, claim := range claims {
		homes = append(homes, claim.String())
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
func infraIDClaims(o *manifest.Object, hasCAPIMachine bool) []manifest.Value {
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
	var claims []manifest.Value
	for _, node := range nodes {
		if claim := manifest.ValueOf(node); claim.IsSet() {
			claims = append(claims, claim)
		}
	}
	if id := infraIDInName(o.Name); len(claims) == 0 && id != "" && !hasCAPIMachine {
		if name := manifest.ValueOf(o.Root.Get("metadata.name")); name.IsSet() {
			claims = append(claims, manifest.Value{Text: secret.Plain(id), Node: name.Node})
		}
	}
	if table := tableOf(o); table != nil && table.NumbersItsClusters && o.Group != groupMAPI {
		for i, claim := range claims {
			// An infraID's own random ending has five characters, and may be all digits.
			if base, number := splitIndex(claim.String()); number >= 0 && len(claim.String())-len(base) < 4 {
				claims[i].Text = secret.Plain(base)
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

// ForeignInfraIDs lists the places that name another cluster than the largest.
func (g *Generation) ForeignInfraIDs() []manifest.Value {
	return slices.DeleteFunc(slices.Clone(g.InfraIDs), func(id manifest.Value) bool { return id.String() == g.Clusters[0].InfraID })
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
