package ibmcloud

import (
	"encoding/base64"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

type object = mock.Object

// APIKey is the dummy key that is passed to the installer.
const APIKey = "offline-api-key"

const (
	accountID  = "00000000000000000000000000000000"
	instanceID = "cccccccc-cccc-4ccc-8ccc-cccccccccccc"
)

// A VPC is the existing network that a config names.
type VPC struct {
	// Name is empty if the installer is to create the VPC.
	Name          string
	Region        string
	ResourceGroup string
	Subnets       []Subnet
}

// A Subnet is a subnet of a VPC.
type Subnet struct {
	Name string
	Zone string
	CIDR string
}

// NewShared returns a mock cloud with the services that IBM Cloud and PowerVS share, which are identity, DNS and VPC,
// and with the routes of one of those platforms.
func NewShared(config mock.Config, vpc VPC, platformRoutes map[string]mock.Handler) *mock.Cloud {
	routes := sharedRoutes(config, vpc)
	maps.Copy(routes, platformRoutes)
	return &mock.Cloud{ServesHost: servesHost, Routes: routes, NeedsSystemTrust: true}
}

func servesHost(host string) bool {
	return strings.HasSuffix(host, ".cloud.ibm.com")
}

func sharedRoutes(config mock.Config, vpc VPC) map[string]mock.Handler {
	const permittedNetworks = "/v1/instances/{instance}/dnszones/{zone}/permitted_networks"
	instance := object{
		"crn":               "crn:v1:bluemix:public:internet-svcs:global:a/" + accountID + ":" + instanceID + "::",
		"guid":              instanceID,
		"name":              "offline",
		"resource_group_id": "offline",
	}
	resourceGroups := config.PlatformValues("resourceGroupName", "networkResourceGroupName", "powervsResourceGroup")
	publicZone := object{"id": "offline-zone", "name": config.BaseDomain(), "status": "active"}
	privateZone := object{"id": "offline-zone", "name": config.BaseDomain(), "state": "ACTIVE"}
	region := object{"name": vpc.Region, "endpoint": "https://" + vpc.Region + ".iaas.cloud.ibm.com"}
	var vpcNames []string
	if vpc.Name != "" {
		vpcNames = []string{vpc.Name}
	}
	return map[string]mock.Handler{
		"POST /identity/token":       createToken,
		"GET /v1/apikeys/details":    mock.StaticHandler(object{"account_id": accountID}),
		"GET /v2/resource_instances": mock.StaticHandler(object{"resources": []object{instance}}),
		"GET /v2/resource_groups":    mock.ListHandler("resources", resourceGroups, describeResource),

		"GET api.cis.cloud.ibm.com/v1/{crn}/zones": mock.StaticHandler(object{"result": []object{publicZone}}),
		"GET /v1/instances/{instance}/dnszones":    mock.StaticHandler(object{"dnszones": []object{privateZone}}),
		"GET " + permittedNetworks:                 mock.StaticHandler(object{}),
		"POST " + permittedNetworks:                mock.StaticHandler(object{}),

		"GET /v1/regions":        mock.StaticHandler(object{"regions": []object{region}}),
		"GET /v1/regions/{name}": mock.StaticHandler(region),
		"GET /v1/vpcs":           mock.ListHandler("vpcs", vpcNames, vpc.describe),
		"GET /v1/subnets":        mock.ListHandler("subnets", vpc.Subnets, vpc.describeSubnet),
		"GET /v1/subnets/{id}":   vpc.getSubnet,
	}
}

// createToken returns a JWT. The installer reads the account ID from it, and does not check its signature.
func createToken(*mock.Call) mock.Reply {
	const (
		lifetimeSeconds = 3600
		signature       = "b2ZmbGluZQ"
	)
	header := encodeTokenPart(object{"alg": "HS256", "typ": "JWT"})
	claims := encodeTokenPart(object{"id": "offline", "account": object{"bss": accountID}})
	return mock.JSON(object{
		"access_token": header + "." + claims + "." + signature,
		"token_type":   "Bearer",
		"expires_in":   lifetimeSeconds,
		"expiration":   time.Now().Unix() + lifetimeSeconds,
	})
}

func encodeTokenPart(part object) string {
	return base64.RawURLEncoding.EncodeToString([]byte(mock.EncodeJSON(part)))
}

// resourceID returns the ID that the mock assigns to the resource with a name.
func resourceID(name string) string {
	return "id-" + name
}

func describeResource(name string) object {
	return object{"id": resourceID(name), "name": name}
}

func (v VPC) describe(name string) object {
	return object{
		"id":             resourceID(name),
		"name":           name,
		"crn":            "crn:v1:bluemix:public:is:" + v.Region + ":a/" + accountID + "::vpc:" + resourceID(name),
		"resource_group": describeResource(v.ResourceGroup),
	}
}

func (v VPC) describeSubnet(subnet Subnet) object {
	return object{
		"id":              resourceID(subnet.Name),
		"name":            subnet.Name,
		"crn":             "crn-" + subnet.Name,
		"zone":            mock.Named(subnet.Zone),
		"ipv4_cidr_block": subnet.CIDR,
		"vpc":             v.describe(v.Name),
		"resource_group":  describeResource(v.ResourceGroup),
	}
}

func (v VPC) getSubnet(c *mock.Call) mock.Reply {
	for _, subnet := range v.Subnets {
		if c.PathValue("id") == resourceID(subnet.Name) {
			return mock.JSON(v.describeSubnet(subnet))
		}
	}
	return mock.JSON(object{}).WithStatus(http.StatusNotFound)
}
