package aws

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// zoneLetters has the zone suffixes of the regions that do not have exactly a, b and c.
// Which letters exist differs between real accounts.
var zoneLetters = map[string]string{
	"us-east-1":      "abcdef",
	"us-west-1":      "ab",
	"us-west-2":      "abcd",
	"ca-central-1":   "abd",
	"ap-northeast-1": "acd",
	"ap-northeast-2": "abcd",
	"us-iso-west-1":  "ab",
}

// initZones creates the account's zones. Those that the config names come first, so that existing subnets are placed in them.
func (a *account) initZones() {
	for _, pool := range a.Pools() {
		for _, zone := range mock.Values(pool.Setting("zones").Items()) {
			a.addZone(zone)
		}
	}
	a.usedZones = slices.Clone(a.zones)
	for _, letter := range cmp.Or(zoneLetters[a.region], "abc") {
		a.addZone(a.region + string(letter))
	}
}

// addZone adds a zone to the account, once. It ignores a zone of another region, so that the installer rejects it as it would on AWS.
func (a *account) addZone(zone string) {
	if a.isInRegion(zone) && !slices.Contains(a.zones, zone) {
		a.zones = append(a.zones, zone)
	}
}

// isInRegion reports whether a zone's name is the region's name followed by a suffix.
func (a *account) isInRegion(zone string) bool {
	return len(zone) > len(a.region) && strings.HasPrefix(zone, a.region)
}

// isEdge reports whether a zone is a Local Zone or a Wavelength Zone, such as us-east-1-nyc-1a.
func (a *account) isEdge(zone string) bool {
	return strings.HasPrefix(zone, a.region+"-")
}

// edgeZones returns the account's Local Zones and Wavelength Zones.
func (a *account) edgeZones() []string {
	var zones []string
	for _, zone := range a.zones {
		if a.isEdge(zone) {
			zones = append(zones, zone)
		}
	}
	return zones
}

// availabilityZones returns the account's zones that are not edge zones.
func (a *account) availabilityZones() []string {
	var zones []string
	for _, zone := range a.zones {
		if !a.isEdge(zone) {
			zones = append(zones, zone)
		}
	}
	return zones
}

// offersInstances reports whether a zone offers any instance type. Like the real us-east-1e, ours offers no current type,
// unless the config uses it. Without such a zone, the installer's filtering of zones would never be exercised.
func (a *account) offersInstances(zone string) bool {
	return zone != "us-east-1e" || slices.Contains(a.usedZones, zone)
}

// zoneDetails are the attributes of a zone that follow from its name.
type zoneDetails struct {
	zoneType    string
	group       string
	optInStatus string
	parentZone  string // empty for an availability zone
}

func (a *account) zoneDetails(zone string) zoneDetails {
	if !a.isEdge(zone) {
		return zoneDetails{zoneType: "availability-zone", group: a.region, optInStatus: "opt-in-not-required"}
	}
	details := zoneDetails{
		zoneType:    "local-zone",
		group:       strings.TrimRight(zone, "abcdefghijklmnopqrstuvwxyz"),
		optInStatus: "opted-in",
		parentZone:  a.region + "a",
	}
	if strings.Contains(zone, "-wlz") {
		// The group of us-east-1-wl1-bos-wlz-1 is us-east-1-wl1.
		carrier, _, _ := strings.Cut(strings.TrimPrefix(zone, a.region+"-"), "-")
		details.zoneType = "wavelength-zone"
		details.group = a.region + "-" + carrier
	}
	return details
}
