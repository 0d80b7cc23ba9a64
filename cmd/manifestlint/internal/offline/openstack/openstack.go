// Package openstack stands in for OpenStack, and for PowerVC.
package openstack

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type object = standin.Object

// The host is made up, and spoken to in plain HTTP, which needs neither DNS nor a certificate.
const (
	host    = "openstack.offline.invalid"
	baseURL = "http://" + host
)

type account struct{ standin.Config }

// New derives a project from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	auth := object{"auth_url": baseURL + "/identity/v3", "username": "offline", "password": "offline-password", "project_id": "offline", "user_domain_name": "Default"}
	return &standin.Cloud{
		Serves: func(name string) bool { return name == host },
		Routes: account{config}.routes(),
		Files: map[string]string{
			"clouds.yaml": standin.Text(object{"clouds": object{config.Setting("cloud"): object{"auth": auth}}}),
			// These are merged in from the working directory, or else from the user's real home, whatever HOME says.
			"secure.yaml": "{}", "clouds-public.yaml": "{}",
		},
		Env: []string{"OS_CLIENT_CONFIG_FILE=$HOME/clouds.yaml"},
	}, nil
}

func (a account) routes() map[string]standin.Handler {
	const (
		compute = "GET /compute/v2.1/"
		network = "GET /network/v2.0/"
		volume  = "GET /volumev3/v3/"
	)
	version := func(id string) standin.Handler {
		return standin.Always(object{"versions": []object{{"id": id, "status": "CURRENT"}}})
	}
	zones := func(names []string) standin.Handler {
		return standin.Listing("availabilityZoneInfo", standin.Union(names, []string{"nova"}), func(name string) object {
			return object{"zoneName": name, "zoneState": object{"available": true}}
		})
	}
	flavors := standin.Union(a.PoolTexts("type"), a.Settings("computeFlavor", "bootstrapFlavor"))
	volumeTypes := standin.Union(a.PoolTexts("rootVolume.types[]"), a.PoolTexts("rootVolume.type"), []string{"default"})
	return map[string]standin.Handler{
		"POST /identity/v3/auth/tokens": token,
		"GET /network/{$}":              version("v2.0"),
		"GET /load-balancer/{$}":        version("v2.0"),
		"GET /image/{$}":                version("v2.0"),
		"GET /volumev3/{$}":             version("v3.0"),

		compute + "flavors/detail":                    standin.Listing("flavors", flavors, thing),
		compute + "flavors/{id}":                      standin.Always(object{"flavor": object{"vcpus": 8, "ram": 32768, "disk": 100}}),
		compute + "flavors/{id}/os-extra_specs/{key}": standin.Always(object{}),
		compute + "os-availability-zone":              zones(a.PoolTexts("zones[]")),
		compute + "os-quota-sets/{project}/detail":    standin.Always(object{"quota_set": object{}}),

		volume + "os-availability-zone": zones(a.PoolTexts("rootVolume.zones[]")),
		volume + "types":                standin.Listing("volume_types", volumeTypes, thing),

		"GET /image/v2/images": func(c *standin.Call) standin.Reply {
			return standin.JSON(object{"images": []object{thing(c.FormValue("name"))}})
		},
		"GET /image/v2/images/{id}": standin.Always(object{"status": "active"}),

		network + "networks": a.networks,
		network + "networks/{id}": func(c *standin.Call) standin.Reply {
			return standin.JSON(object{"network": describeNetwork(c.PathValue("id"), "")})
		},
		network + "subnets":                       a.subnets,
		network + "floatingips":                   standin.Always(object{"floatingips": []object{{"status": "DOWN"}}}),
		network + "security-groups":               standin.Listing("security_groups", a.PoolTexts("additionalSecurityGroupIDs[]"), thing),
		network + "extensions":                    standin.Always(object{"extensions": []object{{"alias": "standard-attr-tag", "name": "tags on a network, port or subnet"}}}),
		network + "quotas/{project}/details.json": standin.Always(object{"quota": object{}}),
	}
}

// thing describes what has its name for an id.
func thing(name string) object { return object{"id": name, "name": name} }

func token(*standin.Call) standin.Reply {
	var catalogue []object
	for _, service := range [][2]string{
		{"identity", "/v3"}, {"network", ""}, {"compute", "/v2.1"}, {"image", ""}, {"volumev3", "/v3"}, {"load-balancer", ""},
	} {
		endpoint := object{"interface": "public", "url": baseURL + "/" + service[0] + service[1]}
		catalogue = append(catalogue, object{"type": service[0], "endpoints": []object{endpoint}})
	}
	reply := standin.JSON(object{"token": object{"catalog": catalogue, "project": object{"id": "offline"}}})
	reply.Header["X-Subject-Token"] = "offline"
	return reply.With(http.StatusCreated)
}

const externalID = "eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee"

// ownNetworkID is that of the network in which the machines stand.
func (a account) ownNetworkID() string {
	return cmp.Or(a.Setting("controlPlanePort.network.id"), "cccccccc-cccc-4ccc-8ccc-cccccccccccc")
}

func describeNetwork(id, name string) object {
	return object{"id": id, "name": cmp.Or(name, id), "mtu": 1500}
}

func (a account) networks(c *standin.Call) standin.Reply {
	id, name := c.FormValue("id"), c.FormValue("name")
	switch {
	case id == "" && name == "":
		return standin.Listing("networks", a.PoolTexts("additionalNetworkIDs[]"), thing)(c)
	case id == "" && name == a.Setting("externalNetwork"):
		id = externalID
	}
	return standin.JSON(object{"networks": []object{describeNetwork(cmp.Or(id, a.ownNetworkID()), name)}})
}

// subnets gives each of the config's subnets the machine network at its own position.
func (a account) subnets(c *standin.Call) standin.Reply {
	id, name := c.FormValue("id"), c.FormValue("name")
	var given []string
	for _, subnet := range a.Platform().All("controlPlanePort.fixedIPs[].subnet") {
		given = append(given, cmp.Or(subnet.Key("id").Text(), subnet.Key("name").Text()))
	}
	networks := a.Networks()
	cidr := networks[max(0, slices.Index(given, cmp.Or(id, name)))%len(networks)]
	subnet := object{"id": cmp.Or(id, "id-"+name), "name": name, "cidr": cidr, "ip_version": 4, "network_id": a.ownNetworkID()}
	if cidr.Addr().Is6() {
		subnet["ip_version"] = 6
	}
	return standin.JSON(object{"subnets": []object{subnet}})
}
