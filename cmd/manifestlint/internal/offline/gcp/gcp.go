// Package gcp stands in for Google Cloud.
package gcp

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type object = standin.Object

type account struct {
	standin.Config
	region string
	zones  []string
}

// zoneLetters lists the regions that do not have just a, b and c.
var zoneLetters = map[string]string{"us-central1": "abcf", "us-east1": "bcd", "europe-west1": "bcd"}

// New derives an account from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	key, err := privateKey()
	if err != nil {
		return nil, err
	}
	a := &account{Config: config, region: config.Setting("region")}
	for _, letter := range cmp.Or(zoneLetters[a.region], "abc") {
		a.zones = append(a.zones, a.region+"-"+string(letter))
	}
	// Another region's zones are left out, so that the installer refuses them as it really would.
	a.zones = slices.DeleteFunc(standin.Union(a.zones, config.PoolTexts("zones[]")), func(zone string) bool { return !strings.HasPrefix(zone, a.region+"-") })

	project := config.Setting("projectID")
	credentials := standin.Text(object{
		"type": "service_account", "project_id": project, "client_email": "offline@" + project + ".iam.gserviceaccount.com", "private_key": key,
	})
	return &standin.Cloud{
		Serves: func(host string) bool { return strings.HasSuffix(host, ".googleapis.com") },
		Routes: a.routes(), Refuse: refuse, NeedsSystemTrust: true,
		// The second is where Google's own search looks, before it would turn to the metadata service.
		Files: map[string]string{".gcp/osServiceAccount.json": credentials, ".config/gcloud/application_default_credentials.json": credentials},
	}, nil
}

// privateKey signs the requests for tokens, which nobody verifies.
var privateKey = sync.OnceValues(func() (string, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return "", err
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})), nil
})

func (a *account) routes() map[string]standin.Handler {
	const (
		compute = "GET /compute/v1/projects/{project}/"
		dns     = "GET /dns/v1/projects/{project}/managedZones"
	)
	exists := standin.Always(object{})
	zone := func(name string) object { return object{"name": name, "region": a.region, "status": "UP"} }
	subnets := a.Settings("controlPlaneSubnet", "computeSubnet")
	return map[string]standin.Handler{
		"POST /token": standin.Always(object{"access_token": "offline", "expires_in": 3600}),

		"GET /v3/projects/{project}":     exists,
		"POST /v3/projects/{withAction}": grantEverything,
		"GET /v3/effectiveTags":          exists,
		"GET /v3/tagValues/namespaced": func(c *standin.Call) standin.Reply {
			if slices.Contains(strings.Split(c.URL.Query().Get("name"), "/"), "") {
				return standin.Forbidden("there is no such tag")
			}
			return exists(c)
		},
		"GET /v1/projects/{project}/serviceAccounts/{name}": func(c *standin.Call) standin.Reply {
			return standin.JSON(standin.Named(strings.TrimPrefix(c.URL.Path, "/v1/")))
		},

		compute + "regions":                       standin.Listing("items", []string{a.region}, standin.Named),
		compute + "zones":                         standin.Listing("items", a.zones, zone),
		compute + "aggregated/machineTypes":       a.machineTypes,
		compute + "zones/{zone}/diskTypes/{type}": exists,
		compute + "global/images/{name}":          a.image,
		compute + "global/networks/{name}":        exists,
		compute + "regions/{region}/subnetworks":  standin.Listing("items", subnets, a.subnet),
		compute + "regions/{region}/subnetworks/{name}": func(c *standin.Call) standin.Reply {
			return standin.JSON(a.subnet(c.PathValue("name")))
		},

		dns:                    a.managedZones,
		dns + "/{name}":        a.privateZone,
		dns + "/{name}/rrsets": exists,

		"POST /google.cloud.kms.v1.KeyManagementService/ListKeyRings": a.keyRings,
	}
}

// grantEverything echoes the permissions that were asked about.
func grantEverything(c *standin.Call) standin.Reply {
	if !strings.HasSuffix(c.PathValue("withAction"), ":testIamPermissions") {
		return standin.Gap(c.Method + " " + c.Host + c.URL.Path)
	}
	reply := standin.JSON(nil)
	reply.Body = string(c.Content)
	return reply
}

var typeInFilter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`name = "([^"]*)"`) })

// machineTypes offers the type that is asked about, in every zone.
func (a *account) machineTypes(c *standin.Call) standin.Reply {
	match := typeInFilter().FindStringSubmatch(c.FormValue("filter"))
	if match == nil {
		return standin.Gap("a list of machine types that names none")
	}
	cpus, memoryMB := sizeOf(match[1])
	offers := standin.Each(c, a.zones, func(zone string) object {
		return object{"name": match[1], "zone": zone, "guestCpus": cpus, "memoryMb": memoryMB}
	})
	return standin.JSON(object{"items": object{"zones": object{"machineTypes": offers}}})
}

// sizeOf reads a name such as n2-standard-4 or custom-6-20480.
func sizeOf(machineType string) (cpus, memoryMB int) {
	var numbers []int
	for part := range strings.SplitSeq(machineType, "-") {
		if number, err := strconv.ParseUint(part, 10, 24); err == nil {
			numbers = append(numbers, int(number))
		}
	}
	switch {
	case len(numbers) == 0:
		return 8, 32768
	case len(numbers) > 1:
		return numbers[0], numbers[1]
	case strings.Contains(machineType, "highcpu"):
		return numbers[0], numbers[0] * 1024
	}
	return numbers[0], numbers[0] * 4096
}

// image has the architecture of the pool that names it.
func (a *account) image(c *standin.Call) standin.Reply {
	for _, pool := range a.Pools() {
		if pool.Setting("osImage.name").Text() == c.PathValue("name") && pool.Node.Key("architecture").Text() == "arm64" {
			return standin.JSON(object{"architecture": "ARM64"})
		}
	}
	return standin.JSON(object{"architecture": "X86_64"})
}

func (a *account) subnet(name string) object {
	blocks := a.Blocks(2, false)
	if name == a.Setting("controlPlaneSubnet") {
		return object{"name": name, "ipCidrRange": blocks[0]}
	}
	return object{"name": name, "ipCidrRange": blocks[1]}
}

// managedZones has a public zone for the base domain, and no private one.
func (a *account) managedZones(c *standin.Call) standin.Reply {
	domain := a.BaseDomain() + "."
	if asked := c.FormValue("dnsName"); asked != "" && asked != domain {
		return standin.JSON(object{})
	}
	return standin.JSON(object{"managedZones": []object{{"name": "public-zone", "dnsName": domain, "visibility": "public"}}})
}

// privateZone is the one that the config names, which may be for the installer to make.
func (a *account) privateZone(c *standin.Call) standin.Reply {
	domain := a.Root.Get("metadata.name").Text() + "." + a.BaseDomain() + "."
	return standin.JSON(object{"name": c.PathValue("name"), "dnsName": domain, "visibility": "private"})
}
