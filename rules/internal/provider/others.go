package provider

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

var vsphere = table{mapi: []func(machine){
	vsphereFolder, vsphereTags,
	func(m machine) { m.atMost(m.at("network.devices"), 10) },
}}

func vsphereFolder(m machine) {
	folder, datacenter := m.at("workspace.folder"), m.at("workspace.datacenter")
	prefix := "/" + datacenter.Text() + "/vm/"
	if !folder.IsEmpty() && !datacenter.IsEmpty() && !datacenter.IsUnknown() && !strings.HasPrefix(folder.Text(), prefix) {
		m.refuse(folder, "the folder %q must be a whole path that starts with %s", folder.Text(), prefix)
	}
}

var tagURN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^urn:vmomi:InventoryServiceTag:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}:[^:]+$`)
})

func vsphereTags(m machine) {
	m.atMost(m.at("tagIDs"), 10)
	for _, id := range m.at("tagIDs").Items() {
		if !tagURN().MatchString(id.Text()) {
			m.refuse(id, "the tag id %q must have the form urn:vmomi:InventoryServiceTag:UUID:GLOBAL", id.Text())
		}
	}
}

var nutanix = table{mapi: []func(machine){
	func(m machine) {
		m.distinct(m.at("subnets"), "subnet", func(subnet *manifest.Node) string { return subnet.Key("uuid").Text() + subnet.Key("name").Text() })
	},
	func(m machine) {
		for _, size := range m.Spec.All("dataDisks[].diskSize") {
			if bytes, known := bytesOf(size.Text()); known && bytes < 1<<30 {
				m.refuse(size, "a data disk has %s, and needs at least 1Gi", size.Text())
			}
		}
	},
}}

// bytesOf reads a Kubernetes quantity, in the units that a disk is given in.
func bytesOf(quantity string) (bytes float64, known bool) {
	digits := strings.TrimRight(quantity, "kKMGTi")
	scale, known := map[string]float64{"": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40}[quantity[len(digits):]]
	amount, err := strconv.ParseFloat(digits, 64)
	return amount * scale, known && err == nil
}

var ibmcloud = table{capi: []func(machine){
	func(m machine) {
		if volume := m.at("bootVolume"); volume.IsSet() {
			m.require(volume.Key("sizeGiB"), "a bootVolume needs its sizeGiB")
			m.within(volume.Key("sizeGiB"), 10, 250)
		}
	},
}}
