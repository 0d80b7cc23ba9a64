// Package ibmcloud stands in for IBM Cloud's VPC service.
package ibmcloud

import (
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// defaultProfiles are wider than today's default, since the request for them names none.
var defaultProfiles = []string{"bx2-4x16", "bx2-8x32", "bx2d-4x16", "bx2d-8x32", "bx3d-4x20", "bx3d-8x40"}

type account struct {
	standin.Config
	zones, profiles []string
}

// New derives an account from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	for _, key := range config.InPools("bootVolume.encryptionKey") {
		if !key.IsEmpty() {
			return nil, standin.Refusal(key, "cannot run a config with a boot volume's key: the Key Protect client goes round the proxy, and would reach IBM")
		}
	}
	if err := config.RefuseEndpoints("serviceEndpoints"); err != nil {
		return nil, err
	}
	region := config.Setting("region")
	a := account{config, []string{region + "-1", region + "-2", region + "-3"}, standin.Union(defaultProfiles, config.PoolTexts("type"))}
	network := Network{Name: config.Setting("vpcName"), Region: region, ResourceGroup: config.Setting("networkResourceGroupName"), Subnets: a.subnets()}
	cloud := Account(config, network, map[string]standin.Handler{
		"GET /v1/regions/{name}/zones":    standin.Listing("zones", a.zones, standin.Named),
		"GET /v1/instance/profiles":       standin.Listing("profiles", a.profiles, standin.Named),
		"GET /v1/keys":                    standin.Always(object{"keys": []object{}}),
		"GET /v1/dedicated_hosts":         a.hosts,
		"GET /v1/dedicated_host/profiles": a.hostProfiles,
	})
	cloud.Env = []string{"IC_API_KEY=" + APIKey}
	return cloud, nil
}

// zoneAt is the zone of a pool's subnet or host, which goes by its position.
func (a account) zoneAt(pool cluster.Pool, index int) string {
	zones := standin.Texts(pool.Setting("zones").Items())
	if len(zones) == 0 {
		zones = a.zones
	}
	return zones[index%len(zones)]
}

func (a account) subnets() (subnets []Subnet) {
	blocks := a.Blocks(len(a.Settings("controlPlaneSubnets[]", "computeSubnets[]")), false)
	for role, list := range []string{"controlPlaneSubnets[]", "computeSubnets[]"} {
		for i, name := range a.Settings(list) {
			if !slices.ContainsFunc(subnets, func(s Subnet) bool { return s.Name == name }) {
				subnets = append(subnets, Subnet{name, a.zoneAt(a.Pools()[role], i), blocks[len(subnets)].String()})
			}
		}
	}
	return subnets
}

func (a account) hosts(c *standin.Call) standin.Reply {
	var hosts []object
	for _, pool := range a.Pools() {
		for i, host := range pool.Setting("dedicatedHosts").Items() {
			if name := host.Key("name").Text(); name != "" {
				hosts = append(hosts, object{
					"name": name, "zone": standin.Named(a.zoneAt(pool, i)), "instance_placement_enabled": true, "provisionable": true,
					"supported_instance_profiles": standin.Each(c, a.profiles, standin.Named),
				})
			}
		}
	}
	return standin.JSON(object{"dedicated_hosts": standin.Shuffled(c, "hosts", hosts)})
}

func (a account) hostProfiles(c *standin.Call) standin.Reply {
	return standin.Listing("profiles", a.PoolTexts("dedicatedHosts[].profile"), func(name string) object {
		return object{"name": name, "supported_instance_profiles": standin.Each(c, a.profiles, standin.Named)}
	})(c)
}
