package provider

import (
	"regexp"
	"strings"
	"sync"
)

func checkVSphereMAPI(m machine) {
	vsphereFolder(m)
	vsphereTags(m)
	m.limitItems(m.at("network.devices"), 10)
}

func vsphereFolder(m machine) {
	folder := m.at("workspace.folder")
	datacenter := m.at("workspace.datacenter")
	if folder.IsEmpty() || !isGiven(datacenter) {
		return
	}
	prefix := "/" + datacenter.Text() + "/vm/"
	if !strings.HasPrefix(folder.Text(), prefix) {
		m.reject(folder, "workspace.folder %q must be a full path that starts with %q", folder.Text(), prefix)
	}
}

var tagURN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^urn:vmomi:InventoryServiceTag:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}:[^:]+$`)
})

func vsphereTags(m machine) {
	m.limitItems(m.at("tagIDs"), 10)
	for _, id := range m.at("tagIDs").Items() {
		if !tagURN().MatchString(id.Text()) {
			m.reject(id, "tag ID %q must have the form urn:vmomi:InventoryServiceTag:UUID:GLOBAL", id.Text())
		}
	}
}
