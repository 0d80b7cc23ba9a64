// Package nutanix is the mock cloud for Nutanix Prism Central.
package nutanix

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type object = mock.Object

// A prismCentral contains every resource that one install-config names.
type prismCentral struct {
	mock.Config
	address string
}

// New returns the mock cloud for an install-config.
func New(config mock.Config) (*mock.Cloud, error) {
	address := config.Platform().Get("prismCentral.endpoint.address")
	if mock.IsLoopback(address.Text()) {
		return nil, mock.Unsupported(address, "does not support a loopback address for Prism Central, because such calls bypass the mock cloud API")
	}
	p := prismCentral{Config: config, address: address.Text()}
	return &mock.Cloud{ServesHost: p.servesHost, Routes: p.routes(), NeedsSystemTrust: causesAPICalls(config)}, nil
}

// causesAPICalls reports whether a config has settings that the installer looks up in Prism Central. A plain config has none.
func causesAPICalls(config mock.Config) bool {
	if config.PlatformValue("prismElements[0].name") == "" {
		return true
	}
	for _, path := range []string{"project", "categories[]", "gpus[]", "dataDisks[].dataSourceImage"} {
		if len(config.InEveryPool(path)) > 0 {
			return true
		}
	}
	return false
}

func (p prismCentral) servesHost(host string) bool {
	return strings.EqualFold(host, p.address)
}

func (p prismCentral) routes() map[string]mock.Handler {
	const (
		get  = "GET /api/nutanix/v3/"
		post = "POST /api/nutanix/v3/"
	)
	exists := mock.StaticHandler(object{})
	return map[string]mock.Handler{
		get + "projects/{uuid}":          exists,
		get + "categories/{key}/{value}": exists,
		get + "images/{uuid}":            exists,
		get + "clusters/{uuid}":          getPrismElement,
		post + "projects/list":           search,
		post + "images/list":             search,
		post + "hosts/list":              p.listHosts,
	}
}

// search finds one entity for any query. Its UUID is derived from the query, so that different names get different UUIDs.
func search(c *mock.Call) mock.Reply {
	uuid := fmt.Sprintf("%08x-dddd-4ddd-8ddd-dddddddddddd", crc32.ChecksumIEEE(c.RawBody))
	return mock.JSON(object{"entities": []object{{"metadata": object{"uuid": uuid}}}})
}

func getPrismElement(c *mock.Call) mock.Reply {
	name := fmt.Sprintf("pe-%.8s", c.PathValue("uuid"))
	return mock.JSON(object{"spec": mock.Named(name)})
}

// listHosts returns one host for each Prism Element, with every GPU that a machine pool requests.
func (p prismCentral) listHosts(c *mock.Call) mock.Reply {
	gpus := mock.DescribeShuffled(c, p.InEveryPool("gpus[]"), describeGPU)
	var hosts []object
	for _, uuid := range p.PlatformValues("prismElements[].uuid", "failureDomains[].prismElement.uuid") {
		status := object{"cluster_reference": object{"uuid": uuid}, "resources": object{"gpu_list": gpus}}
		hosts = append(hosts, object{"status": status})
	}
	return mock.JSON(object{"entities": mock.Shuffled(c, c.Pattern, hosts), "metadata": object{"total_matches": len(hosts)}})
}

func describeGPU(gpu *manifest.Node) object {
	deviceID, _ := gpu.Key("deviceID").Int() // zero if the GPU is chosen by name
	return object{"status": "UNUSED", "name": gpu.Key("name").Text(), "device_id": deviceID}
}
