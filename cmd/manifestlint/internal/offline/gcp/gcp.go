// Package gcp is the mock cloud for Google Cloud.
package gcp

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

type object = mock.Object

// An account contains every resource that one install-config names.
type account struct {
	mock.Config
	region string
	zones  []string
}

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	key, err := privateKey()
	if err != nil {
		return nil, err
	}
	region := config.PlatformValue("region")
	a := &account{Config: config, region: region, zones: regionZones(region, config.PoolValues("zones[]"))}

	project := config.PlatformValue("projectID")
	credentials := mock.EncodeJSON(object{
		"type":         "service_account",
		"project_id":   project,
		"client_email": "offline@" + project + ".iam.gserviceaccount.com",
		"private_key":  key,
	})
	return &mock.Cloud{
		ServesHost:       servesHost,
		Routes:           a.routes(),
		RejectUnknown:    rejectUnknown,
		NeedsSystemTrust: true,
		Files: map[string]string{
			".gcp/osServiceAccount.json": credentials,
			// Google's SDK looks here for default credentials, before it would fall back to the metadata service.
			".config/gcloud/application_default_credentials.json": credentials,
		},
	}, nil
}

func servesHost(host string) bool {
	return strings.HasSuffix(host, ".googleapis.com")
}

// privateKey returns the service account's key, which is generated once.
// The SDK signs its token requests with it, and nothing verifies them.
var privateKey = sync.OnceValues(generatePrivateKey)

func generatePrivateKey() (string, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return "", err
	}
	block := &pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}
	return string(pem.EncodeToMemory(block)), nil
}

func (a *account) routes() map[string]mock.Handler {
	const (
		compute = "GET /compute/v1/projects/{project}/"
		dns     = "GET /dns/v1/projects/{project}/managedZones"
	)
	exists := mock.StaticHandler(object{})
	subnets := a.PlatformValues("controlPlaneSubnet", "computeSubnet")
	return map[string]mock.Handler{
		"POST /token": mock.StaticHandler(object{"access_token": "offline", "expires_in": 3600}),

		"GET /v3/projects/{project}":           exists,
		"POST /v3/projects/{projectAndAction}": testPermissions,
		"GET /v3/effectiveTags":                exists,
		"GET /v3/tagValues/namespaced":         getTagValue,

		"GET /v1/projects/{project}/serviceAccounts/{name}": getServiceAccount,

		compute + "regions":                             mock.ListHandler("items", []string{a.region}, mock.Named),
		compute + "zones":                               mock.ListHandler("items", a.zones, a.describeZone),
		compute + "aggregated/machineTypes":             a.listMachineTypes,
		compute + "zones/{zone}/machineTypes/{name}":    getMachineType,
		compute + "zones/{zone}/diskTypes/{type}":       exists,
		compute + "global/images/{name}":                a.getImage,
		compute + "global/networks/{name}":              exists,
		compute + "regions/{region}/subnetworks":        mock.ListHandler("items", subnets, a.describeSubnet),
		compute + "regions/{region}/subnetworks/{name}": a.getSubnet,

		dns:                    a.listManagedZones,
		dns + "/{name}":        a.getManagedZone,
		dns + "/{name}/rrsets": exists,

		"POST /google.cloud.kms.v1.KeyManagementService/ListKeyRings": a.listKeyRings,
	}
}

// rejectUnknown returns the error for an unknown call, in gRPC or JSON to match the request.
func rejectUnknown(c *mock.Call, message string) mock.Reply {
	if !strings.HasPrefix(c.Header.Get("Content-Type"), "application/grpc") {
		return mock.Forbidden(message)
	}
	return mock.Reply{Header: grpcHeader, Trailer: map[string]string{"Grpc-Status": grpcPermissionDenied, "Grpc-Message": message}}
}

// testPermissions grants every permission that the request lists, by echoing the request.
func testPermissions(c *mock.Call) mock.Reply {
	if !strings.HasSuffix(c.PathValue("projectAndAction"), ":testIamPermissions") {
		return mock.UnknownRoute(c)
	}
	return mock.Reply{Header: map[string]string{"Content-Type": "application/json"}, Body: string(c.RawBody)}
}

// getTagValue finds any tag whose name, parent/key/value, has no empty part.
func getTagValue(c *mock.Call) mock.Reply {
	parts := strings.Split(c.URL.Query().Get("name"), "/")
	if slices.Contains(parts, "") {
		return mock.Forbidden("the tag does not exist")
	}
	return mock.JSON(object{})
}

func getServiceAccount(c *mock.Call) mock.Reply {
	name := strings.TrimPrefix(c.URL.Path, "/v1/")
	return mock.JSON(mock.Named(name))
}

// listManagedZones returns a public DNS zone for the base domain, and no private one.
func (a *account) listManagedZones(c *mock.Call) mock.Reply {
	domain := a.BaseDomain() + "."
	requested := c.FormValue("dnsName")
	if requested != "" && requested != domain {
		return mock.JSON(object{})
	}
	zone := object{"name": "public-zone", "dnsName": domain, "visibility": "public"}
	return mock.JSON(object{"managedZones": []object{zone}})
}

// getManagedZone returns the private DNS zone that the config names, which may be one that the installer is to create.
func (a *account) getManagedZone(c *mock.Call) mock.Reply {
	domain := a.Root.Get("metadata.name").Text() + "." + a.BaseDomain() + "."
	return mock.JSON(object{"name": c.PathValue("name"), "dnsName": domain, "visibility": "private"})
}
