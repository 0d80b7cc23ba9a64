package aws

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

func (a *account) describeZones(q *query) element {
	var items []element
	for _, zone := range q.listOr("ZoneName", a.zones) {
		if !a.isInRegion(zone) {
			continue
		}
		details := a.zoneDetails(zone)
		matches := q.applyFilters(attributes{
			"zone-name":     zone,
			"zone-type":     details.zoneType,
			"region-name":   a.region,
			"state":         "available",
			"opt-in-status": details.optInStatus,
			"group-name":    details.group,
		})
		if !matches {
			continue
		}
		fields := []element{
			leaf("zoneName", zone),
			leaf("zoneType", details.zoneType),
			leaf("zoneState", "available"),
			leaf("regionName", a.region),
			leaf("optInStatus", details.optInStatus),
			leaf("groupName", details.group),
		}
		if details.parentZone != "" {
			fields = append(fields, leaf("parentZoneName", details.parentZone))
		}
		items = append(items, node("item", fields...))
	}
	return q.shuffledList("availabilityZoneInfo", items)
}

// describeOfferings offers every instance type, including those that the request names, in the region or in each of its zones.
func (a *account) describeOfferings(q *query) element {
	const maxOfferings = 10_000
	locationType := "region"
	locations := []string{a.region}
	if q.Get("LocationType") == "availability-zone" {
		locationType = "availability-zone"
		locations = a.zonesWithOfferings(q.filters["location"])
	}
	instanceTypes := sortedUnion(a.instanceTypes, q.filters["instance-type"])

	var items []element
	for i := range min(len(instanceTypes)*len(locations), maxOfferings) {
		instanceType := instanceTypes[i/len(locations)]
		location := locations[i%len(locations)]
		matches := q.applyFilters(attributes{"instance-type": instanceType, "location": location})
		if !matches {
			continue
		}
		items = append(items, node("item",
			leaf("instanceType", instanceType),
			leaf("location", location),
			leaf("locationType", locationType),
		))
	}
	return q.shuffledList("instanceTypeOfferingSet", items)
}

// zonesWithOfferings returns those of the account's zones, and of the requested ones, that offer instance types.
func (a *account) zonesWithOfferings(requested []string) []string {
	var zones []string
	for _, zone := range sortedUnion(a.zones, requested) {
		if a.isInRegion(zone) && a.offersInstances(zone) {
			zones = append(zones, zone)
		}
	}
	return zones
}

func (a *account) describeInstanceTypes(q *query) element {
	available := sortedUnion(a.instanceTypes, q.filters["instance-type"])
	var items []element
	for _, name := range q.listOr("InstanceType", available) {
		spec := parseInstanceType(name)
		matches := q.applyFilters(attributes{"instance-type": name, "processor-info.supported-architecture": spec.architecture})
		if !matches {
			continue
		}
		items = append(items, node("item",
			leaf("instanceType", name),
			leaf("hypervisor", "nitro"),
			node("vCpuInfo", leaf("defaultVCpus", strconv.Itoa(spec.cpus))),
			node("memoryInfo", leaf("sizeInMiB", strconv.Itoa(spec.memoryGiB*1024))),
			node("networkInfo", leaf("ipv6Supported", "true")),
			node("processorInfo",
				node("supportedArchitectures", leaf("item", spec.architecture)),
				node("supportedFeatures", leaf("item", "amd-sev-snp")),
			),
		))
	}
	return q.shuffledList("instanceTypeSet", items)
}

func (a *account) describeSubnets(q *query) element {
	requested := q.list("SubnetId")
	var items []element
	for _, s := range a.subnets {
		if !isRequested(requested, s.id) {
			continue
		}
		matches := q.applyFilters(attributes{"vpc-id": vpcID, "subnet-id": s.id, "availability-zone": s.zone})
		if !matches {
			continue
		}
		arn := fmt.Sprintf("arn:%s:ec2:%s:%s:subnet/%s", a.partition(), a.region, accountID, s.id)
		items = append(items, node("item",
			leaf("subnetId", s.id),
			leaf("subnetArn", arn),
			leaf("vpcId", vpcID),
			leaf("availabilityZone", s.zone),
			leaf("cidrBlock", s.ipv4.String()),
			ipv6Association(s.ipv6),
			node("tagSet", node("item", leaf("key", "Name"), leaf("value", s.id))),
		))
	}
	return q.shuffledList("subnetSet", items)
}

// ipv6Association returns the element for a subnet's IPv6 block, or nothing if it has none.
func ipv6Association(block netip.Prefix) element {
	if !block.IsValid() {
		return ""
	}
	return node("ipv6CidrBlockAssociationSet", node("item",
		leaf("ipv6CidrBlock", block.String()),
		node("ipv6CidrBlockState", leaf("state", "associated")),
	))
}

// describeRouteTables returns one route table for each subnet.
// The installer recognises a public subnet by its route to an internet gateway.
func (a *account) describeRouteTables(q *query) element {
	var items []element
	for _, s := range a.subnets {
		matches := q.applyFilters(attributes{"vpc-id": vpcID, "association.subnet-id": s.id})
		if !matches {
			continue
		}
		routes := []element{route(a.vpcCIDR(), "local")}
		if s.public {
			routes = append(routes, route("0.0.0.0/0", "igw-0a1b2c3d4e5f60718"))
		}
		items = append(items, node("item",
			leaf("routeTableId", "rtb-"+strings.TrimPrefix(s.id, "subnet-")),
			leaf("vpcId", vpcID),
			node("associationSet", node("item", leaf("subnetId", s.id))),
			q.shuffledList("routeSet", routes),
		))
	}
	return q.shuffledList("routeTableSet", items)
}

func route(destination, gateway string) element {
	return node("item", leaf("destinationCidrBlock", destination), leaf("gatewayId", gateway))
}

func (a *account) vpcCIDR() string {
	return a.MachineNetworks()[0].String()
}

func (a *account) describeVPCs(q *query) element {
	var items []element
	matches := q.applyFilters(attributes{"vpc-id": vpcID})
	if matches && isRequested(q.list("VpcId"), vpcID) {
		items = append(items, node("item", leaf("vpcId", vpcID), leaf("cidrBlock", a.vpcCIDR())))
	}
	return q.shuffledList("vpcSet", items)
}

func (a *account) describeSecurityGroups(q *query) element {
	var items []element
	for _, id := range q.listOr("GroupId", a.securityGroups) {
		matches := q.applyFilters(attributes{"vpc-id": vpcID, "group-id": id})
		if matches {
			items = append(items, node("item", leaf("groupId", id), leaf("vpcId", vpcID)))
		}
	}
	return q.shuffledList("securityGroupInfo", items)
}

func (a *account) describeRegions(q *query) element {
	item := node("item", leaf("regionName", a.region))
	return q.shuffledList("regionInfo", []element{item})
}

func (a *account) describeImages(q *query) element {
	var items []element
	for _, id := range q.list("ImageId") {
		items = append(items, node("item", leaf("imageId", id), leaf("bootMode", "uefi-preferred")))
	}
	return q.shuffledList("imagesSet", items)
}

func (a *account) describeAddressPools(q *query) element {
	var items []element
	for _, id := range q.list("PoolId") {
		items = append(items, node("item", leaf("poolId", id), leaf("totalAvailableAddressCount", "256")))
	}
	return q.shuffledList("publicIpv4PoolSet", items)
}

// describeHosts returns the dedicated hosts of every machine pool. A pool's nth host is in the pool's nth zone.
func (a *account) describeHosts(q *query) element {
	requested := q.list("HostId")
	var items []element
	for _, pool := range a.Pools() {
		zones := mock.Values(pool.Setting("zones").Items())
		if len(zones) == 0 {
			zones = a.availabilityZones()
		}
		for i, host := range pool.Setting("hostPlacement.dedicatedHost").Items() {
			id := host.Key("id").Text()
			if isRequested(requested, id) {
				items = append(items, node("item", leaf("hostId", id), leaf("availabilityZone", zones[i%len(zones)])))
			}
		}
	}
	return q.shuffledList("hostSet", items)
}
