// Package vsphere stands in for a vCenter.
package vsphere

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"net/netip"
	"path"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

// New derives an inventory from an install-config.
func New(config standin.Config) (*standin.Cloud, error) {
	cloud := &standin.Cloud{
		Routes: map[string]standin.Handler{
			"POST /sdk":                         inventoryOf(config).answer,
			"POST /rest/com/vmware/cis/session": standin.Always(standin.Object{"value": "offline"}),
		},
		Replacements: map[string]string{},
	}
	servers := config.Settings("vCenter", "vcenters[].server", "failureDomains[].server")
	// The installer looks a name up in DNS itself, and writes no Cluster API machines if that fails.
	address := netip.MustParseAddr("192.0.2.0")
	for _, server := range slices.Clone(servers) {
		if _, err := netip.ParseAddr(server); err == nil && !standin.IsLoopback(server) {
			continue
		}
		for address = address.Next(); slices.Contains(servers, address.String()); {
			address = address.Next()
		}
		servers = append(servers, address.String())
		cloud.Replacements[server] = address.String()
		cloud.Notes = append(cloud.Notes, fmt.Sprintf("the vCenter %s became %s in each round's config, so that no DNS query leaves", server, address))
	}
	cloud.Serves = func(host string) bool { return slices.Contains(servers, host) }
	return cloud, nil
}

// A request is the one element in a SOAP body.
type request struct {
	XMLName       xml.Name
	Object        string `xml:"specSet>objectSet>obj"`
	InventoryPath string `xml:"inventoryPath"`
}

var leaf, node = standin.Leaf, standin.Node

// answer refuses with no SOAP fault, which the installer would take for a wrong password, and carry on.
func (inv inventory) answer(c *standin.Call) standin.Reply {
	var envelope struct {
		Body struct {
			Request request `xml:",any"`
		}
	}
	_ = xml.Unmarshal(c.Content, &envelope) // what does not parse names no method
	asked := envelope.Body.Request
	method := asked.XMLName.Local
	var result standin.Element
	switch method {
	case "RetrieveServiceContent":
		result = node("returnval", leaf(`rootFolder type="Folder"`, "/"), leaf(`propertyCollector type="PropertyCollector"`, "collector"),
			leaf(`sessionManager type="SessionManager"`, "sessions"), leaf(`searchIndex type="SearchIndex"`, "index"))
	case "Login":
		result = node("returnval")
	case "Logout":
	case "FindByInventoryPath":
		if found := path.Join("/", asked.InventoryPath); inv[found] != "" {
			result = leaf(`returnval type="`+inv[found]+`"`, found)
		}
	case "RetrievePropertiesEx":
		result = inv.describeChildren(c, asked.Object)
	default:
		return standin.Gap("vSphere's " + cmp.Or(method, "call with no method"))
	}
	const root = `Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`
	return standin.XML(string(node(root, node("Body", node(method+`Response xmlns="urn:vim25"`, result)))))
}

func (inv inventory) describeChildren(c *standin.Call, parent string) standin.Element {
	var objects []standin.Element
	for _, child := range standin.Shuffled(c, parent, inv.childrenOf(parent)) {
		name := node("propSet", leaf("name", "name"), leaf(`val xsi:type="xsd:string"`, path.Base(child)))
		objects = append(objects, node("objects", leaf(`obj type="`+inv[child]+`"`, child), name))
	}
	return node("returnval", objects...)
}
