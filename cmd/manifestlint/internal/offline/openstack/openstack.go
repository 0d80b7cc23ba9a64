// Package openstack is the mock cloud for OpenStack and PowerVC.
package openstack

import (
	"cmp"
	"net/http"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

type object = mock.Object

// The API has a made-up host and uses plain HTTP, so it needs neither DNS nor a certificate.
const (
	apiHost = "openstack.offline.invalid"
	baseURL = "http://" + apiHost
)

const (
	region = "regionOne"
	// defaultCloudName is the entry of clouds.yaml that the installer uses for a config that names none.
	defaultCloudName = "openstack"
)

// An account contains every resource that one install-config names.
type account struct{ mock.Config }

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	a := account{Config: config}
	auth := object{
		"auth_url":         baseURL + "/identity/v3",
		"username":         "offline",
		"password":         "offline-password",
		"project_id":       "offline",
		"user_domain_name": "Default",
	}
	cloud := object{"auth": auth, "region_name": region}
	// A config with a trust bundle is for a cloud with an authority of its own. The installer reads that file from its working directory.
	bundle := config.Root.Key("additionalTrustBundle").Text()
	if bundle != "" {
		cloud["cacert"] = "cacert.pem"
	}
	clouds := object{cmp.Or(config.PlatformValue("cloud"), defaultCloudName): cloud}
	return &mock.Cloud{
		ServesHost: servesHost,
		Routes:     a.routes(),
		Files: map[string]string{
			"clouds.yaml": mock.EncodeJSON(object{"clouds": clouds}),
			"cacert.pem":  bundle,
			// The SDK merges these in. If the working directory lacks them, it reads the user's real home, whatever HOME says.
			"secure.yaml":        "{}",
			"clouds-public.yaml": "{}",
		},
		Env: []string{"OS_CLIENT_CONFIG_FILE=$HOME/clouds.yaml"},
	}, nil
}

func servesHost(host string) bool {
	return host == apiHost
}

func (a account) routes() map[string]mock.Handler {
	const (
		compute = "GET /compute/v2.1/"
		network = "GET /network/v2.0/"
		volume  = "GET /volumev3/v3/"
	)
	flavors := mock.Union(a.PoolValues("type"), a.PlatformValues("computeFlavor", "bootstrapFlavor"))
	volumeTypes := mock.Union(a.PoolValues("rootVolume.types[]"), a.PoolValues("rootVolume.type"), []string{"default"})
	securityGroups := a.PoolValues("additionalSecurityGroupIDs[]")
	tagExtension := object{"alias": "standard-attr-tag", "name": "tags on a network, port or subnet"}
	return map[string]mock.Handler{
		"POST /identity/v3/auth/tokens": a.createToken,
		"GET /network/{$}":              versionHandler("v2.0"),
		"GET /load-balancer/{$}":        versionHandler("v2.0"),
		"GET /image/{$}":                versionHandler("v2.0"),
		"GET /volumev3/{$}":             versionHandler("v3.0"),

		compute + "flavors/detail":                    mock.ListHandler("flavors", flavors, describeResource),
		compute + "flavors/{id}":                      mock.StaticHandler(object{"flavor": object{"vcpus": 8, "ram": 32768, "disk": 100}}),
		compute + "flavors/{id}/os-extra_specs/{key}": mock.StaticHandler(object{}),
		compute + "os-availability-zone":              zonesHandler(a.PoolValues("zones[]")),
		compute + "os-quota-sets/{project}/detail":    mock.StaticHandler(object{"quota_set": object{}}),

		volume + "os-availability-zone": zonesHandler(a.PoolValues("rootVolume.zones[]")),
		volume + "types":                mock.ListHandler("volume_types", volumeTypes, describeResource),

		"GET /image/v2/images":      listImages,
		"GET /image/v2/images/{id}": mock.StaticHandler(object{"status": "active"}),

		network + "networks":                      a.listNetworks,
		network + "networks/{id}":                 getNetwork,
		network + "subnets":                       a.listSubnets,
		network + "floatingips":                   mock.StaticHandler(object{"floatingips": []object{{"status": "DOWN"}}}),
		network + "security-groups":               mock.ListHandler("security_groups", securityGroups, describeResource),
		network + "extensions":                    mock.StaticHandler(object{"extensions": []object{tagExtension}}),
		network + "extensions/trunk":              mock.StaticHandler(object{"extension": object{"alias": "trunk", "name": "Trunk Extension"}}),
		network + "quotas/{project}/details.json": mock.StaticHandler(object{"quota": object{}}),
	}
}

// versionHandler returns the handler for the root of a service, which lists its API version.
func versionHandler(version string) mock.Handler {
	return mock.StaticHandler(object{"versions": []object{{"id": version, "status": "CURRENT"}}})
}

// zonesHandler returns a handler that lists the given availability zones, and the default one.
func zonesHandler(zones []string) mock.Handler {
	return mock.ListHandler("availabilityZoneInfo", mock.Union(zones, []string{"nova"}), describeZone)
}

func describeZone(name string) object {
	return object{"zoneName": name, "zoneState": object{"available": true}}
}

// describeResource returns a resource whose ID is the same as its name.
func describeResource(name string) object {
	return object{"id": name, "name": name}
}

// listImages finds whichever image is requested.
func listImages(c *mock.Call) mock.Reply {
	image := describeResource(c.FormValue("name"))
	return mock.JSON(object{"images": []object{image}})
}

// createToken returns a token with the service catalog.
func (a account) createToken(*mock.Call) mock.Reply {
	catalog := []object{
		catalogEntry("identity", "/v3"),
		catalogEntry("network", ""),
		catalogEntry("compute", "/v2.1"),
		catalogEntry("image", ""),
		catalogEntry("volumev3", "/v3"),
	}
	// A config with a load balancer of its own is for a cloud without Octavia.
	if a.PlatformValue("loadBalancer.type") != "UserManaged" {
		catalog = append(catalog, catalogEntry("load-balancer", ""))
	}
	reply := mock.JSON(object{"token": object{"catalog": catalog, "project": object{"id": "offline"}}})
	reply.Header["X-Subject-Token"] = "offline"
	return reply.WithStatus(http.StatusCreated)
}

func catalogEntry(service, versionPath string) object {
	endpoint := object{"interface": "public", "region": region, "url": baseURL + "/" + service + versionPath}
	return object{"type": service, "endpoints": []object{endpoint}}
}
