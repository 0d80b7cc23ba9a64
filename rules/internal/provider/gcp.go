package provider

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func checkGCPCAPI(m machine) {
	gcpConfidential(m)
	gcpGPUs(m, m.at("guestAccelerators"))
	gcpSpot(m)
}

func checkGCPMAPI(m machine) {
	gcpConfidential(m)
	gcpGPUs(m, m.at("gpus"))
	gcpSpot(m)
	gcpDisks(m)
	gcpServiceAccounts(m)
}

var (
	gcpArmSeries = []string{"t2a", "c4a", "n4a", "a4x"}
	gcpGPUSeries = []string{"a2", "a3", "a4", "g2", "g4"}
)

func isGCPArm(machineType string) bool { return slices.Contains(gcpArmSeries, gcpSeries(machineType)) }

// gcpConfidentialSeries lists the machine series that have each confidential mode.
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
		m.reject(maintenance, `confidentialCompute requires onHostMaintenance "Terminate", but it is %s`, describeValue(maintenance))
	}
	if m.InstanceType() != "" && !slices.Contains(series, gcpSeries(m.InstanceType())) {
		m.reject(mode, "confidentialCompute %q requires machine series %s, but the machine type is %q",
			mode.Text(), strings.Join(series, " or "), m.InstanceType())
	}
}

// gcpGPUs reports a machine with a GPU that would be migrated.
func gcpGPUs(m machine, gpus *manifest.Node) {
	hasGPU := len(gpus.Items()) > 0 || slices.Contains(gcpGPUSeries, gcpSeries(m.InstanceType()))
	maintenance := m.at("onHostMaintenance")
	// Machine API's provider chooses Terminate for a GPU itself, if the policy is omitted.
	migratesByDefault := m.IsCAPI() && maintenance.IsEmpty()
	migrates := migratesByDefault || maintenance.Text() == "Migrate"
	if hasGPU && migrates {
		m.reject(maintenance, `a machine with a GPU requires onHostMaintenance "Terminate", but it is %s`, describeValue(maintenance))
	}
}

func gcpSpot(m machine) {
	if model := m.at("provisioningModel"); model.Text() == "Spot" && m.at("preemptible").Text() == "true" {
		m.reject(model, `provisioningModel "Spot" cannot be combined with preemptible: true`)
	}
}

func gcpDisks(m machine) {
	for _, size := range m.Spec.All("disks[].sizeGb") {
		if !isZero(size) {
			m.requireRange(size, 16, 65536)
		}
	}
}

func gcpServiceAccounts(m machine) {
	accounts := m.at("serviceAccounts")
	m.limitItems(accounts, 1)
	if accounts.IsEmpty() && m.isComplete() {
		m.report(lint.Warning, accounts, "serviceAccounts is empty, so the node may be unable to join the cluster")
	}
}
