package cluster

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/platform"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Platforms describes, in Markdown, what is compared on each platform. It is made from the tables
// that the rules use, and its wording may change.
func Platforms() string { return platform.Describe() }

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
		c.Unsupported = fmt.Sprintf("platform %q is not supported", name)
		if name == "" {
			c.Unsupported = "nothing in the input names the platform"
		}
	}
	c.Platform = c.table.Name
}

// describeForTable gathers what the platform's table may know of the cluster.
func (c *Cluster) describeForTable() *platform.Cluster {
	absent := &manifest.Node{}
	described := &platform.Cluster{Table: c.table, InfraID: c.InfraID, Config: absent, Infrastructure: absent}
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
		status := c.infrastructure.Root.Key("status")
		name = cmp.Or(status.Get("platformStatus.type").Text(), status.Key("platform").Text())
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
		if kind := o.Root.Get(path).Text(); kind != "" {
			return strings.TrimSuffix(kind, "Template")
		}
	}
	return ""
}

// tableOf is nil if the object names no platform, or one that has no table.
func tableOf(o *manifest.Object) *platform.Table { return platform.Named(platformKind(o)) }
