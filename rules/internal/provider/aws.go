package provider

import (
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

func checkAWSCAPI(m machine) {
	for _, volume := range append(m.Spec.All("rootVolume"), m.at("nonRootVolumes").Items()...) {
		awsVolume(m, volume.Key("type"), volume.Key("iops"), volume.Key("throughput"))
	}
	for _, volume := range m.at("nonRootVolumes").Items() {
		m.requireKeys(volume, "deviceName")
	}
	for _, key := range m.Spec.All("rootVolume.encryptionKey") {
		awsKeyRegion(m, key)
	}
	awsPartition(m)
	awsMarket(m)
	awsCAPITags(m)
	awsCAPIHost(m)
	awsCAPIReferences(m)
}

func checkAWSMAPI(m machine) {
	for _, ebs := range m.Spec.All("blockDevices[].ebs") {
		awsVolume(m, ebs.Key("volumeType"), ebs.Key("iops"), ebs.Key("throughputMib"))
		awsKeyRegion(m, ebs.Get("kmsKey.arn"))
	}
	awsImage(m)
	awsRootDevice(m)
	awsPartition(m)
	awsMarket(m)
	awsHost(m)
	m.requireForm(m.at("capacityReservationId"), `cr-[0-9a-f]{17}`, `"cr-" and 17 hexadecimal digits`)
	if options := m.at("cpuOptions"); options.IsMap() {
		m.requireKeys(options, "confidentialCompute")
	}
	// Before 4.19, the webhook leaves a missing name to fail later.
	if m.target.IsIn(release.Before("4.19")) && m.at("userDataSecret").IsMap() {
		m.requireKeys(m.at("userDataSecret"), "name")
	}
}

// isGraviton reports whether an instance type is Arm. Such a family has a g after its generation, as in m6g, c7gn or im4gn.
func isGraviton(instanceType string) bool {
	family, _, _ := strings.Cut(instanceType, ".")
	generation := strings.TrimLeftFunc(family, unicode.IsLetter)
	return family == "a1" || strings.HasPrefix(strings.TrimLeftFunc(generation, unicode.IsDigit), "g")
}

// isUnset reports whether an optional number is left out. Cluster API's types take 0 for that, and Machine API's do not.
func (m machine) isUnset(number *manifest.Node) bool {
	return !number.IsSet() || m.IsCAPI() && isZero(number)
}

func awsVolume(m machine, volumeType, iops, throughput *manifest.Node) {
	if strings.HasPrefix(volumeType.Text(), "io") && isZero(iops) {
		m.reject(iops, "iops is required for volume type %q", volumeType.Text())
	}
	// Machine API's webhook takes an empty type for one that is not gp3, and only a missing one for the default.
	isDefaultType := !volumeType.IsSet() || m.IsCAPI() && volumeType.IsEmpty()
	if m.isUnset(throughput) || isDefaultType || volumeType.IsUnknown() {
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
	if m.isUnset(partition) {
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

// awsKeyRegion reports the ARN of a key that EC2 cannot use, since keys are regional.
func awsKeyRegion(m machine, key *manifest.Node) {
	const regionPart = 3
	parts := strings.Split(key.Text(), ":")
	if len(parts) > regionPart && parts[0] == "arn" && m.Cluster.Region != "" && parts[regionPart] != m.Cluster.Region {
		m.reject(key, "the KMS key is in region %q, but the cluster is in %q", parts[regionPart], m.Cluster.Region)
	}
}

func awsHost(m machine) {
	tenancy := m.at("placement.tenancy")
	host := m.at("placement.host")
	switch {
	case tenancy.Text() == "host" && m.Pool == "master" && m.target.MayBeIn(release.Since("4.22")):
		m.reject(tenancy, `placement.tenancy "host" is not allowed for a master`)
	case !host.IsMap():
	case tenancy.Text() != "host":
		m.reject(tenancy, `placement.host requires placement.tenancy "host", but it is %s`, describeValue(tenancy))
	default:
		m.requireKeys(host, "affinity")
		awsDedicatedHost(m, host.Key("affinity"), host.Key("dedicatedHost"))
	}
}

func awsDedicatedHost(m machine, affinity, host *manifest.Node) {
	const mostTags = 50
	allocation := host.Key("dynamicHostAllocation")
	switch {
	case !host.IsMap() && affinity.Text() == "DedicatedHost":
		m.require(host, `placement.host.affinity is "DedicatedHost", so placement.host.dedicatedHost is required`)
	case !host.IsMap():
	case host.Key("allocationStrategy").Text() != "Dynamic":
		m.requireKeys(host, "id")
		m.requireForm(host.Key("id"), `h-(?:[0-9a-f]{8}|[0-9a-f]{17})`, `"h-" and 8 or 17 hexadecimal digits`)
		m.forbid(allocation, `unless allocationStrategy is "Dynamic"`)
	default:
		m.requireChoice(affinity, "DedicatedHost")
		m.forbid(host.Key("id"), `if allocationStrategy is "Dynamic"`)
		if allocation.IsMap() {
			m.requireKeys(allocation, "tags")
			m.limitItems(allocation.Key("tags"), mostTags)
		}
	}
}
