package azure

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

// commonSizes is wider than today's defaults. The request names only a region, so a new default must already be here.
var commonSizes = sync.OnceValue(func() (names []string) {
	for _, cpus := range []int{4, 8} {
		for _, features := range []string{"s", "as", "ps", "ds", "ads", "pds"} {
			for version := 3; version <= 7; version++ {
				names = append(names, fmt.Sprintf("Standard_D%d%s_v%d", cpus, features, version))
			}
		}
	}
	return names
})

func (a *account) sizes(c *standin.Call) standin.Reply {
	// One order of the zones serves the whole reply, so that it does not depend on how many sizes there are.
	zones := standin.Shuffled(c, "zones", a.zones)
	return standin.JSON(object{"value": standin.Each(c, standin.Union(commonSizes(), a.PoolTexts("type")), func(name string) object {
		return object{
			"name": name, "resourceType": "virtualMachines", "locations": []string{a.region}, "capabilities": capabilitiesOf(name),
			"locationInfo": []object{{"location": a.region, "zones": zones, "zoneDetails": []object{}}},
		}
	})})
}

var sizeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_([A-Z]+)(\d{1,4})(?:-\d+)?([a-z]*)`) })

// capabilitiesOf reads a size's name: the families DC and EC are confidential, and the feature p means Arm.
func capabilitiesOf(name string) []object {
	family, cpus, features := "D", 8, ""
	if match := sizeName().FindStringSubmatch(name); match != nil {
		family, features = match[1], match[3]
		cpus, _ = strconv.Atoi(match[2])
	}
	architecture, generations := "x64", "V1,V2"
	if strings.Contains(features, "p") {
		architecture, generations = "Arm64", "V2"
	}
	values := [][2]string{
		{"vCPUsAvailable", strconv.Itoa(cpus)}, {"MemoryGB", strconv.Itoa(4 * cpus)}, {"CpuArchitectureType", architecture},
		{"HyperVGenerations", generations}, {"PremiumIO", "True"}, {"AcceleratedNetworkingEnabled", "True"}, {"UltraSSDAvailable", "True"},
	}
	if family == "DC" || family == "EC" {
		values = append(values, [2]string{"ConfidentialComputingType", "SNP"})
	}
	capabilities := make([]object, len(values))
	for i, value := range values {
		capabilities[i] = object{"name": value[0], "value": value[1]}
	}
	return capabilities
}
