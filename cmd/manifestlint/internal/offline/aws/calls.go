package aws

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

type element = standin.Element

var leaf, node = standin.Leaf, standin.Node

// A call gives the content of its reply.
type call func(*account, *query) element

var calls = map[string]call{
	"ec2:DescribeAvailabilityZones":     (*account).describeZones,
	"ec2:DescribeHosts":                 (*account).describeHosts,
	"ec2:DescribeImages":                (*account).describeImages,
	"ec2:DescribePublicIpv4Pools":       (*account).describeAddressPools,
	"ec2:DescribeRegions":               (*account).describeRegions,
	"ec2:DescribeInstanceTypeOfferings": (*account).describeOfferings,
	"ec2:DescribeInstanceTypes":         (*account).describeInstanceTypes,
	"ec2:DescribeRouteTables":           (*account).describeRouteTables,
	"ec2:DescribeSecurityGroups":        (*account).describeSecurityGroups,
	"ec2:DescribeSubnets":               (*account).describeSubnets,
	"ec2:DescribeVpcs":                  (*account).describeVPCs,
	"iam:GetInstanceProfile":            (*account).getInstanceProfile,
	"route53:ListHostedZones":           (*account).listHostedZones,
}

// Actions lists the calls that the stand-in answers.
func Actions() []string { return slices.Sorted(maps.Keys(calls)) }

func (a *account) describeZones(q *query) element {
	var items []element
	passes := q.matcher()
	for _, name := range q.listOr("ZoneName", a.zones) {
		kind, group, optIn, parent := "availability-zone", a.region, "opt-in-not-required", element("")
		if a.isEdge(name) {
			kind, group, optIn = "local-zone", strings.TrimRight(name, "abcdefghijklmnopqrstuvwxyz"), "opted-in"
			parent = leaf("parentZoneName", a.region+"a")
			if strings.Contains(name, "-wlz") {
				kind, group = "wavelength-zone", a.region+"-"+strings.Split(name[len(a.region)+1:], "-")[0]
			}
		}
		if a.canHaveZone(name) && passes(map[string]string{
			"zone-name": name, "zone-type": kind, "region-name": a.region, "state": "available", "opt-in-status": optIn, "group-name": group,
		}) {
			items = append(items, node("item", leaf("zoneName", name), leaf("zoneType", kind), leaf("zoneState", "available"),
				leaf("regionName", a.region), leaf("optInStatus", optIn), leaf("groupName", group), parent))
		}
	}
	return q.set("availabilityZoneInfo", items)
}

// describeOfferings offers every type that is asked for, in each zone that offers any.
func (a *account) describeOfferings(q *query) element {
	const mostItems = 10_000
	kind, places := "region", []string{a.region}
	if q.Get("LocationType") == "availability-zone" {
		kind, places = "availability-zone", slices.DeleteFunc(distinct(slices.Concat(a.zones, q.filters()["location"])), func(zone string) bool { return !a.canHaveZone(zone) || !a.offers(zone) })
	}
	types, passes := distinct(slices.Concat(a.instanceTypes, q.filters()["instance-type"])), q.matcher()
	var items []element
	for i := range min(len(types)*len(places), mostItems) {
		if name, place := types[i/len(places)], places[i%len(places)]; passes(map[string]string{"instance-type": name, "location": place}) {
			items = append(items, node("item", leaf("instanceType", name), leaf("location", place), leaf("locationType", kind)))
		}
	}
	return q.set("instanceTypeOfferingSet", items)
}

func (a *account) describeInstanceTypes(q *query) element {
	var items []element
	passes := q.matcher()
	for _, name := range q.listOr("InstanceType", distinct(slices.Concat(a.instanceTypes, q.filters()["instance-type"]))) {
		architecture, cpus, gibibytes := specOf(name)
		if passes(map[string]string{"instance-type": name, "processor-info.supported-architecture": architecture}) {
			items = append(items, node("item", leaf("instanceType", name), leaf("hypervisor", "nitro"),
				node("vCpuInfo", leaf("defaultVCpus", strconv.Itoa(cpus))), node("memoryInfo", leaf("sizeInMiB", strconv.Itoa(gibibytes<<10))),
				node("networkInfo", leaf("ipv6Supported", "true")),
				node("processorInfo", node("supportedArchitectures", leaf("item", architecture)), node("supportedFeatures", leaf("item", "amd-sev-snp")))))
		}
	}
	return q.set("instanceTypeSet", items)
}

// burstableMemory is in whole GiB, rounded up.
var burstableMemory = map[string]int{"nano": 1, "micro": 1, "small": 2, "medium": 4}

// specOf reads an instance type's name. A g after the generation's digit means Graviton.
func specOf(instanceType string) (architecture string, cpus, gibibytes int) {
	family, size, _ := strings.Cut(instanceType, ".")
	architecture = "x86_64"
	if digit := strings.IndexAny(family, "0123456789"); family == "a1" || digit >= 0 && strings.HasPrefix(family[digit+1:], "g") {
		architecture = "arm64"
	}
	multiple, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimPrefix(size, "metal-"), "xlarge"), 10, 10)
	switch {
	case err == nil:
		cpus = 4 * int(multiple)
	case size == "xlarge":
		cpus = 4
	case strings.HasPrefix(size, "metal"):
		cpus = 96
	default:
		cpus = 2
	}
	switch {
	case burstableMemory[size] > 0 && strings.HasPrefix(family, "t"):
		return architecture, cpus, burstableMemory[size]
	case strings.HasPrefix(family, "c"):
		return architecture, cpus, 2 * cpus
	case strings.HasPrefix(family, "r"):
		return architecture, cpus, 8 * cpus
	}
	return architecture, cpus, 4 * cpus
}

func (a *account) describeSubnets(q *query) element {
	var items []element
	ids, passes := q.list("SubnetId"), q.matcher()
	for _, s := range a.subnets {
		if (len(ids) == 0 || slices.Contains(ids, s.id)) && passes(map[string]string{"vpc-id": vpcID, "subnet-id": s.id, "availability-zone": s.zone}) {
			items = append(items, node("item", leaf("subnetId", s.id),
				leaf("subnetArn", fmt.Sprintf("arn:%s:ec2:%s:%s:subnet/%s", a.partition(), a.region, accountID, s.id)),
				leaf("vpcId", vpcID), leaf("availabilityZone", s.zone), leaf("cidrBlock", s.cidr), ipv6Association(s.ipv6),
				node("tagSet", node("item", leaf("key", "Name"), leaf("value", s.id)))))
		}
	}
	return q.set("subnetSet", items)
}

func ipv6Association(block netip.Prefix) element {
	if !block.IsValid() {
		return ""
	}
	return node("ipv6CidrBlockAssociationSet", node("item", leaf("ipv6CidrBlock", block.String()), node("ipv6CidrBlockState", leaf("state", "associated"))))
}

// describeRouteTables is how the installer tells a public subnet: by a route to a gateway.
func (a *account) describeRouteTables(q *query) element {
	var items []element
	passes := q.matcher()
	for _, s := range a.subnets {
		routes := []element{node("item", leaf("destinationCidrBlock", a.Networks()[0].String()), leaf("gatewayId", "local"))}
		if s.public {
			routes = append(routes, node("item", leaf("destinationCidrBlock", "0.0.0.0/0"), leaf("gatewayId", "igw-0a1b2c3d4e5f60718")))
		}
		if passes(map[string]string{"vpc-id": vpcID, "association.subnet-id": s.id}) {
			items = append(items, node("item", leaf("routeTableId", "rtb-"+strings.TrimPrefix(s.id, "subnet-")), leaf("vpcId", vpcID),
				node("associationSet", node("item", leaf("subnetId", s.id))), q.set("routeSet", routes)))
		}
	}
	return q.set("routeTableSet", items)
}

func (a *account) describeVPCs(q *query) element {
	var items []element
	if q.matcher()(map[string]string{"vpc-id": vpcID}) && slices.Contains(q.listOr("VpcId", []string{vpcID}), vpcID) {
		items = append(items, node("item", leaf("vpcId", vpcID), leaf("cidrBlock", a.Networks()[0].String())))
	}
	return q.set("vpcSet", items)
}

func (a *account) describeSecurityGroups(q *query) element {
	var items []element
	passes := q.matcher()
	for _, id := range q.listOr("GroupId", a.securityGroups) {
		if passes(map[string]string{"vpc-id": vpcID, "group-id": id}) {
			items = append(items, node("item", leaf("groupId", id), leaf("vpcId", vpcID)))
		}
	}
	return q.set("securityGroupInfo", items)
}

func (a *account) describeRegions(q *query) element {
	return q.set("regionInfo", []element{node("item", leaf("regionName", a.region))})
}

func (a *account) describeImages(q *query) element {
	var items []element
	for _, id := range q.list("ImageId") {
		items = append(items, node("item", leaf("imageId", id), leaf("bootMode", "uefi-preferred")))
	}
	return q.set("imagesSet", items)
}

func (a *account) describeAddressPools(q *query) element {
	var items []element
	for _, id := range q.list("PoolId") {
		items = append(items, node("item", leaf("poolId", id), leaf("totalAvailableAddressCount", "256")))
	}
	return q.set("publicIpv4PoolSet", items)
}

// describeHosts puts each of a pool's hosts in the pool's zone at the same position.
func (a *account) describeHosts(q *query) element {
	var items []element
	asked := q.list("HostId")
	for _, pool := range a.Pools() {
		zones := standin.Texts(pool.Setting("zones").Items())
		for i, host := range pool.Setting("hostPlacement.dedicatedHost").Items() {
			zone := a.ordinaryZones()[i%len(a.ordinaryZones())]
			if len(zones) > 0 {
				zone = zones[i%len(zones)]
			}
			if id := host.Key("id").Text(); len(asked) == 0 || slices.Contains(asked, id) {
				items = append(items, node("item", leaf("hostId", id), leaf("availabilityZone", zone)))
			}
		}
	}
	return q.set("hostSet", items)
}

func (a *account) getInstanceProfile(q *query) element {
	name := q.Get("InstanceProfileName")
	return node("GetInstanceProfileResult", node("InstanceProfile", leaf("InstanceProfileName", name),
		leaf("Arn", fmt.Sprintf("arn:%s:iam::%s:instance-profile/%s", a.partition(), accountID, name)),
		node("Roles", node("member", leaf("RoleName", name+"-role")))))
}

func (a *account) listHostedZones(*query) element {
	return node("HostedZones", node("HostedZone", leaf("Id", "/hostedzone/Z0OFFLINE"), leaf("Name", a.BaseDomain()+"."),
		leaf("CallerReference", "offline"), node("Config", leaf("PrivateZone", "false")))) + leaf("IsTruncated", "false") + leaf("MaxItems", "100")
}
