package provider

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkAzureMAPI(m machine) {
	azureOSDisk(m)
	azureEphemeralDisk(m)
	azureImage(m)
	azureDataDisks(m)
	azureConfidential(m)
	azureWindowsName(m)
}

// isAzureArm reports whether a VM size is Arm. Such a size has a p after its count of CPUs, as in Standard_D4ps_v5.
func isAzureArm(size string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(size, "Standard_"), "_")
	return strings.Contains(strings.TrimLeftFunc(name, unicode.IsLetter), "p")
}

func azureOSDisk(m machine) { m.requireRange(m.at("osDisk.diskSizeGB"), 1, 32767) }

func azureEphemeralDisk(m machine) {
	isEphemeral := m.at("osDisk.diskSettings.ephemeralStorageLocation").Text() == "Local"
	caching := m.at("osDisk.cachingType")
	if isEphemeral && caching.Text() != "ReadOnly" {
		m.reject(caching, `an ephemeral OS disk requires cachingType "ReadOnly", but it is %s`, describeValue(caching))
	}
}

func azureImage(m machine) {
	image := m.at("image")
	if !isGiven(image.Key("resourceID")) {
		return
	}
	for _, key := range []string{"publisher", "offer", "sku", "version"} {
		if !image.Key(key).IsEmpty() {
			m.reject(image.Key(key), "image.resourceID cannot be combined with the marketplace field image.%s", key)
			return
		}
	}
}

func azureDataDisks(m machine) {
	disks := m.at("dataDisks")
	for _, disk := range disks.Items() {
		m.require(disk.Key("deletionPolicy"), "a data disk has no deletionPolicy; it must be Delete or Detach")
		m.requireRange(disk.Key("diskSizeGB"), 4, 65536)
		m.requireRange(disk.Key("lun"), 0, 63)
	}
	m.requireDistinct(disks, "LUN", lunOf)
	m.requireDistinct(disks, "nameSuffix", nameSuffixOf)
}

func lunOf(disk *manifest.Node) string { return cmp.Or(disk.Key("lun").Text(), "0") }

func nameSuffixOf(disk *manifest.Node) string { return disk.Key("nameSuffix").Text() }

func azureConfidential(m machine) {
	settings := m.at("securityProfile.settings")
	if settings.Key("securityType").Text() != "ConfidentialVM" {
		return
	}
	encryption := m.at("osDisk.managedDisk.securityProfile.securityEncryptionType")
	m.require(encryption, "a ConfidentialVM requires osDisk.managedDisk.securityProfile.securityEncryptionType")
	if tpm := settings.Get("confidentialVM.uefiSettings.virtualizedTrustedPlatformModule"); tpm.Text() != "Enabled" {
		m.reject(tpm, `a ConfidentialVM requires virtualizedTrustedPlatformModule "Enabled", but it is %s`, describeValue(tpm))
	}
}

func azureWindowsName(m machine) {
	const longestHostName = 15
	const addedBySet = len("-xxxxx")
	length := len(m.Object.Name)
	if m.IsMachineSet() {
		length += addedBySet
	}
	if m.at("osDisk.osType").Text() == "Windows" && length > longestHostName {
		predicate := fmt.Sprintf("machine names will be %d characters long, but Windows allows at most %d", length, longestHostName)
		m.report(m.errorIfFinal(), m.Object.Root.Get("metadata.name"), predicate)
	}
}
