package knownbug

import (
	"net/netip"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file finds the settings with which a config, as somebody wrote it, is sure to meet a bug. The conditions of triggers.go
// are looser: they only have to fit a finding, and must hold for the installer's copy, which has its defaults filled in.

// A settingFinder returns some settings of an install-config.
type settingFinder func(*cluster.InstallConfig) []*manifest.Node

// setting finds the values at a path.
func setting(path string) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node { return config.Root.All(path) }
}

// inEveryPool finds the values at a path in each pool, and in defaultMachinePlatform.
func inEveryPool(path string) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node { return config.InEveryPool(path) }
}

// ofMasters finds the control plane's value, whether it is its own or the default. The node may be absent.
func ofMasters(path string) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node {
		return []*manifest.Node{config.Pools()[0].Setting(path)}
	}
}

// below goes on to a path within each setting.
func (find settingFinder) below(path string) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node {
		var nodes []*manifest.Node
		for _, node := range find(config) {
			nodes = append(nodes, node.All(path)...)
		}
		return nodes
	}
}

// where keeps the settings that pass a test. It drops placeholders, of which nothing is sure.
func (find settingFinder) where(test func(*manifest.Node) bool) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node {
		var nodes []*manifest.Node
		for _, node := range find(config) {
			if !node.IsPlaceholder() && test(node) {
				nodes = append(nodes, node)
			}
		}
		return nodes
	}
}

func (find settingFinder) given() settingFinder {
	return find.where(func(node *manifest.Node) bool { return !node.IsEmpty() })
}

func (find settingFinder) omitted() settingFinder { return find.where((*manifest.Node).IsEmpty) }

func (find settingFinder) equalTo(text string) settingFinder {
	return find.where(func(node *manifest.Node) bool { return node.Text() == text })
}

// lacking keeps the maps that leave out one of the keys.
func (find settingFinder) lacking(keys ...string) settingFinder {
	return find.where(func(node *manifest.Node) bool {
		return node.IsMap() && slices.ContainsFunc(keys, func(key string) bool { return node.Key(key).IsEmpty() })
	})
}

// provided keeps the settings only if the config meets a condition.
func (find settingFinder) provided(condition trigger) settingFinder {
	return func(config *cluster.InstallConfig) []*manifest.Node {
		if !condition(config) {
			return nil
		}
		return find(config)
	}
}

// unsortedDefaultZones finds default zones that the masters use, and that are not in order.
func unsortedDefaultZones(config *cluster.InstallConfig) []*manifest.Node {
	zones := config.Platform().Get("defaultMachinePlatform.zones")
	var names []string
	for _, zone := range zones.Items() {
		names = append(names, zone.Text())
	}
	if slices.IsSorted(names) || !config.Pools()[0].Section().Key("zones").IsEmpty() {
		return nil
	}
	return []*manifest.Node{zones}
}

// poolSectionsWithoutZones finds the pools that have settings of their own, and leave their zones to the default.
func poolSectionsWithoutZones(config *cluster.InstallConfig) []*manifest.Node {
	defaultZones := config.Platform().Get("defaultMachinePlatform.zones").Items()
	if len(defaultZones) == 0 || len(defaultZones) == len(config.Platform().Key("failureDomains").Items()) {
		return nil
	}
	var sections []*manifest.Node
	for _, pool := range config.Pools() {
		if pool.Section().IsMap() && pool.Section().Key("zones").IsEmpty() {
			sections = append(sections, pool.Section())
		}
	}
	return sections
}

// vipsOutsideMachineNetwork finds the VIPs that the cluster itself serves, and that are in none of its machine networks.
func vipsOutsideMachineNetwork(config *cluster.InstallConfig) []*manifest.Node {
	if config.HasUsersLoadBalancer() {
		return nil
	}
	var outside []*manifest.Node
	for _, vip := range config.VIPs() {
		if address, err := netip.ParseAddr(vip.Text()); err == nil && !cluster.AnyContains(config.MachineNetworks(), address) {
			outside = append(outside, vip)
		}
	}
	return outside
}

// createsSubnet is true of an OpenStack config that does not bring its own.
func createsSubnet(config *cluster.InstallConfig) bool {
	return !has("platform.openstack.machinesSubnet", "platform.openstack.controlPlanePort")(config)
}

func isConfidentialWithoutTPM(settings *manifest.Node) bool {
	tpm := settings.Get("confidentialVM.uefiSettings.virtualizedTrustedPlatformModule")
	return settings.Key("securityType").Text() == "ConfidentialVM" && settings.Get("confidentialVM.uefiSettings").IsMap() && tpm.IsEmpty()
}

func enablesDefaultBootDiagnostics(config *cluster.InstallConfig) bool {
	kind := config.Platform().Get("defaultMachinePlatform.bootDiagnostics.type").Text()
	return kind == "Managed" || kind == "UserManaged"
}

func lacksWorkerSMTLevel(config *cluster.InstallConfig) bool {
	workers, found := config.Pool("worker")
	return found && workers.Section().Key("smtLevel").IsEmpty()
}

// usesReferenceName reports whether a Nutanix data disk names its image or its storage container in that way alone.
func usesReferenceName(disk *manifest.Node) bool {
	for _, reference := range []*manifest.Node{disk.Key("dataSourceImage"), disk.Get("storageConfig.storageContainer")} {
		if !reference.Key("referenceName").IsEmpty() && reference.Key("uuid").IsEmpty() {
			return true
		}
	}
	return false
}

func hasOldVCenterKey(section *manifest.Node) bool { return !section.Key("vCenter").IsEmpty() }
