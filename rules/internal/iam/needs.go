package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type phase bool

const (
	toCreate  phase = false
	toDestroy phase = true
)

type permissionGroup struct {
	name    string
	phase   phase
	when    predicate
	actions string // separated by white space
}

// A need is the install-config field that makes a group necessary.
type need struct {
	field  *manifest.Node
	reason string
}

// A predicate gives nil if the install-config does not need the group.
type predicate func(*cluster.InstallConfig) *need

// fieldName spells a field as its user knows it, whether or not the config is embedded.
func fieldName(field *manifest.Node) string {
	path := field.Path().String()
	return strings.TrimPrefix(path[strings.LastIndex(path, " ")+1:], ".")
}

func ifSet(field *manifest.Node) *need {
	if field.IsEmpty() {
		return nil
	}
	return isSet(field)
}

func ifUnset(field *manifest.Node) *need {
	if !field.IsEmpty() {
		return nil
	}
	return &need{field, fieldName(field) + " is not set"}
}

func isSet(field *manifest.Node) *need { return &need{field, fieldName(field) + " is set"} }

func always(c *cluster.InstallConfig) *need { return &need{c.Platform(), "every install needs it"} }

// destroyable is false in the secret regions, where the installer cannot destroy a cluster.
func destroyable(c *cluster.InstallConfig) *need {
	if region := c.Platform().Key("region").Text(); strings.HasPrefix(region, "us-iso-") || strings.HasPrefix(region, "us-isob-") {
		return nil
	}
	return always(c)
}

// all holds if each predicate does, and gives the first one's reason.
func all(predicates ...predicate) predicate {
	return func(c *cluster.InstallConfig) *need {
		if slices.ContainsFunc(predicates, func(holds predicate) bool { return holds(c) == nil }) {
			return nil
		}
		return predicates[0](c)
	}
}

func platformSets(key string) predicate {
	return func(c *cluster.InstallConfig) *need { return ifSet(c.Platform().Get(key)) }
}

func platformLacks(key string) predicate {
	return func(c *cluster.InstallConfig) *need { return ifUnset(c.Platform().Get(key)) }
}

func somePoolSets(key string) predicate {
	return func(c *cluster.InstallConfig) *need {
		for _, pool := range c.Pools() {
			if field := pool.Setting(key); !field.IsEmpty() {
				return isSet(field)
			}
		}
		return platformSets("defaultMachinePlatform." + key)(c)
	}
}

func somePoolLacks(keys ...string) predicate {
	return func(c *cluster.InstallConfig) *need {
		for _, pool := range c.Pools() {
			if !slices.ContainsFunc(keys, func(key string) bool { return !pool.Setting(key).IsEmpty() }) {
				return ifUnset(pool.Setting(keys[0]))
			}
		}
		return nil
	}
}

func existingSubnets(c *cluster.InstallConfig) *need { return ifSet(c.ExistingSubnets()) }

func ownVPC(c *cluster.InstallConfig) *need { return ifUnset(c.ExistingSubnets()) }

func dualStack(c *cluster.InstallConfig) *need {
	if family := c.Platform().Key("ipFamily"); strings.HasPrefix(family.Text(), "DualStack") {
		return &need{family, fieldName(family) + " is dual-stack"}
	}
	return nil
}

func deletesIgnition(c *cluster.InstallConfig) *need {
	field := c.Platform().Key("bestEffortDeleteIgnition")
	if field.Text() == "true" || field.IsUnknown() || c.Platform().Key("preserveBootstrapIgnition").Text() == "true" {
		return nil
	}
	return &need{field, fieldName(field) + " is not true"}
}

func wavelengthZone(c *cluster.InstallConfig) *need {
	if edge, found := c.Pool("edge"); found {
		for _, zone := range edge.Node.All("platform.aws.zones[]") {
			if strings.Contains(zone.Text(), "-wlz") {
				return &need{zone, fieldName(zone) + " is a Wavelength Zone"}
			}
		}
	}
	return nil
}

func dedicatedHosts(c *cluster.InstallConfig) *need {
	if worker, found := c.Pool("worker"); found && worker.Node.Get("platform.aws.hostPlacement").IsSet() {
		return isSet(worker.Node.Get("platform.aws.hostPlacement"))
	}
	return nil
}

// looksUpOfferings holds if generation itself makes the call. An edge pool is named first, since it suffers most.
func looksUpOfferings(c *cluster.InstallConfig) *need {
	if edge, found := c.Pool("edge"); found && edge.Setting("type").IsEmpty() {
		return &need{edge.Setting("type"), "the edge pool has no instance type (" + fieldName(edge.Setting("type")) + ")"}
	}
	if untyped := somePoolLacks("type")(c); untyped != nil {
		return untyped
	}
	return somePoolLacks("zones")(c)
}
