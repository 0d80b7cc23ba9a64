// Package ibmcloud is the mock cloud for IBM Cloud VPC. The mock for PowerVS builds on it.
package ibmcloud

import (
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// defaultProfiles are the instance profiles that every account offers. The installer lists profiles without naming any,
// so this includes those that a later installer might choose by default.
var defaultProfiles = []string{"bx2-4x16", "bx2-8x32", "bx2d-4x16", "bx2d-8x32", "bx3d-4x20", "bx3d-8x40"}

// An account contains every resource that one install-config names.
type account struct {
	mock.Config
	zones    []string
	profiles []string
}

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	for _, key := range config.InEveryPool("bootVolume.encryptionKey") {
		if !key.IsEmpty() {
			return nil, mock.Unsupported(key,
				"does not support bootVolume.encryptionKey, because the Key Protect client ignores the proxy and would contact IBM Cloud")
		}
	}
	if err := config.CheckNoServiceEndpoints(); err != nil {
		return nil, err
	}
	region := config.PlatformValue("region")
	a := account{
		Config:   config,
		zones:    []string{region + "-1", region + "-2", region + "-3"},
		profiles: mock.Union(defaultProfiles, config.PoolValues("type")),
	}
	vpc := VPC{
		Name:          config.PlatformValue("vpcName"),
		Region:        region,
		ResourceGroup: config.PlatformValue("networkResourceGroupName"),
		Subnets:       a.subnets(),
	}
	cloud := NewShared(config, vpc, a.routes())
	cloud.Env = []string{"IC_API_KEY=" + APIKey}
	return cloud, nil
}

func (a account) routes() map[string]mock.Handler {
	return map[string]mock.Handler{
		"GET /v1/regions/{name}/zones":    mock.ListHandler("zones", a.zones, mock.Named),
		"GET /v1/instance/profiles":       mock.ListHandler("profiles", a.profiles, mock.Named),
		"GET /v1/keys":                    mock.StaticHandler(object{"keys": []object{}}),
		"GET /v1/dedicated_hosts":         a.listHosts,
		"GET /v1/dedicated_host/profiles": a.listHostProfiles,
	}
}

// nthZone returns the zone of a pool's nth subnet or dedicated host: the pool's nth zone, or the region's if the pool names none.
func (a account) nthZone(pool cluster.Pool, n int) string {
	zones := mock.Values(pool.Setting("zones").Items())
	if len(zones) == 0 {
		zones = a.zones
	}
	return zones[n%len(zones)]
}

// subnets returns the existing subnets that the config names, each once, in the zones of the pool that uses them.
func (a account) subnets() []Subnet {
	// The paths are in the order of the pools: the control plane, and then the first compute pool.
	paths := []string{"controlPlaneSubnets[]", "computeSubnets[]"}
	pools := a.Pools()
	blocks := a.IPv4Blocks(len(a.PlatformValues(paths...)))

	var subnets []Subnet
	seen := map[string]bool{}
	for poolIndex, path := range paths {
		for i, name := range a.PlatformValues(path) {
			if seen[name] {
				continue
			}
			seen[name] = true
			block := blocks[len(subnets)]
			subnets = append(subnets, Subnet{Name: name, Zone: a.nthZone(pools[poolIndex], i), CIDR: block.String()})
		}
	}
	return subnets
}

// listHosts returns the existing dedicated hosts that the pools name. Each supports every instance profile.
func (a account) listHosts(c *mock.Call) mock.Reply {
	var hosts []object
	for _, pool := range a.Pools() {
		for i, host := range pool.Setting("dedicatedHosts").Items() {
			name := host.Key("name").Text()
			if name == "" {
				continue
			}
			hosts = append(hosts, object{
				"name":                        name,
				"zone":                        mock.Named(a.nthZone(pool, i)),
				"instance_placement_enabled":  true,
				"provisionable":               true,
				"supported_instance_profiles": mock.DescribeShuffled(c, a.profiles, mock.Named),
			})
		}
	}
	return mock.JSON(object{"dedicated_hosts": mock.Shuffled(c, "hosts", hosts)})
}

// listHostProfiles returns the dedicated host profiles that the pools name. Each supports every instance profile.
func (a account) listHostProfiles(c *mock.Call) mock.Reply {
	var hostProfiles []object
	for _, name := range a.PoolValues("dedicatedHosts[].profile") {
		supported := mock.DescribeShuffled(c, a.profiles, mock.Named)
		hostProfiles = append(hostProfiles, object{"name": name, "supported_instance_profiles": supported})
	}
	return mock.JSON(object{"profiles": mock.Shuffled(c, c.Pattern, hostProfiles)})
}
