package provider

import (
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkNutanixMAPI(m machine) {
	m.requireDistinct(m.at("subnets"), "subnet", nutanixSubnetName)
	for _, size := range m.Spec.All("dataDisks[].diskSize") {
		bytes, known := bytesOf(size.Text())
		if known && bytes < bytesPerUnit["Gi"] {
			m.reject(size, "a data disk's diskSize is %s, but must be at least 1Gi", size.Text())
		}
	}
}

// nutanixSubnetName returns a subnet's UUID or its name, whichever it is given by.
func nutanixSubnetName(subnet *manifest.Node) string {
	return subnet.Key("uuid").Text() + subnet.Key("name").Text()
}

var bytesPerUnit = map[string]float64{
	"": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
}

// bytesOf reads a Kubernetes quantity, in the units that a disk is given in.
func bytesOf(quantity string) (bytes float64, known bool) {
	digits := strings.TrimRight(quantity, "kKMGTi")
	unit := quantity[len(digits):]
	scale, known := bytesPerUnit[unit]
	amount, err := strconv.ParseFloat(digits, 64)
	return amount * scale, known && err == nil
}
