// Package powervs stands in for IBM's Power Virtual Server.
package powervs

import (
	"cmp"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/ibmcloud"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type object = standin.Object

// withoutS922 has the system types of the zones that lack the default one.
var withoutS922 = map[string][]string{"dal14": {"s1022", "e1080", "s1122"}, "mad04": {"s1022", "e980", "e1080"}}

// New derives an account from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	if err := config.RefuseEndpoints("serviceEndpoints"); err != nil {
		return nil, err
	}
	zone := config.Setting("zone")
	systems := withoutS922[zone]
	if systems == nil {
		systems = []string{"s922", "e980"}
	}
	systems = standin.Union(systems, config.PoolTexts("sysType"))

	// The installer takes a VPC's region from the zone, and uses any endpoint that it is given.
	network := ibmcloud.Network{Name: config.Setting("vpcName"), Region: cmp.Or(config.Setting("vpcRegion"), "us-south")}
	for _, name := range config.Settings("vpcSubnets[]") {
		network.Subnets = append(network.Subnets, ibmcloud.Subnet{Name: name, Zone: network.Region + "-1", CIDR: "10.240.0.0/24"})
	}
	const resolvers = " /v1/instances/{instance}/custom_resolvers"
	resolver := standin.Always(object{"id": "offline", "locations": []object{{"dns_server_ip": "10.240.0.4"}}})
	cloud := ibmcloud.Account(config, network, map[string]standin.Handler{
		"GET /v1/datacenters/{zone}": func(c *standin.Call) standin.Reply {
			return standin.JSON(object{"capabilitiesDetails": object{"supportedSystems": object{"general": standin.Shuffled(c, c.Pattern, systems)}}})
		},
		"GET /v1/transit_gateways": standin.Always(object{}),
		// An internal cluster makes these during "create manifests".
		"GET" + resolvers:             standin.Always(object{}),
		"POST" + resolvers:            resolver,
		"PATCH" + resolvers + "/{id}": resolver,
	})
	cloud.Files = map[string]string{".powervs/config.json": standin.Text(object{
		"id": cmp.Or(config.Setting("userID"), "offline"), "apikey": ibmcloud.APIKey,
		"region": cmp.Or(config.Setting("region"), "dal"), "zone": cmp.Or(zone, "dal10"), "resourcegroup": cmp.Or(config.Setting("powervsResourceGroup"), "offline"),
	})}
	return cloud, nil
}
