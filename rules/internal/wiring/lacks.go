package wiring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// choices are the keys of what people add a set for, and of what has a sound default.
var choices = strings.Fields(`
	apiVersion kind metadata userDataSecret credentialsSecret
	instanceType vmSize machineType flavor profile numCPUs numCoresPerSocket memoryMiB memoryGiB memorySize processors processorType
	systemType vcpuSockets vcpusPerSocket gpus acceleratedNetworking onHostMaintenance cpuOptions bootType
	volumeSize volumeType iops throughputMib encrypted diskSizeGB diskGiB sizeGb size type storageAccountType cachingType systemDiskSize
	dataDisks additionalBlockDevices rootVolume ultraSSDCapability
	ami image zone availabilityZone failureDomain availabilitySet vmGroup serverGroupName
	placementGroupName capacityReservationId capacityReservationGroupID dedicatedHost host tenancy diagnostics`)

// A leaf is one value of a provider spec. Its path has no indices.
type leaf struct {
	path string
	node *manifest.Node
}

func leavesOf(node *manifest.Node, path string) (leaves []leaf) {
	if text := node.Text(); text != "" && text != "0" && text != "false" {
		return []leaf{{path, node}}
	}
	for _, child := range node.Children() {
		switch {
		case node.IsList():
			leaves = append(leaves, leavesOf(child, path+"[]")...)
		case !slices.Contains(choices, child.Name()):
			leaves = append(leaves, leavesOf(child, strings.ToLower(path+"."+child.Name()))...)
		}
	}
	return leaves
}

func (l leaf) isAt(other leaf) bool { return l.path == other.path }

func (l leaf) equals(other leaf) bool {
	equal, known := l.node.Equals(other.node)
	return l.isAt(other) && (equal || !known)
}

// checkLacks reports each key of the provider spec under which the set lacks something that all the installer's own sets have.
func checkLacks(p *lint.Pass, infraID string, set *cluster.Machine, sets []*cluster.Machine) {
	own := slices.DeleteFunc(slices.Clone(sets), func(m *cluster.Machine) bool {
		return m.IsAddedSet() || m.Pool != "worker" || m.IsCAPI() != set.IsCAPI() || m.Unreadable != "" || m.Incomplete != ""
	})
	if len(own) == 0 {
		return
	}
	p.Checked()
	for _, field := range own[0].Spec.Children() {
		added := set.Spec.Key(field.Name())
		if slices.Contains(choices, field.Name()) || added.IsUnknown() {
			continue
		}
		if lacking := lackingAt(field.Name(), leavesOf(added, ""), own, infraID); lacking != nil {
			p.Report(lint.Finding{
				Subject:   set.Name,
				Predicate: describeLack(added, lacking) + "; its machines are made without it",
				Location:  lint.AtNode(added),
				Related:   []lint.Related{{Location: lint.AtNode(lacking), Message: "in " + own[0].Name}},
			})
		}
	}
}

func describeLack(added, lacking *manifest.Node) string {
	if added.IsEmpty() {
		return fmt.Sprintf("it has no %s, which every set of the installer's has", added.Name())
	}
	return fmt.Sprintf("its %s lacks %q, which every set of the installer's has", added.Name(), lacking.Text())
}

// lackingAt gives a value of the first own set that they all have under a key, and that is not among those added.
func lackingAt(key string, added []leaf, own []*cluster.Machine, infraID string) *manifest.Node {
	usual := leavesOf(own[0].Spec.Key(key), "")
	// An id in place of a filter, say, may well name the same thing.
	if len(added) > 0 && !slices.ContainsFunc(added, func(l leaf) bool { return slices.ContainsFunc(usual, l.isAt) }) {
		return nil
	}
	for _, wanted := range usual {
		// Of a list, each of the cluster's own names must be there. Any other value may be changed.
		matches := wanted.isAt
		if isMember(wanted) && infraID != "" && strings.Contains(wanted.node.Text(), infraID) {
			matches = wanted.equals
		}
		isShared := !slices.ContainsFunc(own, func(m *cluster.Machine) bool { return !slices.ContainsFunc(leavesOf(m.Spec.Key(key), ""), matches) })
		if isShared && !slices.ContainsFunc(added, matches) {
			return wanted.node
		}
	}
	return nil
}

// isMember is true of an item of a list of names or of tags, and false of a setting of an interface or an account.
func isMember(l leaf) bool {
	return strings.HasSuffix(l.path, "[]") || strings.HasSuffix(l.path, "[].name")
}
