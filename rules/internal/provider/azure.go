package provider

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkAzureMAPI(m machine) {
	m.requireRange(m.at("osDisk.diskSizeGB"), 1, 32767)
	azureEphemeralDisk(m)
	azureImage(m)
	azureDataDisks(m)
	azureSecurity(m)
	azureWindowsName(m)
	azureNetwork(m)
	azureDiagnostics(m, "CustomerManaged", "customerManaged")
	azurePremiumDisk(m)
	m.requireChoice(m.at("osDisk.diskSettings.ephemeralStorageLocation"), "Local")
	m.requireForm(m.at("capacityReservationGroupID"), `(?i)(?:azure://)?/+(?:subscriptions|providers)/+[^/].*`, "a resource id that starts with /subscriptions/")
	if size := m.at("osDisk.diskSizeGB"); !size.IsSet() {
		m.require(size, "osDisk.diskSizeGB is required")
	}
}

func checkAzureCAPI(m machine) {
	const largestOSDisk = 2048
	m.requireRange(m.at("osDisk.diskSizeGB"), 1, largestOSDisk)
	azureDiagnostics(m, "UserManaged", "userManaged")
	azurePremiumDisk(m)
	disks := m.at("dataDisks")
	for _, disk := range disks.Items() {
		m.requireKeys(disk, "nameSuffix")
		m.requireRange(disk.Key("lun"), 0, 63)
	}
	m.requireDistinct(disks, "nameSuffix", nameSuffixOf)
	if !m.at("networkInterfaces").IsEmpty() {
		m.forbid(m.at("subnetName"), "together with networkInterfaces")
	}
	if m.at("identity").Text() == "UserAssigned" {
		m.requireKeys(m.Spec, "userAssignedIdentities")
	}
}

func azureNetwork(m machine) {
	hasSubnet := !m.at("subnet").IsEmpty() || m.isSupplied(m.at("subnet"))
	if hasSubnet {
		m.require(m.at("vnet"), "vnet is required if subnet is set")
	} else if !m.at("vnet").IsEmpty() {
		m.require(m.at("subnet"), "subnet is required if vnet is set")
	}
	if m.at("publicIP").IsTrue() && m.hasNoPublicZone {
		m.reject(m.at("publicIP"), "publicIP is not allowed in a cluster that has no public DNS zone")
	}
}

// azureDiagnostics checks the boot diagnostics. Each API has its own name for the type, and for the key, of the user's own storage account.
func azureDiagnostics(m machine, ownType, ownKey string) {
	boot := m.at("diagnostics.boot")
	if !boot.IsMap() {
		return
	}
	m.requireKeys(boot, "storageAccountType")
	if kind := boot.Key("storageAccountType"); kind.Text() == ownType {
		m.requireKeys(boot.Key(ownKey), "storageAccountURI")
	} else if isGiven(kind) {
		m.forbid(boot.Key(ownKey), fmt.Sprintf("unless storageAccountType is %q", ownType))
	}
}

// azureSizePattern matches a size of the families whose name has an s if they can attach premium storage, such as Standard_D4s_v3.
var azureSizePattern = regexp.MustCompile(`(?i)^Standard_[DEF]\d+([a-z]*)_v[2-6]$`)

func azurePremiumDisk(m machine) {
	diskType := m.at("osDisk.managedDisk.storageAccountType")
	match := azureSizePattern.FindStringSubmatch(m.InstanceType())
	if match != nil && !strings.Contains(strings.ToLower(match[1]), "s") && diskType.Text() == "Premium_LRS" {
		m.reject(diskType, `the VM size %q cannot attach a Premium_LRS disk; use a size with an "s" in its name`, m.InstanceType())
	}
}

// isAzureArm reports whether a VM size is Arm. Such a size has a p after its count of CPUs, as in Standard_D4ps_v5.
func isAzureArm(size string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(size, "Standard_"), "_")
	return strings.Contains(strings.TrimLeftFunc(name, unicode.IsLetter), "p")
}

func azureEphemeralDisk(m machine) {
	isEphemeral := m.at("osDisk.diskSettings.ephemeralStorageLocation").Text() == "Local"
	caching := m.at("osDisk.cachingType")
	if isEphemeral && caching.Text() != "ReadOnly" {
		m.reject(caching, `an ephemeral OS disk requires cachingType "ReadOnly", but it is %s`, describeValue(caching))
	}
}

func azureImage(m machine) {
	image := m.at("image")
	marketplaceKeys := []string{"publisher", "offer", "sku", "version"}
	switch {
	case image.IsEmpty(): // the webhook has a default
	case image.Key("resourceID").IsEmpty():
		m.requireKeys(image, marketplaceKeys...)
	case isGiven(image.Key("resourceID")):
		for _, key := range append(marketplaceKeys, "type") {
			if !image.Key(key).IsEmpty() {
				m.reject(image.Key(key), "image.resourceID cannot be combined with the marketplace field image.%s", key)
				return
			}
		}
	}
}

func azureDataDisks(m machine) {
	const longestDiskName = 80
	disks := m.at("dataDisks")
	for _, disk := range disks.Items() {
		m.require(disk.Key("deletionPolicy"), "a data disk has no deletionPolicy; it must be Delete or Detach")
		m.requireKeys(disk, "nameSuffix")
		m.requireForm(disk.Key("nameSuffix"), `[[:alnum:]](?:[\w.-]*[[:alnum:]])?`, "letters, digits and _ . - with a letter or a digit at each end")
		m.limitLength(disk.Key("nameSuffix"), longestDiskName-len(m.Object.Name+"_"))
		if !disk.Key("diskSizeGB").IsSet() {
			m.requireKeys(disk, "diskSizeGB")
		}
		if disk.Get("managedDisk.storageAccountType").Text() == "UltraSSD_LRS" {
			m.requireChoice(disk.Key("cachingType"), "None")
		}
		m.requireRange(disk.Key("diskSizeGB"), 4, 65536)
		m.requireRange(disk.Key("lun"), 0, 63)
	}
	m.requireDistinct(disks, "LUN", lunOf)
	m.requireDistinct(disks, "nameSuffix", nameSuffixOf)
}

func lunOf(disk *manifest.Node) string { return cmp.Or(disk.Key("lun").Text(), "0") }

func nameSuffixOf(disk *manifest.Node) string { return disk.Key("nameSuffix").Text() }

func azureSecurity(m machine) {
	settings := m.at("securityProfile.settings")
	kind := settings.Key("securityType")
	encryption := m.at("osDisk.managedDisk.securityProfile.securityEncryptionType")
	trustedLaunch := settings.Key("trustedLaunch")
	switch {
	case kind.IsUnknown():
	case kind.Text() == "ConfidentialVM":
		azureConfidential(m, settings.Get("confidentialVM.uefiSettings"), encryption)
	case kind.Text() == "TrustedLaunch":
		if !trustedLaunch.IsMap() {
			m.require(trustedLaunch, `securityType is "TrustedLaunch", so securityProfile.settings.trustedLaunch is required`)
		}
	default:
		m.forbid(encryption, `unless securityType is "ConfidentialVM"`)
		for _, setting := range trustedLaunch.Key("uefiSettings").Children() {
			if setting.Text() == "Enabled" {
				m.reject(kind, `%s is "Enabled", so securityType must be "TrustedLaunch", but it is %s`, setting.Name(), describeValue(kind))
				return
			}
		}
	}
}

func azureConfidential(m machine, uefi, encryption *manifest.Node) {
	m.require(encryption, "a ConfidentialVM requires osDisk.managedDisk.securityProfile.securityEncryptionType")
	if tpm := uefi.Key("virtualizedTrustedPlatformModule"); tpm.Text() != "Enabled" {
		m.reject(tpm, `a ConfidentialVM requires virtualizedTrustedPlatformModule "Enabled", but it is %s`, describeValue(tpm))
	}
	if encryption.Text() != "DiskWithVMGuestState" {
		return
	}
	if boot := uefi.Key("secureBoot"); boot.Text() != "Enabled" {
		m.reject(boot, `securityEncryptionType "DiskWithVMGuestState" requires secureBoot "Enabled", but it is %s`, describeValue(boot))
	}
	if atHost := m.at("securityProfile.encryptionAtHost"); atHost.IsTrue() {
		m.reject(atHost, `encryptionAtHost cannot be combined with securityEncryptionType "DiskWithVMGuestState"`)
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
