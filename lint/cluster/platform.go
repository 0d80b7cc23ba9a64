package cluster

import (
	"cmp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// platformNameOf returns the name of the object's table, or else whatever the object calls its platform.
func platformNameOf(o *manifest.Object) string {
	name := platformKind(o)
	if o.Is(groupConfig, "Infrastructure") {
		name = platformTypeOf(o)
	}
	if table := platform.Named(name); table != nil {
		return table.Name
	}
	return name
}

func platformTypeOf(infrastructure *manifest.Object) string {
	status := infrastructure.Root.Key("status")
	return cmp.Or(status.Get("platformStatus.type").Text(), status.Key("platform").Text())
}

// choosePlatform fills in Table and Platform. It trusts the machines over the Infrastructure, since it is they that get read.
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
		if votes[table] > votes[c.Table] {
			c.Table = table
		}
	}
	name := cmp.Or(unknownKind, c.statedPlatform())
	if c.Table == nil {
		c.Table = platform.Named(name)
	}
	if c.Table == nil {
		c.Table = &platform.Table{Name: cmp.Or(c.statedPlatform(), name), Zoning: platform.ZonesByChoice}
		c.Unsupported = manifest.Reasonf("platform %q is not supported", name)
		if name == "" {
			c.Unsupported = "the input does not say which platform it is for"
		}
	}
	c.Platform = c.Table.Name
}

// newEnvironment gathers what the platform's table may know of the cluster.
func (c *Cluster) newEnvironment() *platform.Environment {
	absent := &manifest.Node{}
	environment := &platform.Environment{Table: c.Table, InfraID: c.InfraID, Config: absent, Infrastructure: absent}
	if c.Config != nil {
		environment.Config = c.Config.Platform()
	}
	if c.Infrastructure != nil {
		environment.Infrastructure = c.Infrastructure.Root
	}
	for _, infraCluster := range c.infraClusters {
		environment.InfraClusters = append(environment.InfraClusters, infraCluster.Root)
	}
	environment.ListSubnets()
	return environment
}

// statedPlatform returns the platform that the Infrastructure, or else the install-config, names.
func (c *Cluster) statedPlatform() string {
	name := ""
	if c.Infrastructure != nil {
		name = platformTypeOf(c.Infrastructure)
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

// tableOf returns the table of the platform that an object names. It is nil if the object names no platform, or one that has no table.
func tableOf(o *manifest.Object) *platform.Table { return platform.Named(platformKind(o)) }
