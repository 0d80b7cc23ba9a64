// Package azure stands in for Microsoft Azure.
package azure

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type object = standin.Object

const subscription = "00000000-0000-4000-8000-000000000001"

type account struct {
	standin.Config
	region string
	zones  []string
}

// zoneless lists regions that have no availability zones.
var zoneless = []string{
	"australiacentral", "australiasoutheast", "canadaeast", "koreasouth", "northcentralus", "southindia", "ukwest", "westcentralus", "westindia", "westus",
}

// New derives an account from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	if err := config.RefuseEndpoints("armEndpoint"); err != nil {
		return nil, standin.Refusal(config.Platform().Key("armEndpoint"), "has no stand-in for Azure Stack Hub")
	}
	a := &account{Config: config, region: config.Setting("region"), zones: []string{"1", "2", "3"}}
	if slices.Contains(zoneless, a.region) {
		a.zones = nil
	}
	return &standin.Cloud{
		Serves: func(host string) bool {
			return slices.ContainsFunc([]string{"microsoft", "azure", "cloudapi", "windows.net"}, func(word string) bool { return strings.Contains(host, word) })
		},
		Routes: a.routes(), NeedsSystemTrust: true,
		// Without a secret, the installer would turn to a managed identity.
		Files: map[string]string{".azure/osServicePrincipal.json": standin.Text(object{
			"subscriptionId": subscription, "tenantId": "00000000-0000-4000-8000-000000000002",
			"clientId": "00000000-0000-4000-8000-000000000003", "clientSecret": "offline-secret",
		})},
	}, nil
}

func (a *account) routes() map[string]standin.Handler {
	const (
		own       = "GET /subscriptions/{subscription}/"
		providers = own + "providers/"
		inGroup   = own + "resourceGroups/{group}/providers/"
		network   = inGroup + "Microsoft.Network/virtualNetworks/{network}"
		image     = "Microsoft.Compute/locations/{region}/publishers/{publisher}/artifacttypes/vmimage/offers/{offer}/skus/{sku}/versions/{version}"
		agreement = "Microsoft.MarketplaceOrdering/offerTypes/virtualmachine/publishers/{publisher}/offers/{offer}/plans/{plan}/agreements/current"
	)
	return map[string]standin.Handler{
		"GET /common/discovery/instance":                      discovery,
		"GET /{tenant}/v2.0/.well-known/openid-configuration": openID,
		"POST /{tenant}/oauth2/v2.0/token":                    standin.Always(object{"access_token": "offline", "expires_in": 86400}),

		own + "locations":                    standin.Always(object{"value": []object{{"name": a.region, "displayName": a.region}}}),
		providers + "Microsoft.Resources":    a.resourceType("resourceGroups"),
		providers + "Microsoft.Network":      a.resourceType("natGateways"),
		providers + "Microsoft.Compute/skus": a.sizes,
		providers + image:                    a.image,
		providers + agreement:                standin.Always(object{"properties": object{"accepted": true}}),

		inGroup + "Microsoft.Storage/storageAccounts/{name}": standin.Always(object{}),
		network:                                 a.virtualNetwork,
		network + "/subnets/{name}":             func(c *standin.Call) standin.Reply { return standin.JSON(a.subnet(c, c.PathValue("name"))) },
		network + "/CheckIPAddressAvailability": a.freeAddresses,
	}
}

func discovery(c *standin.Call) standin.Reply {
	tenant, _, _ := strings.Cut(c.FormValue("authorization_endpoint"), "/oauth2/")
	return standin.JSON(object{"tenant_discovery_endpoint": tenant + "/v2.0/.well-known/openid-configuration"})
}

func openID(c *standin.Call) standin.Reply {
	tenant := "https://" + c.Host + "/" + c.PathValue("tenant")
	return standin.JSON(object{"authorization_endpoint": tenant + "/oauth2/v2.0/authorize", "token_endpoint": tenant + "/oauth2/v2.0/token", "issuer": tenant + "/v2.0"})
}

func (a *account) resourceType(name string) standin.Handler {
	return func(c *standin.Call) standin.Reply {
		zones := []object{{"location": a.region, "zones": standin.Shuffled(c, c.Pattern, a.zones)}}
		return standin.JSON(object{"resourceTypes": []object{{"resourceType": name, "locations": []string{a.region}, "zoneMappings": zones}}})
	}
}

// image has a purchase plan, unless a pool that names it says that it has none.
func (a *account) image(c *standin.Call) standin.Reply {
	properties := object{"hyperVGeneration": "V2", "plan": object{}}
	for _, image := range a.InPools("osImage") {
		if image.Key("sku").Text() == c.PathValue("sku") && image.Key("plan").Text() == "NoPurchasePlan" {
			delete(properties, "plan")
		}
	}
	return standin.JSON(object{"properties": properties})
}
