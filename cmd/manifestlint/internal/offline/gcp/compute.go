package gcp

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// zoneLetters has the zone suffixes of the regions that do not have exactly a, b and c.
var zoneLetters = map[string]string{"us-central1": "abcf", "us-east1": "bcd", "europe-west1": "bcd"}

// regionZones returns a region's usual zones, followed by those that the config names.
// It omits a zone of another region, so that the installer rejects it as it would on Google Cloud.
func regionZones(region string, configured []string) []string {
	var zones []string
	for _, letter := range cmp.Or(zoneLetters[region], "abc") {
		zones = append(zones, region+"-"+string(letter))
	}
	for _, zone := range configured {
		if strings.HasPrefix(zone, region+"-") {
			zones = append(zones, zone)
		}
	}
	return mock.Union(zones)
}

func (a *account) describeZone(name string) object {
	return object{"name": name, "region": a.region, "status": "UP"}
}

// nameFilter returns the pattern that captures the name in a list filter. It is compiled on first use, to keep start-up fast.
var nameFilter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`name = "([^"]*)"`) })

// listMachineTypes offers whichever machine type the filter names. Like Google Cloud, it does not list custom types.
func (a *account) listMachineTypes(c *mock.Call) mock.Reply {
	match := nameFilter().FindStringSubmatch(c.FormValue("filter"))
	if match == nil {
		return mock.UnknownCall("machineTypes.list without a name filter")
	}
	name := match[1]
	if strings.Contains(name, "custom-") {
		return mock.JSON(object{})
	}
	var machineTypes []object
	for _, zone := range mock.Shuffled(c, c.Pattern, a.zonesOffering(name)) {
		machineTypes = append(machineTypes, describeMachineType(name, zone))
	}
	return mock.JSON(object{"items": object{"zones": object{"machineTypes": machineTypes}}})
}

// zonesOffering returns the zones that have a machine type. The region's second zone has no Arm machines, unless the config names it.
func (a *account) zonesOffering(machineType string) []string {
	family, _, _ := strings.Cut(machineType, "-")
	isArm := strings.HasSuffix(family, "a") // as in t2a and c4a
	if !isArm || slices.Contains(a.PoolValues("zones[]"), a.zones[1]) {
		return a.zones
	}
	return slices.Concat(a.zones[:1], a.zones[2:])
}

func getMachineType(c *mock.Call) mock.Reply {
	return mock.JSON(describeMachineType(c.PathValue("name"), c.PathValue("zone")))
}

func describeMachineType(name, zone string) object {
	cpus, memoryMB := parseMachineType(name)
	return object{"name": name, "zone": zone, "guestCpus": cpus, "memoryMb": memoryMB}
}

// parseMachineType returns the size that a name such as n2-standard-4 or custom-6-20480 implies.
func parseMachineType(name string) (cpus, memoryMB int) {
	var numbers []int
	for part := range strings.SplitSeq(name, "-") {
		number, err := strconv.ParseUint(part, 10, 24)
		if err == nil {
			numbers = append(numbers, int(number))
		}
	}
	switch {
	case len(numbers) == 0:
		return 8, 32768
	case len(numbers) > 1:
		return numbers[0], numbers[1]
	case strings.Contains(name, "highcpu"):
		return numbers[0], numbers[0] * 1024
	default:
		return numbers[0], numbers[0] * 4096
	}
}

// getImage returns an image with the architecture of the machine pool that names it.
func (a *account) getImage(c *mock.Call) mock.Reply {
	for _, pool := range a.Pools() {
		usesImage := pool.Setting("osImage.name").Text() == c.PathValue("name")
		if usesImage && pool.Node.Key("architecture").Text() == "arm64" {
			return mock.JSON(object{"architecture": "ARM64"})
		}
	}
	return mock.JSON(object{"architecture": "X86_64"})
}

func (a *account) getSubnet(c *mock.Call) mock.Reply {
	return mock.JSON(a.describeSubnet(c.PathValue("name")))
}

// describeSubnet returns a subnet with one CIDR block if it is the control plane's, and with another if it is not.
func (a *account) describeSubnet(name string) object {
	blocks := a.IPv4Blocks(2)
	if name == a.PlatformValue("controlPlaneSubnet") {
		return object{"name": name, "ipCidrRange": blocks[0]}
	}
	return object{"name": name, "ipCidrRange": blocks[1]}
}
