package vsphere

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An inventory has the type of each object, by its path. The path is also the object's reference.
type inventory map[string]string

func inventoryOf(config standin.Config) inventory {
	inv := inventory{}
	old := config.Platform()
	inv.addTopology(old.Key("datacenter").Text(), old.Key("cluster"), old.Key("defaultDatastore"), old.Key("folder"), old.All("network"))
	for _, topology := range old.All("failureDomains[].topology") {
		datacenter := cmp.Or(topology.Key("datacenter").Text(), old.Key("datacenter").Text())
		inv.addTopology(datacenter, topology.Key("computeCluster"), topology.Key("datastore"), topology.Key("folder"), topology.All("networks[]"))
	}
	return inv
}

func (inv inventory) addTopology(datacenter string, cluster, datastore, folder *manifest.Node, networks []*manifest.Node) {
	if cluster.IsEmpty() {
		return
	}
	// Older configs give names for paths.
	within := func(top string, name *manifest.Node) string {
		if strings.HasPrefix(name.Text(), "/") {
			return path.Clean(name.Text())
		}
		return path.Join("/", datacenter, top, name.Text())
	}
	inv.add(within("vm", folder), "Folder")
	inv.add(within("datastore", datastore), "Datastore")
	home := within("host", cluster)
	inv.add(home, "ClusterComputeResource")
	inv.add(path.Join(home, "Resources"), "ResourcePool")
	for _, network := range networks {
		inv.add(path.Join(home, network.Text()), "Network")
	}
}

// add makes a folder of whatever is missing above the object.
func (inv inventory) add(object, kind string) {
	inv[object] = kind
	for parent := path.Dir(object); parent != "/" && inv[parent] == ""; parent = path.Dir(parent) {
		inv[parent] = "Folder"
	}
}

func (inv inventory) childrenOf(parent string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(inv)), func(object string) bool { return object == "/" || path.Dir(object) != parent })
}
