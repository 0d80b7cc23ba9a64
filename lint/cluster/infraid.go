package cluster

import (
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

// infraIDsIn lists the places where an object names its cluster, the most reliable first.
// If there are none, and the object has no CAPI Machine to speak for it, its name is the last resort.
func infraIDsIn(object *manifest.Object, hasCAPIMachine bool) []manifest.Value {
	var ids []manifest.Value
	for _, node := range infraIDFields(object) {
		if id := manifest.ValueOf(node); id.IsSet() {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 && !hasCAPIMachine {
		name := manifest.ValueOf(object.Root.Get("metadata.name"))
		if id := infraIDInName(object.Name); id != "" && name.IsSet() {
			ids = append(ids, manifest.Value{Text: secret.Plain(id), Node: name.Node})
		}
	}
	if table := tableOf(object); table != nil && table.NumbersItsClusters && object.Group != groupMAPI {
		for i := range ids {
			ids[i].Text = ids[i].Text.Map(withoutClusterNumber)
		}
	}
	return ids
}

// infraIDFields lists the fields in which an object of its kind may name its cluster.
func infraIDFields(object *manifest.Object) []*manifest.Node {
	root := object.Root
	switch {
	case object.Group == groupConfig:
		return []*manifest.Node{root.Get("status.infrastructureName")}
	case object.Group == groupMAPI:
		return []*manifest.Node{
			root.Get("metadata.labels").Key(mapiClusterLabel),
			root.Get("spec.selector.matchLabels").Key(mapiClusterLabel),
			root.Get("spec.template.metadata.labels").Key(mapiClusterLabel),
			root.Get(cpmsTemplatePath + ".metadata.labels").Key(mapiClusterLabel),
		}
	case object.Kind == "Cluster" || isInfraCluster(object):
		return []*manifest.Node{root.Get("metadata.name")}
	default:
		return []*manifest.Node{
			root.Get("spec.clusterName"),
			root.Get("spec.template.spec.clusterName"),
			root.Get("metadata.labels").Key(capiClusterLabel),
			root.Get("spec.selector.matchLabels").Key(capiClusterLabel),
			root.Get("spec.template.metadata.labels").Key(capiClusterLabel),
		}
	}
}

// withoutClusterNumber turns the name of a numbered CAPI cluster, <infraID>-0, into the infraID.
// An infraID's own random ending has five characters, and may be all digits.
func withoutClusterNumber(name string) string {
	const longestNumber = len("-99")
	base, number := splitIndex(name)
	if number >= 0 && len(name)-len(base) <= longestNumber {
		return base
	}
	return name
}

// infraIDInName reads the infraID from the name of a master or of the bootstrap machine. It is empty for any other name.
func infraIDInName(name string) string {
	if id, found := strings.CutSuffix(name, "-bootstrap"); found {
		return id
	}
	base, index := splitIndex(name)
	if id, found := strings.CutSuffix(base, "-master"); found && index >= 0 {
		return id
	}
	return ""
}

// isInfraIDOf reports whether the installer could have made an infraID from a cluster's name.
// It cleans the name, cuts it to 21 characters, and adds a dash and five random ones.
func isInfraIDOf(infraID, clusterName string) bool {
	const longestBase, randomLength = 21, 5
	base := strings.ReplaceAll(clusterName, ".", "-")
	base = base[:min(len(base), longestBase)]
	base = strings.TrimRight(base, "-") + "-"
	return strings.HasPrefix(infraID, base) && len(infraID) == len(base)+randomLength
}

// ForeignInfraIDs lists the places that name another cluster than the largest.
func (g *Generation) ForeignInfraIDs() []manifest.Value {
	var foreign []manifest.Value
	for _, id := range g.InfraIDs {
		if id.String() != g.Clusters[0].InfraID {
			foreign = append(foreign, id)
		}
	}
	return foreign
}

// ClusterNaming returns the cluster whose infraID starts the object's name, or nil.
func (g *Generation) ClusterNaming(object *manifest.Object) *Cluster {
	for _, c := range g.Clusters {
		if c.InfraID != "" && strings.HasPrefix(object.Name+"-", c.InfraID+"-") {
			return c
		}
	}
	return nil
}
