package vsphere

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An inventory maps the path of each vCenter object to its type. The path also serves as the object's managed object reference.
type inventory map[string]string

// A topology is the part of a failure domain that names vCenter objects.
type topology struct {
	datacenter string
	cluster    *manifest.Node
	datastore  *manifest.Node
	folder     *manifest.Node
	networks   []*manifest.Node
}

// newInventory returns an inventory with every object that the config names, in failure domains or in the deprecated fields.
func newInventory(config mock.Config) inventory {
	inv := inventory{}
	platform := config.Platform()
	defaultDatacenter := platform.Key("datacenter").Text()
	inv.addTopology(topology{
		datacenter: defaultDatacenter,
		cluster:    platform.Key("cluster"),
		datastore:  platform.Key("defaultDatastore"),
		folder:     platform.Key("folder"),
		networks:   platform.All("network"),
	})
	for _, section := range platform.All("failureDomains[].topology") {
		inv.addTopology(topology{
			datacenter: cmp.Or(section.Key("datacenter").Text(), defaultDatacenter),
			cluster:    section.Key("computeCluster"),
			datastore:  section.Key("datastore"),
			folder:     section.Key("folder"),
			networks:   section.All("networks[]"),
		})
	}
	return inv
}

// addTopology adds the objects of a topology. That of a user-provisioned install often has no cluster.
func (inv inventory) addTopology(t topology) {
	if t.cluster.IsEmpty() && t.datastore.IsEmpty() {
		return
	}
	inv.add(t.absolutePath("vm", t.folder.Text()), "Folder")
	inv.add(t.absolutePath("datastore", t.datastore.Text()), "Datastore")
	if t.cluster.IsEmpty() {
		return
	}
	clusterPath := t.absolutePath("host", t.cluster.Text())
	inv.add(clusterPath, "ClusterComputeResource")
	inv.add(path.Join(clusterPath, "Resources"), "ResourcePool")
	for _, network := range t.networks {
		inv.add(path.Join(clusterPath, network.Text()), "Network")
	}
}

// absolutePath returns the inventory path of an object. Older configs have only its name, relative to a folder of the datacenter.
func (t topology) absolutePath(folder, nameOrPath string) string {
	if strings.HasPrefix(nameOrPath, "/") {
		return path.Clean(nameOrPath)
	}
	return path.Join("/", t.datacenter, folder, nameOrPath)
}

// add adds an object, and a folder for each of its ancestors that is missing.
func (inv inventory) add(objectPath, objectType string) {
	inv[objectPath] = objectType
	parent := path.Dir(objectPath)
	for parent != "/" && inv[parent] == "" {
		inv[parent] = "Folder"
		parent = path.Dir(parent)
	}
}

// children returns the sorted paths of the objects directly below parent.
func (inv inventory) children(parent string) []string {
	var children []string
	for objectPath := range inv {
		if objectPath != "/" && path.Dir(objectPath) == parent {
			children = append(children, objectPath)
		}
	}
	slices.Sort(children)
	return children
}
