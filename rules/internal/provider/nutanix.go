package provider

import (
	"math"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// The keys of a reference, by its type.
var (
	nutanixReference    = map[string]string{"uuid": "uuid", "name": "name"}
	nutanixGPUReference = map[string]string{"DeviceID": "deviceID", "Name": "name"}
)

func checkNutanixMAPI(m machine) {
	m.requireSecretNames()
	m.requireNamedKey(m.at("image"), nutanixReference)
	if !m.isSupplied(m.at("cluster")) {
		m.requireNamedKey(m.at("cluster"), nutanixReference)
		nutanixSubnets(m)
	}
	if !m.at("project.type").IsEmpty() {
		m.requireNamedKey(m.at("project"), nutanixReference)
	}
	nutanixSize(m, m.at("memorySize"))
	nutanixSize(m, m.at("systemDiskSize"))
	for _, category := range m.at("categories").Items() {
		const longest = 64
		m.requireKeys(category, "key", "value")
		m.limitLength(category.Key("key"), longest)
		m.limitLength(category.Key("value"), longest)
	}
	for _, gpu := range m.at("gpus").Items() {
		m.requireNamedKey(gpu, nutanixGPUReference)
	}
	for _, disk := range m.at("dataDisks").Items() {
		nutanixDataDisk(m, disk)
	}
}

func nutanixSubnets(m machine) {
	subnets := m.at("subnets")
	most := 32
	if m.target.IsIn(release.Before("4.18")) {
		most = 1
	}
	if len(subnets.Items()) == 0 {
		m.requireKeys(m.Spec, "subnets")
	}
	m.limitItems(subnets, most)
	m.requireDistinct(subnets, "subnet", nutanixSubnetName)
	for _, subnet := range subnets.Items() {
		m.requireNamedKey(subnet, nutanixReference)
	}
}

// nutanixSubnetName returns a subnet's UUID or its name, whichever it is given by.
func nutanixSubnetName(subnet *manifest.Node) string {
	return subnet.Key("uuid").Text() + subnet.Key("name").Text()
}

// nutanixSize returns a size in bytes, and whether there is one. It reports a text that is not a quantity.
func nutanixSize(m machine, size *manifest.Node) (int64, bool) {
	if !size.IsScalar() {
		return 0, false
	}
	quantity, err := resource.ParseQuantity(size.Text())
	if err != nil {
		m.reject(size, "%s is %q, but must be a quantity such as 120Gi", m.PathInSpec(size), size.Text())
	}
	return quantity.Value(), err == nil
}

func nutanixDataDisk(m machine, disk *manifest.Node) {
	const gibibyte = 1 << 30
	size := disk.Key("diskSize")
	if !size.IsSet() {
		m.requireKeys(disk, "diskSize")
	}
	if bytes, isKnown := nutanixSize(m, size); isKnown && bytes < gibibyte {
		m.reject(size, "a data disk's diskSize is %s, but must be at least 1Gi", size.Text())
	}
	if device := disk.Key("deviceProperties"); device.IsMap() {
		m.requireKeys(device, "deviceType", "adapterType")
		m.requireRange(device.Key("deviceIndex"), 0, math.MaxInt32)
		if device.Key("deviceType").Text() == "CDRom" {
			m.requireChoice(device.Key("adapterType"), "IDE", "SATA")
		}
	}
	if storage := disk.Key("storageConfig"); storage.IsMap() {
		m.requireKeys(storage, "diskMode")
	}
	if container := disk.Get("storageConfig.storageContainer"); container.IsMap() {
		m.requireNamedKey(container, map[string]string{"uuid": "uuid"})
	}
	if source := disk.Key("dataSource"); source.IsMap() {
		m.requireNamedKey(source, nutanixReference)
	}
}
