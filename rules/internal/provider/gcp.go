package provider

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
)

var gcp = table{
	capi: []func(machine){gcpConfidential, func(m machine) { gcpGPUs(m, "guestAccelerators") }, gcpSpot},
	mapi: []func(machine){gcpConfidential, func(m machine) { gcpGPUs(m, "gpus") }, gcpSpot, gcpDisks, gcpServiceAccounts},
	isArm: func(machineType string) bool {
		return slices.Contains([]string{"t2a", "c4a", "n4a", "a4x"}, gcpSeries(machineType))
	},
	capiImage: "image", mapiImage: "disks[0].image",
}

// The machine series that have each confidential mode.
var gcpConfidentialSeries = map[string][]string{
	"Enabled":                                {"n2d", "c2d", "c3d", "c4d"},
	"AMDEncryptedVirtualization":             {"n2d", "c2d", "c3d", "c4d"},
	"AMDEncryptedVirtualizationNestedPaging": {"n2d"},
	"IntelTrustedDomainExtensions":           {"c3", "a3"},
}

func gcpSeries(machineType string) string {
	series, _, _ := strings.Cut(machineType, "-")
	return series
}

func gcpConfidential(m machine) {
	mode := m.at("confidentialCompute")
	series, isOn := gcpConfidentialSeries[mode.Text()]
	if !isOn {
		return
	}
	if maintenance := m.at("onHostMaintenance"); maintenance.Text() != "Terminate" {
		m.refuse(maintenance, "confidentialCompute needs onHostMaintenance: Terminate")
	}
	if m.InstanceType() != "" && !slices.Contains(series, gcpSeries(m.InstanceType())) {
		m.refuse(mode, "confidentialCompute %s needs a machine of the series %s, and this is %s", mode.Text(), strings.Join(series, " or "), m.InstanceType())
	}
}

// gcpGPUs judges an omitted policy only where it means Migrate: Machine API's provider chooses Terminate for a GPU itself.
func gcpGPUs(m machine, gpusKey string) {
	hasGPU := len(m.at(gpusKey).Items()) > 0 || slices.Contains([]string{"a2", "a3", "a4", "g2", "g4"}, gcpSeries(m.InstanceType()))
	maintenance := m.at("onHostMaintenance")
	if hasGPU && (maintenance.Text() == "Migrate" || maintenance.IsEmpty() && m.IsCAPI()) {
		m.refuse(maintenance, "a machine with a GPU cannot be migrated, and needs onHostMaintenance: Terminate")
	}
}

func gcpSpot(m machine) {
	if model := m.at("provisioningModel"); model.Text() == "Spot" && m.at("preemptible").Text() == "true" {
		m.refuse(model, "a machine cannot be both Spot and preemptible")
	}
}

func gcpDisks(m machine) {
	for _, size := range m.Spec.All("disks[].sizeGb") {
		if !isZero(size) {
			m.within(size, 16, 65536)
		}
	}
}

func gcpServiceAccounts(m machine) {
	accounts := m.at("serviceAccounts")
	m.atMost(accounts, 1)
	if accounts.IsEmpty() && m.Incomplete == "" && !m.Object.IsPartial {
		m.report(lint.Warning, accounts, "has no service account, so its node may be unable to join the cluster")
	}
}
