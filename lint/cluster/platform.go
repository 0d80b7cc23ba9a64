package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// Platforms describes, in Markdown, what is compared on each platform. It is made from the tables
// that the rules use, and its wording may change.
func Platforms() string { return platform.Describe() }

// byPlatform splits loose objects, the largest group first, so that none is read by its neighbour's
// table. One that names no platform stays with the others only if it names their cluster,
// or is another layer's form of one of them.
func byPlatform(objects []*manifest.Object, count claimCount) [][]*manifest.Object {
	var order []string
	byObjectName := map[string]string{}
	for _, object := range objects {
		name := platformNameOf(object)
		byObjectName[object.Name] = cmp.Or(byObjectName[object.Name], name)
		if name != "" && !slices.Contains(order, name) {
			order = append(order, name)
		}
	}
	groups := map[string][]*manifest.Object{}
	for _, object := range objects {
		name := cmp.Or(platformNameOf(object), byObjectName[object.Name])
		if name == "" && len(order) == 1 && (len(count.claims[object]) > 0 || object.Group != groupMAPI) {
			name = order[0]
		}
		groups[name] = append(groups[name], object)
	}
	var split [][]*manifest.Object
	for _, name := range append(order, "") {
		if groups[name] != nil {
			split = append(split, groups[name])
		}
	}
	slices.SortStableFunc(split, func(a, b []*manifest.Object) int { return len(b) - len(a) })
	return split
}

// platformNameOf gives the name of the object's table, or else whatever the object calls its platform.
func platformNameOf(o *manifest.Object) string {
	name := platformKind(o)
	if o.Is(groupConfig, "Infrastructure") {
		name = statedIn(o)
	}
	if table := platform.Named(name); table != nil {
		return table.Name
	}
	return name
}

func statedIn(infrastructure *manifest.Object) string {
	status := infrastructure.Root.Key("status")
	return cmp.Or(status.Get("platformStatus.type").Text(), status.Key("platform").Text())
}

// choosePlatform trusts the machines over the Infrastructure, since it is they that get read.
func (c *Cluster) choosePlatform() {
	votes := map[*platform.Table]int{}
	unknownKind := ""
	for _, object := range c.objects {
		table := tableOf(object)
		if table == nil {
			unknownKind = cmp.Or(platformKind(object), unknownKind)
			continue
		}
		votes[table]++
		if votes[table] > votes[c.table] {
			c.table = table
		}
	}
	name := cmp.Or(unknownKind, c.statedPlatform())
	c.table = cmp.Or(c.table, platform.Named(name))
	if c.table == nil {
		c.table = &platform.Table{Name: cmp.Or(c.statedPlatform(), name), Zoning: platform.ZonesByChoice}
		c.Unsupported = manifest.Reasonf("platform %q is not supported", name)
		if name == "" {
			c.Unsupported = "nothing in the input names the platform"
		}
	}
	c.Platform = c.table.Name
}

// describeForTable gathers what the platform's table may know of the cluster.
func (c *Cluster) describeForTable() *platform.Environment {
	absent := &manifest.Node{}
	described := &platform.Environment{Table: c.table, InfraID: c.InfraID, Config: absent, Infrastructure: absent}
	if c.Config != nil {
		described.Config = c.Config.Platform()
	}
	if c.infrastructure != nil {
		described.Infrastructure = c.infrastructure.Root
	}
	for _, infraCluster := range c.infraClusters {
		described.InfraClusters = append(described.InfraClusters, infraCluster.Root)
	}
	described.ListSubnets()
	return described
}

func (c *Cluster) statedPlatform() string {
	name := ""
	if c.infrastructure != nil {
		name = statedIn(c.infrastructure)
	}
	if name == "" && c.Config != nil {
		name = c.Config.Platform().Name()
	}
	return name
}

// platformKind finds the kind, or failing that the name, that ties an object to a platform.
func platformKind(o *manifest.Object) string {
	var paths []string
	switch {
	case o.Group == groupInfra:
		return strings.TrimSuffix(o.Kind, "Template")
	case o.Group == groupCAPI:
		paths = []string{"spec.infrastructureRef.kind", "spec.template.spec.infrastructureRef.kind"}
	case o.Kind == kindMachine:
		paths = []string{providerSpecPath + ".kind"}
	case o.Kind == kindMachineSet:
		paths = []string{"spec.template." + providerSpecPath + ".kind"}
	case o.Kind == kindCPMS:
		paths = []string{cpmsTemplatePath + "." + providerSpecPath + ".kind", cpmsTemplatePath + ".failureDomains.platform"}
	}
	for _, path := range paths {
		if kind := manifest.ValueOf(o.Root.Get(path)); kind.IsSet() {
			return strings.TrimSuffix(kind.String(), "Template")
		}
	}
	for _, domains := range o.Root.Get(cpmsTemplatePath + ".failureDomains").Children() {
		if domains.IsList() {
			return domains.Name()
		}
	}
	return ""
}

// tableOf is nil if the object names no platform, or one that has no table.
func tableOf(o *manifest.Object) *platform.Table { return platform.Named(platformKind(o)) }
