package provider

import (
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkAWSCAPI(m machine) {
	for _, volume := range append(m.Spec.All("rootVolume"), m.at("nonRootVolumes").Items()...) {
		awsVolume(m, volume.Key("type"), volume.Key("iops"), volume.Key("throughput"))
	}
	awsPartition(m)
	awsMarket(m)
}

func checkAWSMAPI(m machine) {
	for _, ebs := range m.Spec.All("blockDevices[].ebs") {
		awsVolume(m, ebs.Key("volumeType"), ebs.Key("iops"), ebs.Key("throughputMib"))
	}
	awsImage(m)
	awsRootDevice(m)
	awsPartition(m)
	awsMarket(m)
	awsHost(m)
}

// isGraviton reports whether an instance type is Arm. Such a family has a g after its generation, as in m6g, c7gn or im4gn.
func isGraviton(instanceType string) bool {
	family, _, _ := strings.Cut(instanceType, ".")
	generation := strings.TrimLeftFunc(family, unicode.IsLetter)
	return family == "a1" || strings.HasPrefix(strings.TrimLeftFunc(generation, unicode.IsDigit), "g")
}

func awsVolume(m machine, volumeType, iops, throughput *manifest.Node) {
	if strings.HasPrefix(volumeType.Text(), "io") && isZero(iops) {
		m.reject(iops, "iops is required for volume type %q", volumeType.Text())
	}
	if isZero(throughput) || !isGiven(volumeType) {
		return
	}
	if volumeType.Text() != "gp3" {
		m.reject(throughput, `%s is allowed only for volume type "gp3", but the type is %q`, throughput.Name(), volumeType.Text())
		return
	}
	m.requireRange(throughput, 125, 2000)
}

// awsImage requires an AMI id. It accepts the filter that the installer writes for an AMI that it will copy to the region.
func awsImage(m machine) {
	names := m.Spec.All("ami.filters[].values[]")
	switch {
	case len(names) == 0:
		m.require(m.at("ami.id"), "ami.id is required")
	case m.at("ami.id").IsEmpty() && !strings.HasPrefix(names[0].Text(), m.Cluster.InfraID+"-"):
		m.report(lint.Warning, names[0], "the AMI is selected by a filter, but the Machine API webhook requires ami.id")
	}
}

func awsRootDevice(m machine) {
	nameless := 0
	for _, device := range m.at("blockDevices").Items() {
		if device.Key("deviceName").IsEmpty() {
			nameless++
			if nameless > 1 {
				m.reject(device, "more than one block device has no deviceName; only the root volume may omit it")
			}
		}
	}
}

func awsPartition(m machine) {
	partition := m.at("placementGroupPartition")
	if isZero(partition) {
		return
	}
	m.requireRange(partition, 1, 7)
	if m.at("placementGroupName").IsEmpty() {
		m.reject(partition, "placementGroupPartition requires placementGroupName")
	}
}

func awsMarket(m machine) {
	market := m.at("marketType")
	spot := m.at("spotMarketOptions")
	reservation := m.at("capacityReservationId")
	isSpot := spot.IsSet() || market.Text() == "Spot"
	switch {
	case isSpot && !reservation.IsEmpty():
		m.reject(reservation, "a Spot instance cannot use a capacity reservation")
	case spot.IsSet() && (market.Text() == "OnDemand" || market.Text() == "CapacityBlock"):
		m.reject(market, "marketType is %q, but spotMarketOptions requests a Spot instance", market.Text())
	case market.Text() == "CapacityBlock":
		m.require(reservation, `marketType "CapacityBlock" requires capacityReservationId`)
	}
}

func awsHost(m machine) {
	tenancy := m.at("placement.tenancy")
	switch {
	case tenancy.Text() == "host" && m.Pool == "master":
		m.reject(tenancy, `placement.tenancy "host" is not allowed for a master`)
	case tenancy.Text() != "host" && m.at("placement.host").IsSet():
		m.reject(tenancy, `placement.host requires placement.tenancy "host", but it is %s`, describeValue(tenancy))
	}
}
