package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A permissionGroup is some actions that the installer needs for one purpose.
type permissionGroup struct {
	name string
	// onlyToDestroy is set if the installer can create a cluster without them.
	onlyToDestroy bool
	// when lists the tests that an install-config must all pass in order to need the group.
	when []needTest
	// actions are separated by white space.
	actions string
}

// A need is the install-config's field that makes a group necessary. The field need not be set.
type need struct {
	field  *manifest.Node
	reason string
}

// A needTest returns nil if the install-config does not need a group.
type needTest func(*cluster.InstallConfig) *need

func all(tests ...needTest) []needTest { return tests }

// whyNeeded returns the result of the group's first test if the install-config passes them all, and otherwise nil.
func (g permissionGroup) whyNeeded(c *cluster.InstallConfig) *need {
	for _, test := range g.when[1:] {
		if test(c) == nil {
			return nil
		}
	}
	return g.when[0](c)
}

// fieldName returns a field's path as its user knows it, whether or not the config is embedded in a ConfigMap.
func fieldName(field *manifest.Node) string {
	path := field.Path()
	for i, step := range slices.Backward(path) {
		if step.Kind == fieldpath.Embedded {
			return path[i+1:].Relative()
		}
	}
	return path.Relative()
}

// because returns a need whose reason is a field's name, and then what is true of it.
func because(field *manifest.Node, state string) *need {
	return &need{field: field, reason: fieldName(field) + " " + state}
}

func ifSet(field *manifest.Node) *need {
	if field.IsEmpty() {
		return nil
	}
	return because(field, "is set")
}

func ifUnset(field *manifest.Node) *need {
	if !field.IsEmpty() {
		return nil
	}
	return because(field, "is not set")
}

// ifSomePoolSets returns a need if a pool has a setting, or if the default pool does.
func ifSomePoolSets(c *cluster.InstallConfig, path string) *need {
	for _, pool := range c.Pools() {
		if why := ifSet(pool.Setting(path)); why != nil {
			return why
		}
	}
	return ifSet(c.Platform().Key("defaultMachinePlatform").Get(path))
}

// ifSomePoolLacks returns a need if a pool does not have a setting, even from the default pool.
func ifSomePoolLacks(c *cluster.InstallConfig, path string) *need {
	for _, pool := range c.Pools() {
		if why := ifUnset(pool.Setting(path)); why != nil {
			return why
		}
	}
	return nil
}

// The rest of this file has the tests.

func always(c *cluster.InstallConfig) *need {
	return &need{field: c.Platform(), reason: "every install needs it"}
}

// destroyable fails in the secret regions, where the installer cannot destroy a cluster.
func destroyable(c *cluster.InstallConfig) *need {
	region := c.Platform().Key("region").Text()
	if strings.HasPrefix(region, "us-iso-") || strings.HasPrefix(region, "us-isob-") {
		return nil
	}
	return always(c)
}

func createsVPC(c *cluster.InstallConfig) *need { return ifUnset(c.ExistingSubnets()) }

func usesExistingSubnets(c *cluster.InstallConfig) *need { return ifSet(c.ExistingSubnets()) }

func createsHostedZone(c *cluster.InstallConfig) *need {
	return ifUnset(c.Platform().Key("hostedZone"))
}

func usesHostedZoneRole(c *cluster.InstallConfig) *need {
	return ifSet(c.Platform().Key("hostedZoneRole"))
}

func usesIPv4Pool(c *cluster.InstallConfig) *need { return ifSet(c.Platform().Key("publicIpv4Pool")) }

func usesExistingRole(c *cluster.InstallConfig) *need { return ifSomePoolSets(c, "iamRole") }

func createsProfile(c *cluster.InstallConfig) *need { return ifSomePoolLacks(c, "iamProfile") }

func usesExistingProfile(c *cluster.InstallConfig) *need { return ifSomePoolSets(c, "iamProfile") }

func usesKMSKey(c *cluster.InstallConfig) *need { return ifSomePoolSets(c, "rootVolume.kmsKeyARN") }

func choosesInstanceType(c *cluster.InstallConfig) *need { return ifSomePoolSets(c, "type") }

// createsRole passes if a pool has neither a role nor a profile, which would bring its own role.
func createsRole(c *cluster.InstallConfig) *need {
	for _, pool := range c.Pools() {
		if pool.Setting("iamRole").IsEmpty() && pool.Setting("iamProfile").IsEmpty() {
			return ifUnset(pool.Setting("iamRole"))
		}
	}
	return nil
}

func isDualStack(c *cluster.InstallConfig) *need {
	family := c.Platform().Key("ipFamily")
	if !strings.HasPrefix(family.Text(), "DualStack") {
		return nil
	}
	return because(family, "is dual-stack")
}

func deletesIgnition(c *cluster.InstallConfig) *need {
	field := c.Platform().Key("bestEffortDeleteIgnition")
	if field.IsTrue() || field.IsUnknown() || c.Platform().Key("preserveBootstrapIgnition").IsTrue() {
		return nil
	}
	return because(field, "is not true")
}

func usesWavelengthZone(c *cluster.InstallConfig) *need {
	edge, found := c.Pool("edge")
	if !found {
		return nil
	}
	for _, zone := range edge.Node.All("platform.aws.zones[]") {
		if strings.Contains(zone.Text(), "-wlz") {
			return because(zone, "is a Wavelength Zone")
		}
	}
	return nil
}

func usesDedicatedHosts(c *cluster.InstallConfig) *need {
	worker, found := c.Pool("worker")
	if !found {
		return nil
	}
	placement := worker.Node.Get("platform.aws.hostPlacement")
	if !placement.IsSet() {
		return nil
	}
	return because(placement, "is set")
}

// looksUpOfferings passes if the installer asks for the instance types on offer while it generates.
// An edge pool is named first, since it suffers most.
func looksUpOfferings(c *cluster.InstallConfig) *need {
	if edge, found := c.Pool("edge"); found && edge.Setting("type").IsEmpty() {
		field := edge.Setting("type")
		return &need{field: field, reason: "the edge pool has no instance type (" + fieldName(field) + ")"}
	}
	if why := ifSomePoolLacks(c, "type"); why != nil {
		return why
	}
	return ifSomePoolLacks(c, "zones")
}
