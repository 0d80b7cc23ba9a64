package provider

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

var azure = table{
	capi:  []func(machine){azureOSDisk},
	mapi:  []func(machine){azureOSDisk, azureEphemeralDisk, azureImage, azureDataDisks, azureConfidential, azureWindowsName},
	isArm: isAzureArm, capiImage: "image", mapiImage: "image",
}

// isAzureArm looks for a p among the letters after the count of CPUs, as in Standard_D4ps_v5.
func isAzureArm(size string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(size, "Standard_"), "_")
	return strings.Contains(strings.TrimLeftFunc(name, unicode.IsLetter), "p")
}

func azureOSDisk(m machine) { m.within(m.at("osDisk.diskSizeGB"), 1, 32767) }

func azureEphemeralDisk(m machine) {
	if caching := m.at("osDisk.cachingType"); m.at("osDisk.diskSettings.ephemeralStorageLocation").Text() == "Local" && caching.Text() != "ReadOnly" {
		m.refuse(caching, "an ephemeral OS disk needs cachingType: ReadOnly")
	}
}

func azureImage(m machine) {
	image := m.at("image")
	for _, key := range []string{"publisher", "offer", "sku", "version"} {
		if !image.Key("resourceID").IsEmpty() && !image.Key("resourceID").IsUnknown() && !image.Key(key).IsEmpty() {
			m.refuse(image.Key(key), "the image has both a resourceID and a marketplace %s; keep one way of naming it", key)
			return
		}
	}
}

func azureDataDisks(m machine) {
	disks := m.at("dataDisks")
	for _, disk := range disks.Items() {
		m.require(disk.Key("deletionPolicy"), "a data disk needs a deletionPolicy, which is Delete or Detach")
		m.within(disk.Key("diskSizeGB"), 4, 65536)
		m.within(disk.Key("lun"), 0, 63)
	}
	m.distinct(disks, "LUN", func(disk *manifest.Node) string { return cmp.Or(disk.Key("lun").Text(), "0") })
	m.distinct(disks, "nameSuffix", func(disk *manifest.Node) string { return disk.Key("nameSuffix").Text() })
}

func azureConfidential(m machine) {
	settings := m.at("securityProfile.settings")
	if settings.Key("securityType").Text() != "ConfidentialVM" {
		return
	}
	m.require(m.at("osDisk.managedDisk.securityProfile.securityEncryptionType"), "a ConfidentialVM needs its OS disk's securityEncryptionType")
	if tpm := settings.Get("confidentialVM.uefiSettings.virtualizedTrustedPlatformModule"); tpm.Text() != "Enabled" {
		m.refuse(tpm, "a ConfidentialVM needs virtualizedTrustedPlatformModule: Enabled")
	}
}

func azureWindowsName(m machine) {
	const longestHostName, addedBySet = 15, len("-xxxxx")
	length := len(m.Object.Name)
	if m.Replicas != nil {
		length += addedBySet
	}
	if m.at("osDisk.osType").Text() == "Windows" && length > longestHostName {
		predicate := fmt.Sprintf("its machines' names have %d characters, and Windows allows %d", length, longestHostName)
		m.report(m.ifFinal(), m.Object.Root.Get("metadata.name"), predicate)
	}
}
