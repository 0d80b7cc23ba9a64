package provider

import (
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

func checkGCPCAPI(m machine) {
	gcpConfidential(m)
	gcpGPUs(m, m.at("guestAccelerators"))
	gcpSpot(m)
	gcpDiskType(m, m.at("rootDeviceType"))
	if key := m.at("rootDiskEncryptionKey"); key.Key("keyType").Text() == "Managed" {
		m.requireKeys(key, "managedKey")
		m.forbid(key.Key("suppliedKey"), `if keyType is "Managed"`)
	}
}

func checkGCPMAPI(m machine) {
	gcpConfidential(m)
	gcpGPUs(m, m.at("gpus"))
	gcpSpot(m)
	gcpDisks(m)
	gcpServiceAccounts(m)
	gcpLocation(m)
	gcpAddedGPUs(m)
	gcpShielding(m)
	m.requireSecretNames()
	m.rejectBlank(m.at("provisioningModel"))
	for _, entry := range m.at("networkInterfaces").Items() {
		m.requireKeys(entry, "network", "subnetwork")
	}
}

func gcpLocation(m machine) {
	region := m.at("region")
	zone := m.at("zone")
	m.requireKeys(m.Spec, "region", "zone")
	// region-mismatch compares both with the cluster's region, if that is known.
	if m.Cluster.Region == "" && isGiven(region) && isGiven(zone) && !strings.HasPrefix(zone.Text(), region.Text()) {
		m.reject(zone, "zone %q is not in region %q", zone.Text(), region.Text())
	}
}

// gcpAddedGPUs checks the GPUs that Machine API is asked to attach.
func gcpAddedGPUs(m machine) {
	gpus := m.at("gpus")
	m.limitItems(gpus, 1)
	for _, gpu := range gpus.Items() {
		m.requireKeys(gpu, "type")
		if gcpSeries(m.InstanceType()) == "a2" {
			m.reject(gpu, "the machine type %q has its own GPUs, so gpus cannot be set", m.InstanceType())
		} else if gpu.Key("type").Text() == "nvidia-tesla-a100" {
			m.reject(gpu.Key("type"), "an nvidia-tesla-a100 cannot be added; use a machine type of the a2 series, which has them")
		}
	}
}

func gcpShielding(m machine) {
	tpm := m.at("shieldedInstanceConfig.virtualizedTrustedPlatformModule")
	monitoring := m.at("shieldedInstanceConfig.integrityMonitoring")
	if tpm.Text() == "Disabled" && monitoring.Text() != "Disabled" && !monitoring.IsUnknown() {
		m.reject(tpm, `virtualizedTrustedPlatformModule "Disabled" requires integrityMonitoring "Disabled", but it is %s`, describeValue(monitoring))
	}
}

var (
	gcpArmSeries = []string{"t2a", "c4a", "n4a", "a4x"}
	gcpGPUSeries = []string{"a2", "a3", "a4", "g2", "g4"}
)

func isGCPArm(machineType string) bool { return slices.Contains(gcpArmSeries, gcpSeries(machineType)) }

// gcpConfidentialSeries returns the machine series that may have a confidential mode, or nil if that is not one.
// Machine API's webhook knows fewer than the cloud and Cluster API do.
func gcpConfidentialSeries(m machine, mode string) []string {
	var inWebhook, others []string
	switch mode {
	case "Enabled", "AMDEncryptedVirtualization":
		inWebhook, others = []string{"n2d", "c2d"}, []string{"c4d"}
		if m.IsCAPI() || m.target.MayBeIn(release.Since("4.19")) {
			inWebhook = append(inWebhook, "c3d")
		}
	case "AMDEncryptedVirtualizationNestedPaging":
		inWebhook = []string{"n2d"}
	case "IntelTrustedDomainExtensions":
		inWebhook, others = []string{"c3"}, []string{"a3"}
	}
	if m.IsCAPI() {
		return append(inWebhook, others...)
	}
	return inWebhook
}

func gcpSeries(machineType string) string {
	series, _, _ := strings.Cut(machineType, "-")
	return series
}

func gcpConfidential(m machine) {
	mode := m.at("confidentialCompute")
	series := gcpConfidentialSeries(m, mode.Text())
	if series == nil {
		return
	}
	if maintenance := m.at("onHostMaintenance"); maintenance.Text() != "Terminate" {
		m.reject(maintenance, `confidentialCompute requires onHostMaintenance "Terminate", but it is %s`, describeValue(maintenance))
	}
	isKnown := m.InstanceType() != "" || !m.IsCAPI() && m.at("machineType").IsEmpty() // the webhook's default is an n1
	if isKnown && !slices.Contains(series, gcpSeries(m.InstanceType())) {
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
	if model := m.at("provisioningModel"); model.Text() == "Spot" && m.at("preemptible").IsTrue() {
		m.reject(model, `provisioningModel "Spot" cannot be combined with preemptible: true`)
	}
}

func gcpDisks(m machine) {
	for _, disk := range m.at("disks").Items() {
		if size := disk.Key("sizeGb"); !isZero(size) {
			m.requireRange(size, 16, 65536)
		}
		m.requireChoice(disk.Key("type"), "pd-standard", "pd-ssd", "pd-balanced", "hyperdisk-balanced")
		gcpDiskType(m, disk.Key("type"))
		gcpKeyLocation(m, disk.Get("encryptionKey.kmsKey.location"))
	}
}

// gcpSeriesWithout lists, for each type of disk, the machine series that cannot attach it. Of any other series nothing is known.
// See InstanceTypeToDiskTypeMap in the installer's pkg/types/gcp.
var gcpSeriesWithout = map[string][]string{
	"pd-standard":        append([]string{"a3", "c3", "c3d", "h3", "m1", "m2", "m3", "z3"}, gcpHyperdiskSeries...),
	"pd-ssd":             append([]string{"h3"}, gcpHyperdiskSeries...),
	"pd-balanced":        gcpHyperdiskSeries,
	"hyperdisk-balanced": {"a2", "c2", "c2d", "e2", "n1", "n2", "n2d", "t2a", "t2d"},
}

var gcpHyperdiskSeries = []string{"a4", "a4x", "c4", "c4a", "c4d", "h4d", "m4", "n4", "n4a", "n4d", "x4"}

func gcpDiskType(m machine, diskType *manifest.Node) {
	if slices.Contains(gcpSeriesWithout[diskType.Text()], gcpSeries(m.InstanceType())) {
		m.reject(diskType, "the machine type %q cannot attach a disk of type %q", m.InstanceType(), diskType.Text())
	}
}

// gcpRegionPattern matches the name of one region. A key may also be global, or in a multi-region such as "us".
var gcpRegionPattern = regexp.MustCompile(`^[a-z]+-[a-z]+\d+$`)

func gcpKeyLocation(m machine, location *manifest.Node) {
	if gcpRegionPattern.MatchString(location.Text()) && m.Cluster.Region != "" && location.Text() != m.Cluster.Region {
		m.reject(location, "the KMS key is in region %q, but the cluster is in %q", location.Text(), m.Cluster.Region)
	}
}

func gcpServiceAccounts(m machine) {
	accounts := m.at("serviceAccounts")
	m.limitItems(accounts, 1)
	for _, account := range accounts.Items() {
		m.requireKeys(account, "email", "scopes")
	}
	if accounts.IsEmpty() && m.isComplete() {
		m.report(lint.Warning, accounts, "serviceAccounts is empty, so the node may be unable to join the cluster")
	}
}
