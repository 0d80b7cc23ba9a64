// Package nutanix stands in for Prism Central.
package nutanix

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type object = standin.Object

// lookedUp are the settings of a pool that make the installer call. A plain config makes no call.
var lookedUp = []string{"project", "categories[]", "gpus[]", "dataDisks[].dataSourceImage"}

// New derives a Prism Central from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	const api = " /api/nutanix/v3/"
	address := config.Platform().Get("prismCentral.endpoint.address")
	if standin.IsLoopback(address.Text()) {
		return nil, standin.Refusal(address, "cannot stand in for a Prism Central on loopback, which is reached round the proxy")
	}
	exists := standin.Always(object{})
	return &standin.Cloud{
		Serves: func(host string) bool { return strings.EqualFold(host, address.Text()) },
		Routes: map[string]standin.Handler{
			"GET" + api + "projects/{uuid}":          exists,
			"GET" + api + "categories/{key}/{value}": exists,
			"GET" + api + "images/{uuid}":            exists,
			"GET" + api + "clusters/{uuid}":          prismElement,
			"POST" + api + "projects/list":           oneForEachName,
			"POST" + api + "images/list":             oneForEachName,
			"POST" + api + "hosts/list":              hosts(config),
		},
		NeedsSystemTrust: config.Setting("prismElements[0].name") == "" ||
			slices.ContainsFunc(lookedUp, func(path string) bool { return len(config.InPools(path)) > 0 }),
	}, nil
}

// oneForEachName finds whatever is searched for, under a UUID of its own.
func oneForEachName(c *standin.Call) standin.Reply {
	uuid := fmt.Sprintf("%08x-dddd-4ddd-8ddd-dddddddddddd", crc32.ChecksumIEEE(c.Content))
	return standin.JSON(object{"entities": []object{{"metadata": object{"uuid": uuid}}}})
}

func prismElement(c *standin.Call) standin.Reply {
	return standin.JSON(object{"spec": standin.Named(fmt.Sprintf("pe-%.8s", c.PathValue("uuid")))})
}

// hosts gives each Prism Element one host, with every GPU that a pool asks for.
func hosts(config standin.Config) standin.Handler {
	elements := config.Settings("prismElements[].uuid", "failureDomains[].prismElement.uuid")
	describeGPU := func(gpu *manifest.Node) object {
		id, _ := gpu.Key("deviceID").Int()
		return object{"status": "UNUSED", "name": gpu.Key("name").Text(), "device_id": id}
	}
	return func(c *standin.Call) standin.Reply {
		gpus := standin.Each(c, config.InPools("gpus[]"), describeGPU)
		entities := standin.Each(c, elements, func(uuid string) object {
			return object{"status": object{"cluster_reference": object{"uuid": uuid}, "resources": object{"gpu_list": gpus}}}
		})
		return standin.JSON(object{"entities": entities, "metadata": object{"total_matches": len(entities)}})
	}
}
