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

// A usualSpec is what all of the installer's own worker sets have.
type usualSpec struct {
	first  *cluster.Machine
	fields []usualField
}

// A usualField is one key of the provider spec.
type usualField struct {
	key string
	// leaves are those of the first set, and shared are the ones that every set has.
	leaves []leaf
	shared []requirement
}

// A requirement is a leaf that an added set should have too. Of a list, each of the cluster's own names
// must be there. Any other value may be changed.
type requirement struct {
	leaf
	needsSameValue bool
}

func (r requirement) isMetBy(leaves []leaf) bool {
	if r.needsSameValue {
		return slices.ContainsFunc(leaves, r.equals)
	}
	return slices.ContainsFunc(leaves, r.isAt)
}

// usualSpecOf returns nil if the installer has no readable worker set in that API.
func usualSpecOf(infraID string, sets []*cluster.Machine, isCAPI bool) *usualSpec {
	var own []*cluster.Machine
	for _, m := range sets {
		if !m.IsAddedSet() && m.Pool == "worker" && m.IsCAPI() == isCAPI && m.Unreadable == "" && m.Incomplete == "" {
			own = append(own, m)
		}
	}
	if len(own) == 0 {
		return nil
	}
	usual := &usualSpec{first: own[0]}
	for _, node := range own[0].Spec.Children() {
		if slices.Contains(choices, node.Name()) {
			continue
		}
		field := usualField{key: node.Name(), leaves: leavesOf(node, "")}
		for _, l := range field.leaves {
			isOwnName := isMember(l) && infraID != "" && strings.Contains(l.node.Text(), infraID)
			field.shared = append(field.shared, requirement{l, isOwnName})
		}
		for _, m := range own[1:] {
			leaves := leavesOf(m.Spec.Key(field.key), "")
			field.shared = slices.DeleteFunc(field.shared, func(r requirement) bool { return !r.isMetBy(leaves) })
		}
		usual.fields = append(usual.fields, field)
	}
	return usual
}

// checkLacks reports each key of the provider spec under which the set lacks something that all the installer's own sets have.
func checkLacks(p *lint.Pass, set *cluster.Machine, usual *usualSpec) {
	if usual == nil {
		return
	}
	p.Checked()
	for _, field := range usual.fields {
		added := set.Spec.Key(field.key)
		if added.IsUnknown() {
			continue
		}
		if lacking := field.lackingIn(leavesOf(added, "")); lacking != nil {
			p.Report(lint.Finding{
				Subject:   set.Name,
				Predicate: describeLack(added, lacking) + "; its machines are made without it",
				Location:  lint.AtNode(added),
				Related:   []lint.Related{{Location: lint.AtNode(lacking), Message: "in " + usual.first.Name}},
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

// lackingIn returns a value that all the installer's sets have under the key, and that is not among an added set's, or nil.
func (f usualField) lackingIn(added []leaf) *manifest.Node {
	// An id in place of a filter, say, may well name the same thing.
	hasSameForm := slices.ContainsFunc(added, func(l leaf) bool { return slices.ContainsFunc(f.leaves, l.isAt) })
	if len(added) > 0 && !hasSameForm {
		return nil
	}
	for _, wanted := range f.shared {
		if !wanted.isMetBy(added) {
			return wanted.node
		}
	}
	return nil
}

// isMember is true of an item of a list of names or of tags, and false of a setting of an interface or an account.
func isMember(l leaf) bool {
	return strings.HasSuffix(l.path, "[]") || strings.HasSuffix(l.path, "[].name")
}
