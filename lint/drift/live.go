package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// An Instance is a running Machine, compared with its own spec.
type Instance struct {
	*cluster.Machine
	// In Comparison, Have is a label or a providerID, and Want is the spec. Neighbouring differences may share
	// a name, which is "zone", "region", "instance type" or "providerID".
	Comparison
	// RealZone is where it runs. It is the spec's zone unless something contradicts that.
	RealZone manifest.Value
	// IsLocated is set if a label, a providerID or a Node says which zone it runs in.
	IsLocated bool
}

// Instances compares each running Machine of a cluster with its labels, its providerID and its Node.
func Instances(c *cluster.Cluster) []*Instance {
	var instances []*Instance
	for _, m := range c.Machines() {
		if m.IsRunning() {
			instances = append(instances, newInstance(m))
		}
	}
	return instances
}

// RunningMasters returns those of [Instances] that are masters.
func RunningMasters(c *cluster.Cluster) []*Instance {
	var masters []*Instance
	for _, m := range c.Machines() {
		if m.Master != nil && m.IsRunning() {
			masters = append(masters, newInstance(m))
		}
	}
	return masters
}

// DumpedMasters returns the cluster's running masters, from the dump that was given beside its install directory.
// hasDump is false if no running master of any cluster was given.
func DumpedMasters(c *cluster.Cluster) (masters []*Instance, hasDump bool) {
	for _, dumped := range c.DumpedClusters() {
		running := RunningMasters(dumped)
		if len(running) > 0 {
			hasDump = true
		}
		if dumped.InfraID == c.InfraID {
			masters = append(masters, running...)
		}
	}
	return masters, hasDump
}

func newInstance(m *cluster.Machine) *Instance {
	in := &Instance{Machine: m, RealZone: m.Zone}
	if !in.canCompare(m.Unreadable) {
		return in
	}
	node := m.KubernetesNode()
	for _, trait := range m.Cluster.Table.Instance.Traits {
		in.compareTrait(trait, node)
	}
	if len(in.Differences) > 0 && in.Differences[0].Name == string(platform.TraitZone) {
		in.RealZone = in.Differences[0].Have.Value
	}
	if in.Compared == 0 && len(in.Unknown) == 0 && m.Cluster.HasZones() {
		in.Unknown = append(in.Unknown, "no label, providerID or Node shows which zone a live Machine runs in")
	}
	if node != nil {
		in.compareProviderIDs(node)
	}
	return in
}

// compareTrait compares the spec's zone, region or instance type with each place that shows the real one. The node may be nil.
func (in *Instance) compareTrait(trait platform.Trait, node *manifest.Object) {
	observed := in.View.ObservedValues(trait, in.Object, node)
	if len(observed) == 0 {
		return
	}
	stated := in.View.SpecValue(trait)
	if !in.canCompare(stated.Unknown) {
		return
	}
	if trait == platform.TraitZone {
		in.IsLocated = true // even if the spec has no zone, since on Azure that asks for none
	} else if !stated.IsSet() {
		return
	}
	for _, value := range observed {
		in.Compared++
		if !platform.SameAsLabel(value.String(), stated.String()) {
			in.addDifference(string(trait), value, stated)
		}
	}
}

// compareProviderIDs checks that the Machine and its Node are the same instance.
func (in *Instance) compareProviderIDs(node *manifest.Object) {
	own := manifest.ValueOf(in.Object.Root.Get("spec.providerID"))
	ofNode := manifest.ValueOf(node.Root.Get("spec.providerID"))
	if !own.IsSet() || !ofNode.IsSet() {
		return
	}
	in.Compared++
	if !strings.EqualFold(path.Base(own.String()), path.Base(ofNode.String())) {
		in.addDifference("providerID", ofNode, own)
	}
}

func (in *Instance) addDifference(name string, observed, stated manifest.Value) {
	in.Differences = append(in.Differences, Difference{
		Name: name,
		Have: Side{Value: observed},
		Want: Side{Value: stated, Omitted: !stated.IsSet()},
	})
}

// CanBeLocated reports whether a dump could show which zone the machine runs in.
// It cannot on a platform without zone labels, or for a machine that asks for no zone.
func (in *Instance) CanBeLocated() bool {
	if !in.IsReadable() {
		return true
	}
	table := in.Cluster.Table
	if !slices.Contains(table.Instance.Traits, platform.TraitZone) {
		return false
	}
	if table.NamesItsDomains {
		return in.hasMastersInOtherZones() // a cluster with one failure domain has no zone tags
	}
	return in.Cluster.NeedsZones() || in.Zone.IsGiven()
}

func (in *Instance) hasMastersInOtherZones() bool {
	for _, master := range in.Cluster.MAPIMasters() {
		if !master.MAPI.Zone.Text.Equal(in.Zone.Text) {
			return true
		}
	}
	return false
}

// FromManifests compares a running master's spec, as Have, with the Machine that it was installed from.
// It leaves out what the cluster changes by itself, and what the instance's own Comparison already has.
func (in *Instance) FromManifests(installed *cluster.Master) Comparison {
	written := installed.MAPI
	comparer := newSpecComparer(in.Machine, written)
	if !comparer.canCompare(in.Unreadable, written.Unreadable) {
		return comparer.Comparison
	}
	// The Machine Config Operator renews the boot image, and with it the user data.
	table := written.Cluster.Table
	comparer.skipped = []string{"apiVersion", "kind", "metadata", "userDataSecret"}
	if table.Operator.BootImage != "" {
		comparer.skipped = append(comparer.skipped, table.Operator.BootImage)
	}
	if in.Zone.IsKnown() && written.Zone.IsKnown() && !in.Zone.Text.Equal(written.Zone.Text) {
		comparer.skipped = append(comparer.skipped, table.Zonal.MAPI...)
		// A spec that was corrected to say where Cluster API built the master has not moved it.
		wasCorrected := installed.CAPI != nil && installed.CAPI.Zone.Text.Equal(in.Zone.Text)
		if !wasCorrected {
			moved := Difference{Name: string(platform.TraitZone), Have: Side{Value: in.Zone}, Want: Side{Value: written.Zone}}
			comparer.Differences = append(comparer.Differences, moved)
		}
	}
	comparer.compareSpecs()

	result := Comparison{Compared: comparer.Compared, Unknown: comparer.Unknown}
	for _, d := range comparer.Differences {
		// Only the operator minds whether an empty text is written or left out.
		areBothEmpty := d.Have.Text.IsEmpty() && d.Want.Text.IsEmpty()
		if d.Explanation == "" && !areBothEmpty && !in.contradictsSpecAt(d.Have.Node) {
			result.Differences = append(result.Differences, d)
		}
	}
	return result
}

// contradictsSpecAt reports whether the instance's own Comparison has a difference for this field of its spec.
func (in *Instance) contradictsSpecAt(field *manifest.Node) bool {
	for _, d := range in.Differences {
		if d.Want.Node == field {
			return true
		}
	}
	return false
}
