package provider

import (
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

func checkVSphereMAPI(m machine) {
	const longestGroupName = 80
	m.requireSecretNames()
	m.requireKeys(m.Spec, "template")
	m.requireKeys(m.at("workspace"), "server")
	m.limitLength(m.at("workspace.vmGroup"), longestGroupName)
	if !m.isSupplied(m.at("workspace")) {
		vsphereFolder(m)
	}
	vsphereTags(m)
	vsphereNetwork(m)
	vsphereDataDisks(m)
}

func checkVSphereCAPI(m machine) {
	for _, address := range m.Spec.All("network.devices[].ipAddrs[]") {
		if _, err := netip.ParsePrefix(address.Text()); err != nil {
			m.reject(address, "the address %q must have a prefix length, as in 192.0.2.10/24", address.Text())
		}
	}
}

func vsphereFolder(m machine) {
	folder := m.at("workspace.folder")
	datacenter := m.at("workspace.datacenter")
	if folder.IsEmpty() || datacenter.IsUnknown() {
		return
	}
	m.require(datacenter, "workspace.datacenter is required if workspace.folder is set")
	prefix := "/" + datacenter.Text() + "/vm/"
	if !datacenter.IsEmpty() && !strings.HasPrefix(folder.Text(), prefix) {
		m.reject(folder, "workspace.folder %q must be a full path that starts with %q", folder.Text(), prefix)
	}
}

func vsphereNetwork(m machine) {
	devices := m.at("network.devices")
	m.limitItems(devices, 10)
	if len(devices.Items()) == 0 {
		m.require(devices, "network.devices is required")
	}
	for _, device := range devices.Items() {
		m.requireKeys(device, "networkName")
		for _, pool := range device.Key("addressesFromPools").Items() {
			// A failure domain supplies the rest of a template's network, but not its pools.
			if pool.Key("resource").IsEmpty() || pool.Key("name").IsEmpty() {
				m.reject(pool, "an item of addressesFromPools must have a resource and a name")
			}
		}
	}
}

func vsphereDataDisks(m machine) {
	const mostDisks, longestName, largestGiB = 29, 80, 16384
	m.limitItems(m.at("dataDisks"), mostDisks)
	for _, disk := range m.at("dataDisks").Items() {
		m.requireKeys(disk, "name")
		m.requireForm(disk.Key("name"), `[[:alnum:]](?:[\w-]*[[:alnum:]])?`, "letters, digits, _ and - with a letter or a digit at each end")
		m.limitLength(disk.Key("name"), longestName)
		m.requireRange(disk.Key("sizeGiB"), 1, largestGiB)
		if !disk.Key("sizeGiB").IsSet() {
			m.requireKeys(disk, "sizeGiB")
		}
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
