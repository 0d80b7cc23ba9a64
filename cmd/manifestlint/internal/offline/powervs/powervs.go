// Package powervs is the mock cloud for IBM Power Virtual Server.
package powervs

import (
	"cmp"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/ibmcloud"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

type object = mock.Object

var defaultSystemTypes = []string{"s922", "e980"}

// systemTypesByZone has the system types of the zones that lack s922, the installer's default.
var systemTypesByZone = map[string][]string{
	"dal14": {"s1022", "e1080", "s1122"},
	"mad04": {"s1022", "e980", "e1080"},
}

// An account contains every resource that one install-config names.
type account struct{ mock.Config }

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	if err := config.CheckNoServiceEndpoints(); err != nil {
		return nil, err
	}
	a := account{Config: config}
	cloud := ibmcloud.NewShared(config, a.vpc(), a.routes())
	session := object{
		"id":            cmp.Or(config.PlatformValue("userID"), "offline"),
		"apikey":        ibmcloud.APIKey,
		"region":        cmp.Or(config.PlatformValue("region"), "dal"),
		"zone":          cmp.Or(config.PlatformValue("zone"), "dal10"),
		"resourcegroup": cmp.Or(config.PlatformValue("powervsResourceGroup"), "offline"),
	}
	cloud.Files = map[string]string{".powervs/config.json": mock.EncodeJSON(session)}
	return cloud, nil
}

// vpc returns the VPC that the config names. Any region will do as the default, because the installer
// derives the VPC's region from the zone, and then uses whichever endpoint the API returns.
func (a account) vpc() ibmcloud.VPC {
	vpc := ibmcloud.VPC{Name: a.PlatformValue("vpcName"), Region: cmp.Or(a.PlatformValue("vpcRegion"), "us-south")}
	for _, name := range a.PlatformValues("vpcSubnets[]") {
		vpc.Subnets = append(vpc.Subnets, ibmcloud.Subnet{Name: name, Zone: vpc.Region + "-1", CIDR: "10.240.0.0/24"})
	}
	return vpc
}

func (a account) routes() map[string]mock.Handler {
	const resolvers = "/v1/instances/{instance}/custom_resolvers"
	resolver := object{"id": "offline", "locations": []object{{"dns_server_ip": "10.240.0.4"}}}
	return map[string]mock.Handler{
		"GET /v1/datacenters/{zone}": a.getDatacenter,
		"GET /v1/transit_gateways":   mock.StaticHandler(object{}),

		// For an internal cluster, the installer creates a DNS resolver during "create manifests".
		"GET " + resolvers:             mock.StaticHandler(object{}),
		"POST " + resolvers:            mock.StaticHandler(resolver),
		"PATCH " + resolvers + "/{id}": mock.StaticHandler(resolver),
	}
}

// getDatacenter returns the system types of the config's zone, including any that a machine pool names.
func (a account) getDatacenter(c *mock.Call) mock.Reply {
	systemTypes, ok := systemTypesByZone[a.PlatformValue("zone")]
	if !ok {
		systemTypes = defaultSystemTypes
	}
	systemTypes = mock.Union(systemTypes, a.PoolValues("sysType"))
	supported := object{"general": mock.Shuffled(c, c.Pattern, systemTypes)}
	return mock.JSON(object{"capabilitiesDetails": object{"supportedSystems": supported}})
}
