// Package azure is the mock cloud for Microsoft Azure.
package azure

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

type object = mock.Object

const subscriptionID = "00000000-0000-4000-8000-000000000001"

// An account contains every resource that one install-config names.
type account struct {
	mock.Config
	region string
	zones  []string
}

var regionsWithoutZones = []string{
	"australiacentral", "australiasoutheast", "canadaeast", "koreasouth", "northcentralus",
	"southindia", "ukwest", "westcentralus", "westindia", "westus",
}

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	endpoint := config.Platform().Key("armEndpoint")
	if !endpoint.IsEmpty() {
		return nil, mock.Unsupported(endpoint, "does not support Azure Stack Hub")
	}
	a := &account{Config: config, region: config.PlatformValue("region")}
	if !slices.Contains(regionsWithoutZones, a.region) {
		a.zones = []string{"1", "2", "3"}
	}
	credentials := object{
		"subscriptionId": subscriptionID,
		"tenantId":       "00000000-0000-4000-8000-000000000002",
		"clientId":       "00000000-0000-4000-8000-000000000003",
		"clientSecret":   "offline-secret", // without a secret, the installer would fall back to a managed identity
	}
	return &mock.Cloud{
		ServesHost:       servesHost,
		Routes:           a.routes(),
		NeedsSystemTrust: true,
		Files:            map[string]string{".azure/osServicePrincipal.json": mock.EncodeJSON(credentials)},
	}, nil
}

// servesHost reports whether a host looks like an endpoint of any of Azure's clouds.
func servesHost(host string) bool {
	for _, word := range []string{"microsoft", "azure", "cloudapi", "windows.net"} {
		if strings.Contains(host, word) {
			return true
		}
	}
	return false
}

func (a *account) routes() map[string]mock.Handler {
	const (
		subscription   = "GET /subscriptions/{subscription}/"
		providers      = subscription + "providers/"
		groupProviders = subscription + "resourceGroups/{group}/providers/"
		network        = groupProviders + "Microsoft.Network/virtualNetworks/{network}"

		image = "Microsoft.Compute/locations/{region}/publishers/{publisher}" +
			"/artifacttypes/vmimage/offers/{offer}/skus/{sku}/versions/{version}"
		agreement = "Microsoft.MarketplaceOrdering/offerTypes/virtualmachine/publishers/{publisher}" +
			"/offers/{offer}/plans/{plan}/agreements/current"
	)
	location := object{"name": a.region, "displayName": a.region}
	return map[string]mock.Handler{
		"GET /common/discovery/instance":                      discoverInstance,
		"GET /{tenant}/v2.0/.well-known/openid-configuration": getOpenIDConfiguration,
		"POST /{tenant}/oauth2/v2.0/token":                    mock.StaticHandler(object{"access_token": "offline", "expires_in": 86400}),

		subscription + "locations":           mock.StaticHandler(object{"value": []object{location}}),
		providers + "Microsoft.Resources":    a.providerHandler("resourceGroups"),
		providers + "Microsoft.Network":      a.providerHandler("natGateways"),
		providers + "Microsoft.Compute/skus": a.listSizes,
		providers + image:                    a.getImage,
		providers + agreement:                mock.StaticHandler(object{"properties": object{"accepted": true}}),

		groupProviders + "Microsoft.Storage/storageAccounts/{name}": mock.StaticHandler(object{}),

		network:                                 a.getVirtualNetwork,
		network + "/subnets/{name}":             a.getSubnet,
		network + "/CheckIPAddressAvailability": a.checkAddressAvailability,
	}
}

func discoverInstance(c *mock.Call) mock.Reply {
	tenantURL, _, _ := strings.Cut(c.FormValue("authorization_endpoint"), "/oauth2/")
	return mock.JSON(object{"tenant_discovery_endpoint": tenantURL + "/v2.0/.well-known/openid-configuration"})
}

func getOpenIDConfiguration(c *mock.Call) mock.Reply {
	tenantURL := "https://" + c.Host + "/" + c.PathValue("tenant")
	return mock.JSON(object{
		"authorization_endpoint": tenantURL + "/oauth2/v2.0/authorize",
		"token_endpoint":         tenantURL + "/oauth2/v2.0/token",
		"issuer":                 tenantURL + "/v2.0",
	})
}

// providerHandler returns the handler for a resource provider that offers one resource type, in every zone of the region.
func (a *account) providerHandler(resourceType string) mock.Handler {
	return func(c *mock.Call) mock.Reply {
		zoneMapping := object{"location": a.region, "zones": mock.Shuffled(c, c.Pattern, a.zones)}
		description := object{"resourceType": resourceType, "locations": []string{a.region}, "zoneMappings": []object{zoneMapping}}
		return mock.JSON(object{"resourceTypes": []object{description}})
	}
}

// getImage returns a marketplace image. It has a purchase plan, unless a machine pool that uses it says NoPurchasePlan.
func (a *account) getImage(c *mock.Call) mock.Reply {
	// As in the real marketplace, the plan writes the publisher in lower case, however the image does.
	plan := object{"publisher": strings.ToLower(c.PathValue("publisher")), "product": c.PathValue("offer"), "name": c.PathValue("sku")}
	properties := object{"hyperVGeneration": "V2", "plan": plan}
	for _, image := range a.InEveryPool("osImage") {
		if image.Key("sku").Text() == c.PathValue("sku") && image.Key("plan").Text() == "NoPurchasePlan" {
			delete(properties, "plan")
		}
	}
	return mock.JSON(object{"properties": properties})
}
