package provider

import (
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

var aws = table{
	capi: []func(machine){
		func(m machine) {
			for _, volume := range append(m.Spec.All("rootVolume"), m.at("nonRootVolumes").Items()...) {
				awsVolume(m, volume.Key("type"), volume.Key("iops"), volume.Key("throughput"))
			}
		},
		awsPartition, awsMarket,
	},
	mapi: []func(machine){
		func(m machine) {
			for _, ebs := range m.Spec.All("blockDevices[].ebs") {
				awsVolume(m, ebs.Key("volumeType"), ebs.Key("iops"), ebs.Key("throughputMib"))
			}
		},
		awsImage, awsRootDevice, awsPartition, awsMarket, awsHost,
	},
	isArm: isGraviton, capiImage: "ami.id", mapiImage: "ami.id",
}

// isGraviton looks for a g after the family's generation, as in m6g, c7gn or im4gn.
func isGraviton(instanceType string) bool {
	family, _, _ := strings.Cut(instanceType, ".")
	generation := strings.TrimLeftFunc(family, unicode.IsLetter)
	return family == "a1" || strings.HasPrefix(strings.TrimLeftFunc(generation, unicode.IsDigit), "g")
}

func awsVolume(m machine, volumeType, iops, throughput *manifest.Node) {
	if strings.HasPrefix(volumeType.Text(), "io") && isZero(iops) {
		m.refuse(iops, "a volume of type %s needs its iops", volumeType.Text())
	}
	switch {
	case isZero(throughput) || volumeType.IsUnknown() || volumeType.IsEmpty():
	case volumeType.Text() != "gp3":
		m.refuse(throughput, "%s is only for gp3, and the volume is %s", throughput.Name(), volumeType.Text())
	default:
		m.within(throughput, 125, 2000)
	}
}

// awsImage accepts the filter that the installer writes for an AMI that it will copy to the region.
func awsImage(m machine) {
	names := m.Spec.All("ami.filters[].values[]")
	switch {
	case len(names) == 0:
		m.require(m.at("ami.id"), "ami.id is required")
	case m.at("ami.id").IsEmpty() && !strings.HasPrefix(names[0].Text(), m.cluster.InfraID+"-"):
		m.report(lint.Warning, names[0], "names its AMI by a filter, but the webhook asks for ami.id")
	}
}

func awsRootDevice(m machine) {
	nameless := 0
	for _, device := range m.at("blockDevices").Items() {
		if device.Key("deviceName").IsEmpty() {
			nameless++
			if nameless > 1 {
				m.refuse(device, "a second block device has no deviceName; only the root volume may omit it")
			}
		}
	}
}

func awsPartition(m machine) {
	partition := m.at("placementGroupPartition")
	if isZero(partition) {
		return
	}
	m.within(partition, 1, 7)
	if m.at("placementGroupName").IsEmpty() {
		m.refuse(partition, "placementGroupPartition needs a placementGroupName")
	}
}

func awsMarket(m machine) {
	market, spot, reservation := m.at("marketType"), m.at("spotMarketOptions"), m.at("capacityReservationId")
	switch {
	case (spot.IsSet() || market.Text() == "Spot") && !reservation.IsEmpty():
		m.refuse(reservation, "a Spot instance cannot use a capacity reservation")
	case spot.IsSet() && (market.Text() == "OnDemand" || market.Text() == "CapacityBlock"):
		m.refuse(market, "marketType is %s, but spotMarketOptions asks for Spot", market.Text())
	case market.Text() == "CapacityBlock":
		m.require(reservation, "marketType CapacityBlock needs a capacityReservationId")
	}
}

func awsHost(m machine) {
	tenancy := m.at("placement.tenancy")
	switch {
	case tenancy.Text() == "host" && m.Pool == "master":
		m.refuse(tenancy, "a master cannot have the tenancy host")
	case tenancy.Text() != "host" && m.at("placement.host").IsSet():
		m.refuse(tenancy, "placement.host needs the tenancy host")
	}
}
