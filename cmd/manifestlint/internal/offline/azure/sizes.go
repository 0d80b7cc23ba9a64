package azure

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// defaultSizes returns the VM sizes that every account offers. The installer lists sizes by region alone,
// so this includes those that a later installer might choose by default.
func defaultSizes() []string {
	var names []string
	for _, cpus := range []int{4, 8} {
		for _, features := range []string{"s", "as", "ps", "ds", "ads", "pds"} {
			for version := 3; version <= 7; version++ {
				names = append(names, fmt.Sprintf("Standard_D%d%s_v%d", cpus, features, version))
			}
		}
	}
	return names
}

// listSizes offers the default VM sizes, and those that the machine pools name, in every zone.
func (a *account) listSizes(c *mock.Call) mock.Reply {
	// Shuffle the zones once for the whole reply, so that their order does not depend on the number of sizes.
	zones := mock.Shuffled(c, "zones", a.zones)
	var sizes []object
	for _, name := range mock.Union(defaultSizes(), a.PoolValues("type")) {
		sizes = append(sizes, object{
			"name":         name,
			"resourceType": "virtualMachines",
			"locations":    []string{a.region},
			"capabilities": sizeCapabilities(name),
			"locationInfo": []object{{"location": a.region, "zones": zones, "zoneDetails": []object{}}},
		})
	}
	return mock.JSON(object{"value": mock.Shuffled(c, c.Pattern, sizes)})
}

// sizePattern returns the pattern that captures the family, CPU count and features in a name such as Standard_D4ps_v5.
// It is compiled on first use, to keep start-up fast.
var sizePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_([A-Z]+)(\d{1,4})(?:-\d+)?([a-z]*)`) })

// sizeCapabilities returns the capabilities that a VM size's name implies.
// The families DC and EC are confidential, and the feature p means Arm.
func sizeCapabilities(name string) []object {
	family := "D"
	cpus := 8
	features := ""
	match := sizePattern().FindStringSubmatch(name)
	if match != nil {
		family = match[1]
		cpus, _ = strconv.Atoi(match[2]) // the pattern allows only digits
		features = match[3]
	}

	architecture := "x64"
	hyperVGenerations := "V1,V2"
	if strings.Contains(features, "p") {
		architecture = "Arm64"
		hyperVGenerations = "V2"
	}
	capabilities := []object{
		{"name": "vCPUsAvailable", "value": strconv.Itoa(cpus)},
		{"name": "MemoryGB", "value": strconv.Itoa(4 * cpus)},
		{"name": "CpuArchitectureType", "value": architecture},
		{"name": "HyperVGenerations", "value": hyperVGenerations},
		{"name": "PremiumIO", "value": "True"},
		{"name": "AcceleratedNetworkingEnabled", "value": "True"},
		{"name": "UltraSSDAvailable", "value": "True"},
	}
	if family == "DC" || family == "EC" {
		capabilities = append(capabilities, object{"name": "ConfidentialComputingType", "value": "SNP"})
	}
	return capabilities
}
