package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// TestEnumerations has a field of each API, with a value that it takes and one that it does not.
func TestEnumerations(t *testing.T) {
	const capi = "inframachine.*master-0"
	const mapi = "worker-machineset-0"
	for _, c := range []struct{ platform, file, field, right, wrong string }{
		{"aws", capi, "marketType", "CapacityBlock", "spot"},
		{"aws", mapi, "marketType", "OnDemand", "spot"},
		{"aws", capi, "hostAffinity", "host", "Host"},
		{"aws", capi, "capacityReservationPreference", "Open", "open"},
		{"aws", capi, "assignPrimaryIPv6", "enabled", "Enabled"},
		{"aws", capi, "instanceMetadataOptions.httpProtocolIpv6", "disabled", "Disabled"},
		{"aws", capi, "cpuOptions.nestedVirtualization", "enabled", "Enabled"},
		{"aws", capi, "ignition.storageType", "ClusterObjectStore", "S3"},
		{"aws", mapi, "placement.host.affinity", "AnyAvailable", "host"},
		{"aws", mapi, "placement.host.dedicatedHost.allocationStrategy", "Dynamic", "Static"},
		{"gcp", capi, "provisioningModel", "Standard", "standard"},
		{"gcp", mapi, "provisioningModel", "Spot", "Standard"},
		{"gcp", mapi, "disks[0].type", "hyperdisk-balanced", "ssd"},
		{"azure", capi, "osDisk.managedDisk.securityProfile.securityEncryptionType", "VMGuestStateOnly", "NonPersistedTPM"},
		{"azure", mapi, "osDisk.managedDisk.securityProfile.securityEncryptionType", "VMGuestStateOnly", "NonPersistedTPM"},
		{"azure", mapi, "osDisk.diskSettings.ephemeralStorageLocation", "Local", "local"},
		{"azure", mapi, "dataDisks[0].managedDisk.storageAccountType", "UltraSSD_LRS", "Premium"},
		{"azure", mapi, "dataDisks[0].managedDisk.storageAccountType", "StandardSSD_LRS", "StandardSSD"},
		{"azure", mapi, "dataDisks[0].managedDisk.storageAccountType", "PremiumV2_LRS", "PremiumV2"},
		{"nutanix", capi, "gpus[0].type", "deviceID", "DeviceID"},
		{"nutanix", mapi, "gpus[0].type", "DeviceID", "deviceID"},
		{"nutanix", mapi, "dataDisks[0].deviceProperties.deviceType", "CDRom", "cdrom"},
		{"nutanix", mapi, "dataDisks[0].deviceProperties.adapterType", "SCSI", "NVMe"},
		{"nutanix", mapi, "dataDisks[0].storageConfig.diskMode", "Flash", "Fast"},
		{"openstack", capi, "identityRef.type", "ClusterIdentity", "secret"},
		{"vsphere", capi, "powerOffMode", "trySoft", "Hard"},
		{"ibmcloud", capi, "bootVolume.profile", "10iops-tier", "fast"},
	} {
		t.Run(c.platform+" "+c.field, func(t *testing.T) {
			isRejected := func(value string) bool {
				spec := map[string]string{capi: ".spec", mapi: "@spec"}[c.file]
				edit := []string{c.file, fmt.Sprintf(`%s.%s = %q | .metadata.annotations.edited = "yes"`, spec, c.field, value)}
				files := linttest.Case{From: "generations/" + c.platform + "-default", Edit: [][]string{edit}}.Build(fixtures)
				for _, f := range check(t, files.WriteInto(t.TempDir())).Findings {
					if f.Rule == "invalid-value" && strings.HasSuffix(f.Field, c.field) && strings.Contains(f.Message, c.right) {
						return true
					}
				}
				return false
			}
			if isRejected(c.right) || !isRejected(c.wrong) {
				t.Errorf("want %s rejected, and %s not", c.wrong, c.right)
			}
		})
	}
}
