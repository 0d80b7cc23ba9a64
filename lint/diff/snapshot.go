package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Snapshot is a masked copy of a generation, to compare with others.
type Snapshot struct {
	// Origin is equal for the generations that one installer version made from one install-config.
	Origin string
	// Ignition is filled in by the caller, if the generation is to be compared with those of another installer.
	Ignition IgnitionSnapshot

	entries []entry
}

// An entry is one thing that is compared across generations: an object, a summary of several, or a detail of a placement.
type entry struct {
	entryID
	role role
	// derivedFrom names the placement that decides whether the object exists, as for a MachineSet. It is usually empty.
	derivedFrom string
	file        string
	root        *Tree
}

// An entryID is equal for the entries of different generations that are compared with each other.
type entryID struct {
	// object has its infraID masked. It is empty for a summary.
	object manifest.Identity
	// summary is the name of a value that is derived from several objects, such as "worker placement".
	summary string
	// detailOf names a placement if this is one of its details. Generations that lack a detail are left out of its comparison.
	detailOf string
	// path is set for a detail that is a part of an object, and zone if it is compared only within that zone.
	path, zone string
	// repeat counts the earlier entries of the same generation that have the same id.
	repeat int
}

// A role says which part of a cluster an entry describes.
type role uint8

const (
	otherRole role = iota
	controlPlaneRole
	workersRole
)

// The names of the summaries.
const (
	ControlPlanePlacement = "control-plane placement"
	BootstrapPlacement    = "bootstrap placement"
	WorkerPlacement       = "worker placement"
	// These two are details of the workers' placement.
	workerSets  = "worker sets"
	workerCount = "worker count"
)

// TakeSnapshot copies an install directory's model. The details of its placements are needed only to compare two series.
func TakeSnapshot(g *cluster.Generation, withDetails bool) *Snapshot {
	c := g.Clusters[0]
	m := newMasker(g)
	machines := map[*manifest.Object]*cluster.Machine{}
	for _, machine := range c.MachinesAndTemplate() {
		machines[machine.Object] = machine
		machines[machine.Owner] = machine
		m.markDerivedFields(machine)
	}
	if c.CPMS != nil {
		m.derivedFrom[c.CPMS.DomainList()] = ControlPlanePlacement
	}

	s := &Snapshot{Origin: originOf(g, m), entries: placementSummaries(c, m)}
	if withDetails {
		s.entries = slices.Concat(s.entries, detailSummaries(c), zonalDetails(c, m))
	}
	for _, object := range g.Objects {
		e := entry{file: object.Root.Position().File, root: m.copyObject(object.Root, g.UnvettedFields(object))}
		e.object = object.Identity
		e.object.Name = m.mask(object.Name)
		e.object.Namespace = m.mask(object.Namespace)
		if machine := machines[object]; machine != nil {
			e.role = roleOf(machine)
			if machine.IsMachineSet() {
				e.derivedFrom = placementOf(machine)
			}
		}
		s.entries = append(s.entries, e)
	}
	if mirrors := g.Input.Mirrors; mirrors != nil {
		root := &Tree{}
		root.setScalar(manifest.StringType, secret.Plain(mirrors.Text))
		id := entryID{object: manifest.Identity{Kind: "File", Name: "registries.conf"}}
		s.entries = append(s.entries, entry{entryID: id, file: mirrors.Path, root: root})
	}
	return s
}

// MachinesDigest is equal for snapshots whose masters and workers are the same.
func (s *Snapshot) MachinesDigest() uint64 {
	var digest uint64
	for i := range s.entries {
		if s.entries[i].role != otherRole {
			digest += s.entries[i].root.digest
		}
	}
	return digest
}

// originOf joins the version that the installer recorded with a digest of the install-config.
func originOf(g *cluster.Generation, m *masker) string {
	origin := ""
	for _, object := range g.Objects {
		if object.Is("", "ConfigMap") && object.Name == "openshift-install-manifests" {
			origin = object.Root.Get("data.version").Text()
			break
		}
	}
	if config := g.Clusters[0].Config; config != nil {
		origin += fmt.Sprintf(" %x", m.copy(config.Root).digest)
	}
	return origin
}

func roleOf(machine *cluster.Machine) role {
	switch {
	case machine.Pool == "master":
		return controlPlaneRole
	case machine.Role == cluster.RoleBootstrap:
		return otherRole
	default:
		return workersRole
	}
}

// placementOf names the summary that says where the machine is.
func placementOf(machine *cluster.Machine) string {
	switch roleOf(machine) {
	case controlPlaneRole:
		return ControlPlanePlacement
	case workersRole:
		return WorkerPlacement
	default:
		return BootstrapPlacement
	}
}

// markDerivedFields records which of a machine's fields its placement decides.
func (m *masker) markDerivedFields(machine *cluster.Machine) {
	placement := placementOf(machine)
	if machine.IsMachineSet() {
		m.derivedFrom[machine.Replicas] = placement
	}
	for _, node := range zonalFields(machine) {
		m.derivedFrom[node] = placement
	}
}

// zonalFields lists the values that change when the machine moves to another zone.
func zonalFields(machine *cluster.Machine) []*manifest.Node {
	// A set that is named after its zone cannot move, so a change to its subnet is a real one.
	if machine.IsMachineSet() && machine.Zone.IsSet() && strings.HasSuffix(machine.Name, "-"+machine.Zone.String()) {
		return nil
	}
	var nodes []*manifest.Node
	if ownerSpec := machine.OwnerSpec(); ownerSpec != nil {
		nodes = append(nodes, ownerSpec.Key("failureDomain"))
	}
	if machine.Spec == nil {
		return nodes
	}
	paths := machine.Cluster.Table.Zonal.MAPI
	if machine.IsCAPI() {
		paths = machine.Cluster.Table.Zonal.CAPI
	}
	for _, path := range paths {
		nodes = append(nodes, machine.Spec.Get(path))
	}
	return nodes
}
