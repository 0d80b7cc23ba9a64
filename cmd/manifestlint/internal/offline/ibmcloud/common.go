package ibmcloud

import (
	"encoding/base64"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type object = standin.Object

const (
	accountID  = "00000000000000000000000000000000"
	instanceID = "cccccccc-cccc-4ccc-8ccc-cccccccccccc"
	// APIKey is the one that the installer is given.
	APIKey = "offline-api-key"
)

// A Network is the VPC that a config names. It has no name if the installer is to make one.
type Network struct {
	Name, Region, ResourceGroup string
	Subnets                     []Subnet
}

// A Subnet is one of a Network's.
type Subnet struct{ Name, Zone, CIDR string }

// Account is what IBM Cloud and PowerVS share: identity, DNS and a VPC. The routes are added to it.
func Account(config standin.Config, network Network, routes map[string]standin.Handler) *standin.Cloud {
	const zone = "/v1/instances/{instance}/dnszones/{zone}/"
	region := object{"name": network.Region, "endpoint": "https://" + network.Region + ".iaas.cloud.ibm.com"}
	instance := object{
		"crn": "crn:v1:bluemix:public:internet-svcs:global:a/" + accountID + ":" + instanceID + "::", "guid": instanceID,
		"name": "offline", "resource_group_id": "offline",
	}
	vpcs := standin.Union([]string{network.Name})
	maps.Copy(routes, map[string]standin.Handler{
		"POST /identity/token":       token,
		"GET /v1/apikeys/details":    standin.Always(object{"account_id": accountID}),
		"GET /v2/resource_instances": standin.Always(object{"resources": []object{instance}}),
		"GET /v2/resource_groups": standin.Listing("resources",
			config.Settings("resourceGroupName", "networkResourceGroupName", "powervsResourceGroup"), withID),

		"GET api.cis.cloud.ibm.com/v1/{crn}/zones": standin.Always(object{"result": []object{{"id": "offline-zone", "name": config.BaseDomain(), "status": "active"}}}),
		"GET /v1/instances/{instance}/dnszones":    standin.Always(object{"dnszones": []object{{"id": "offline-zone", "name": config.BaseDomain(), "state": "ACTIVE"}}}),
		"GET " + zone + "permitted_networks":       standin.Always(object{}),
		"POST " + zone + "permitted_networks":      standin.Always(object{}),

		"GET /v1/regions":        standin.Always(object{"regions": []object{region}}),
		"GET /v1/regions/{name}": standin.Always(region),
		"GET /v1/vpcs":           standin.Listing("vpcs", vpcs, network.describeVPC),
		"GET /v1/subnets":        standin.Listing("subnets", network.Subnets, network.describeSubnet),
		"GET /v1/subnets/{id}":   network.subnetByID,
	})
	return &standin.Cloud{
		Serves: func(host string) bool { return strings.HasSuffix(host, ".cloud.ibm.com") },
		Routes: routes, NeedsSystemTrust: true,
	}
}

// token is a JWT, from which the installer reads the account without checking the signature.
func token(*standin.Call) standin.Reply {
	const lifetime = 3600
	encode := func(part object) string { return base64.RawURLEncoding.EncodeToString([]byte(standin.Text(part))) }
	jwt := encode(object{"alg": "HS256", "typ": "JWT"}) + "." + encode(object{"id": "offline", "account": object{"bss": accountID}}) + ".b2ZmbGluZQ"
	return standin.JSON(object{"access_token": jwt, "token_type": "Bearer", "expires_in": lifetime, "expiration": time.Now().Unix() + lifetime})
}

func withID(name string) object { return object{"id": "id-" + name, "name": name} }

func (n Network) describeVPC(name string) object {
	vpc := withID(name)
	vpc["crn"] = "crn:v1:bluemix:public:is:" + n.Region + ":a/" + accountID + "::vpc:id-" + name
	vpc["resource_group"] = withID(n.ResourceGroup)
	return vpc
}

func (n Network) describeSubnet(s Subnet) object {
	return object{
		"id": "id-" + s.Name, "name": s.Name, "crn": "crn-" + s.Name, "zone": standin.Named(s.Zone), "ipv4_cidr_block": s.CIDR,
		"vpc": n.describeVPC(n.Name), "resource_group": withID(n.ResourceGroup),
	}
}

func (n Network) subnetByID(c *standin.Call) standin.Reply {
	for _, subnet := range n.Subnets {
		if c.PathValue("id") == "id-"+subnet.Name {
			return standin.JSON(n.describeSubnet(subnet))
		}
	}
	return standin.JSON(object{}).With(http.StatusNotFound)
}
