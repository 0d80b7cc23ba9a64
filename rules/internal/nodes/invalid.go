package nodes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// MachineConfigInvalid is the rule machineconfig-invalid.
var MachineConfigInvalid = lint.Rule{
	ID:       "machineconfig-invalid",
	Severity: lint.Error,
	Summary:  "the Machine Config Operator would reject a MachineConfig, KubeletConfig or ContainerRuntimeConfig",
	Why: "The API server accepts the object. The operator validates it on the bootstrap machine, and renders nothing if one " +
		"object is invalid, so the masters never get a config.",
	Fix:        "Correct the value as the message describes.",
	FixInRound: "The installer generated an invalid config, which is an installer bug. See pkg/asset/machines/machineconfig.",
	Notes: "Of the kubelet's own settings, only the types of the common ones are known. A file whose source is not a data: URL is a " +
		"warning, since Ignition fetches it on the first boot, and only the operator's later check of the node fails.",
	Auxiliary: true,
	On:        input.Manifests,
	Reads:     validations.Reads(),
	Check:     validations.Run,
}

var validations = objectcheck.Parts{
	objectcheck.OnKind(machineConfigGroup, "MachineConfig", checkMachineConfig),
	objectcheck.OnKind(machineConfigGroup, "KubeletConfig", checkKubeletConfig),
	objectcheck.OnKind(machineConfigGroup, "ContainerRuntimeConfig", checkRuntimeConfig),
}

// checkMachineConfig follows ValidateMachineConfig and MergeMachineConfigs, in the operator's pkg/controller/common.
func checkMachineConfig(c objectcheck.Subject) {
	kernel := c.At("spec.kernelType")
	if kernel.IsScalar() && !slices.Contains([]string{"", "default", "realtime", "64k-pages"}, kernel.Text()) {
		c.ReportField(lint.Error, kernel, "is %q, but must be default, realtime or 64k-pages", kernel.Text())
	}
	for _, extension := range c.At("spec.extensions").Items() {
		checkExtension(c, extension)
	}
	for _, file := range ignition.OfMachineConfigs([]*manifest.Node{c.At("spec.config")}, false).Files {
		checkFileMode(c, file.Entry.Key("mode"))
		checkSource(c, file)
	}
}

// extensions says which releases have each extension of RHCOS.
var extensions = []struct {
	name     string
	releases release.Range
}{
	{name: "ipsec"},
	{name: "kerberos"},
	{name: "kernel-devel"},
	{name: "sandboxed-containers"},
	{name: "sysstat", releases: release.Since("4.18")},
	{name: "two-node-ha", releases: release.Since("4.19")},
	{name: "usbguard"},
	{name: "wasm", releases: release.Before("4.22")},
}

func checkExtension(c objectcheck.Subject, extension *manifest.Node) {
	target := c.Generation.Target
	var names []string
	for _, known := range extensions {
		if target.MayBeIn(known.releases) {
			names = append(names, known.name)
		}
	}
	if !slices.Contains(names, extension.Text()) {
		// A later release may have more, and OKD takes any package.
		severity := lint.Warning
		if nearest, edits := manifest.Nearest(extension.Text(), names); edits <= len(nearest)/4 || target.IsExact() && target.FeatureSet != release.OKD {
			severity = lint.Error
		}
		c.ReportField(severity, extension, "is %q, but must be one of %s", extension.Text(), strings.Join(names, ", "))
	}
	if extension.Text() != "kernel-devel" {
		return
	}
	if kernel := otherKernelOf(c); kernel != "" {
		c.ReportField(lint.Error, extension, `is "kernel-devel", which cannot be installed with kernelType %q`, kernel)
	}
}

// otherKernelOf returns the kernel that a MachineConfig's nodes get, if that is not the default one.
func otherKernelOf(c objectcheck.Subject) string {
	for _, other := range lookup.All(c.Generation, machineConfigGroup, "MachineConfig") {
		isMerged := other == c.Object || c.Generation.Kind.IsOneCluster() && other.Label(roleLabel).Text() == c.Object.Label(roleLabel).Text()
		if kernel := other.Root.Get("spec.kernelType").Text(); isMerged && (kernel == "realtime" || kernel == "64k-pages") {
			return kernel
		}
	}
	return ""
}

func checkFileMode(c objectcheck.Subject, field *manifest.Node) {
	const allPermissions = 0o777
	mode, isNumber := field.Int()
	if !isNumber || mode <= allPermissions {
		return
	}
	advice := "the operator does not allow the setuid, setgid or sticky bit"
	if meant, err := strconv.ParseInt(strconv.Itoa(mode), 8, 0); err == nil && meant <= allPermissions {
		advice = fmt.Sprintf("without a leading zero it is decimal, so write 0%d or %d", mode, meant)
	}
	c.ReportField(lint.Error, field, "is %d, which is 0%o in octal, but may be at most 0777; %s", mode, mode, advice)
}

// checkSource follows DecodeIgnitionFileContents, with which the daemon compares each file on a node.
func checkSource(c objectcheck.Subject, file *ignition.File) {
	contents := file.Entry.Key("contents")
	if file.IsRemote() {
		c.WarnField(contents.Key("source"), "is not a data: URL, so the operator cannot read the file, and marks the node as degraded")
	}
	if file.IsBadGzip() {
		c.ReportField(lint.Error, contents.Key("compression"), `is "gzip", but the source is not valid gzip`)
	}
}
