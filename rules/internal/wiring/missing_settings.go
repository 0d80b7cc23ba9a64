package wiring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// freeKeys are the keys in which an added set may differ at will: what people add a set for, and what has a good default.
var freeKeys = strings.Fields(`
	apiVersion kind metadata userDataSecret credentialsSecret
	instanceType vmSize machineType flavor profile numCPUs numCoresPerSocket memoryMiB memoryGiB memorySize processors processorType
	systemType vcpuSockets vcpusPerSocket gpus acceleratedNetworking onHostMaintenance cpuOptions bootType
	volumeSize volumeType iops throughputMib encrypted diskSizeGB diskGiB sizeGb size type storageAccountType cachingType systemDiskSize
	dataDisks additionalBlockDevices rootVolume ultraSSDCapability
	ami image zone availabilityZone failureDomain availabilitySet vmGroup serverGroupName
	placementGroupName capacityReservationId capacityReservationGroupID dedicatedHost host tenancy diagnostics`)

// A leaf is one scalar of a provider spec that is not blank, 0 or false.
type leaf struct {
	// path starts below the spec's own key. It is in lower case, and has [] for each index.
	path string
	node *manifest.Node
	// isMember is set for an item of a list of names or of tags, as opposed to a setting of an interface or an account.
	isMember bool
}

// leavesOf returns the leaves below one key of a provider spec, except those under freeKeys.
func leavesOf(field *manifest.Node) []leaf { return appendLeaves(nil, field, "") }

func appendLeaves(leaves []leaf, node *manifest.Node, path string) []leaf {
	if text := node.Text(); text != "" && text != "0" && text != "false" {
		isMember := strings.HasSuffix(path, "[]") || strings.HasSuffix(path, "[].name")
		return append(leaves, leaf{path: path, node: node, isMember: isMember})
	}
	for _, child := range node.Children() {
		if node.IsList() {
			leaves = appendLeaves(leaves, child, path+"[]")
		} else if !slices.Contains(freeKeys, child.Name()) {
			leaves = appendLeaves(leaves, child, path+"."+strings.ToLower(child.Name()))
		}
	}
	return leaves
}

// A requirement is a leaf that an added set should have too.
type requirement struct {
	leaf
	// needsSameValue is set for a member of a list that is one of the cluster's own names. Any other value may be changed.
	needsSameValue bool
}

func (r requirement) isSatisfiedBy(leaves []leaf) bool {
	for _, other := range leaves {
		if other.path != r.path {
			continue
		}
		equal, known := r.node.Equals(other.node)
		if !r.needsSameValue || equal || !known {
			return true
		}
	}
	return false
}

// A commonSpec is what all of the installer's own worker sets have.
type commonSpec struct {
	// first is the set whose nodes the fields have.
	first  *cluster.Machine
	fields []commonField
}

// A commonField is one key of the provider spec.
type commonField struct {
	key string
	// paths are those of all the first set's leaves.
	paths map[string]bool
	// required are the leaves that every set has.
	required []requirement
}

// commonSpecOf returns what the installer's own worker sets of one layer have in common. It returns nil if none is complete.
func commonSpecOf(infraID string, sets []*cluster.Machine, layer cluster.Layer) *commonSpec {
	var own []*cluster.Machine
	for _, m := range sets {
		isInstallersWorker := !m.IsAddedSet() && m.Pool == "worker"
		if isInstallersWorker && m.Layer == layer && isComplete(m) {
			own = append(own, m)
		}
	}
	if len(own) == 0 {
		return nil
	}
	common := &commonSpec{first: own[0]}
	for _, node := range own[0].Spec.Children() {
		if slices.Contains(freeKeys, node.Name()) {
			continue
		}
		field := commonField{key: node.Name(), paths: map[string]bool{}}
		for _, l := range leavesOf(node) {
			isOwnName := l.isMember && infraID != "" && strings.Contains(l.node.Text(), infraID)
			field.paths[l.path] = true
			field.required = append(field.required, requirement{leaf: l, needsSameValue: isOwnName})
		}
		for _, other := range own[1:] {
			field.required = satisfiedBy(field.required, leavesOf(other.Spec.Key(field.key)))
		}
		common.fields = append(common.fields, field)
	}
	return common
}

// satisfiedBy returns those of the requirements that the leaves satisfy.
func satisfiedBy(requirements []requirement, leaves []leaf) []requirement {
	var satisfied []requirement
	for _, r := range requirements {
		if r.isSatisfiedBy(leaves) {
			satisfied = append(satisfied, r)
		}
	}
	return satisfied
}

// checkMissingSettings reports each key of the provider spec under which a set lacks something that all the installer's own sets have.
func checkMissingSettings(p *lint.Pass, set *cluster.Machine, common *commonSpec) {
	if common == nil {
		return
	}
	p.Checked()
	for _, field := range common.fields {
		added := set.Spec.Key(field.key)
		if added.IsUnknown() {
			continue
		}
		missing := field.firstMissing(leavesOf(added))
		if missing == nil {
			continue
		}
		p.Report(lint.Finding{
			Subject:   set.Name,
			Predicate: describeMissing(added, missing),
			Location:  lint.AtNode(added),
			Related:   []lint.Related{{Location: lint.AtNode(missing), Message: "the value in " + common.first.Name}},
		})
	}
}

func describeMissing(added, missing *manifest.Node) string {
	if added.IsEmpty() {
		return fmt.Sprintf("has no %s, but every worker MachineSet that the installer generated sets it", added.Name())
	}
	return fmt.Sprintf("%s lacks %q, which every worker MachineSet that the installer generated has", added.Name(), missing.Text())
}

// firstMissing returns a required value that is not among an added set's leaves, or nil.
func (f commonField) firstMissing(added []leaf) *manifest.Node {
	// An id in place of a filter, say, may well name the same thing.
	if len(added) > 0 && !f.sharesPathWith(added) {
		return nil
	}
	for _, r := range f.required {
		if !r.isSatisfiedBy(added) {
			return r.node
		}
	}
	return nil
}

func (f commonField) sharesPathWith(leaves []leaf) bool {
	for _, l := range leaves {
		if f.paths[l.path] {
			return true
		}
	}
	return false
}
