package nodes

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// This file is the part of machineconfig-invalid for KubeletConfigs and ContainerRuntimeConfigs. It follows
// validateUserKubeletConfig and validateUserContainerRuntimeConfig, in the operator's pkg/controller.

// reservedSettings are the kubelet's settings that only the operator may set.
var reservedSettings = []struct {
	path     string
	releases release.Range
}{
	{path: "cgroupDriver"},
	{path: "clusterDNS"},
	{path: "clusterDomain"},
	{path: "featureGates"},
	{path: "staticPodPath", releases: release.Before("5.0")},
	{path: "failSwapOn", releases: release.Since("4.21")},
	{path: "memorySwap.swapBehavior", releases: release.Since("4.21")},
}

// The kubelet's settings that people change, by their type. The CRD takes anything, and the operator then fails to decode it.
var (
	kubeletNumbers = []string{
		"containerLogMaxFiles", "eventBurst", "eventRecordQPS", "evictionMaxPodGracePeriod", "imageGCHighThresholdPercent",
		"imageGCLowThresholdPercent", "kubeAPIBurst", "kubeAPIQPS", "maxOpenFiles", "maxParallelImagePulls", "maxPods", "nodeLeaseDurationSeconds",
		"podPidsLimit", "podsPerCore", "registryBurst", "registryPullQPS",
	}
	kubeletBooleans = []string{"cpuCFSQuota", "failSwapOn", "makeIPTablesUtilChains", "protectKernelDefaults", "rotateCertificates", "serializeImagePulls"}
	kubeletTexts    = []string{"containerLogMaxSize", "cpuManagerPolicy", "memoryManagerPolicy", "reservedSystemCPUs", "topologyManagerPolicy", "topologyManagerScope"}
	kubeletMaps     = []string{"cpuManagerPolicyOptions", "evictionHard", "evictionMinimumReclaim", "evictionSoft", "evictionSoftGracePeriod", "kubeReserved", "systemReserved"}
	kubeletLists    = []string{"allowedUnsafeSysctls", "enforceNodeAllocatable", "reservedMemory", "tlsCipherSuites"}
	kubeletTimes    = []string{
		"cpuManagerReconcilePeriod", "evictionPressureTransitionPeriod", "imageMaximumGCAge", "imageMinimumGCAge", "nodeStatusReportFrequency",
		"nodeStatusUpdateFrequency", "runtimeRequestTimeout", "shutdownGracePeriod", "shutdownGracePeriodCriticalPods", "streamingConnectionIdleTimeout",
	}
)

// kubeletPolicies are the settings that take one of a few words, in exactly this case.
var kubeletPolicies = []struct {
	name   string
	values []string
}{
	{name: "cpuManagerPolicy", values: []string{"none", "static"}},
	{name: "memoryManagerPolicy", values: []string{"None", "Static"}},
	{name: "topologyManagerPolicy", values: []string{"none", "best-effort", "restricted", "single-numa-node"}},
	{name: "topologyManagerScope", values: []string{"container", "pod"}},
}

func checkKubeletConfig(c objectcheck.Subject) {
	const highestLogLevel = 10
	if level, _ := c.At("spec.logLevel").Int(); level < 0 || level > highestLogLevel {
		c.ReportField(lint.Error, c.At("spec.logLevel"), "is %d, but must be from 0 to %d", level, highestLogLevel)
	}
	settings := c.At("spec.kubeletConfig")
	for _, reserved := range reservedSettings {
		if setting := settings.Get(reserved.path); !setting.IsEmpty() && c.Generation.Target.IsIn(reserved.releases) {
			c.ReportField(lint.Error, setting, "cannot be set, since the operator manages it")
		}
	}
	if c.At("spec.autoSizingReserved").IsTrue() && !settings.Key("systemReserved").IsEmpty() {
		c.ReportField(lint.Error, settings.Key("systemReserved"), "cannot be set together with spec.autoSizingReserved")
	}
	for _, policy := range kubeletPolicies {
		setting := settings.Key(policy.name)
		if setting.ScalarType() == manifest.StringType && !setting.IsEmpty() && !slices.Contains(policy.values, setting.Text()) {
			c.ReportField(lint.Error, setting, "is %s, but the kubelet starts only with one of %s", objectcheck.Quote(setting), strings.Join(policy.values, ", "))
		}
	}
	for _, setting := range settings.Children() {
		if wrong, want := wrongKubeletType(setting); setting.IsSet() && wrong != nil {
			c.ReportField(lint.Error, wrong, "must be %s", want)
		}
	}
}

// wrongKubeletType returns the value that the operator cannot decode and what it must be, or nil.
func wrongKubeletType(setting *manifest.Node) (*manifest.Node, string) {
	name := setting.Name()
	_, isInteger := setting.Int()
	_, durationErr := time.ParseDuration(setting.Text())
	isText := setting.ScalarType() == manifest.StringType
	switch {
	case slices.Contains(kubeletNumbers, name) && (!isInteger || isText):
		return setting, "a whole number, without quotes"
	case slices.Contains(kubeletBooleans, name) && setting.ScalarType() != manifest.BoolType:
		return setting, "true or false, without quotes"
	case slices.Contains(kubeletTexts, name) && !isText:
		return setting, "a string; put it in quotes"
	case slices.Contains(kubeletTimes, name) && (!isText || durationErr != nil):
		return setting, "a duration with a unit, such as 30s"
	case slices.Contains(kubeletLists, name) && !setting.IsList():
		return setting, "a list"
	case !slices.Contains(kubeletMaps, name):
		return nil, ""
	case !setting.IsMap():
		return setting, "a map"
	}
	for _, value := range setting.Children() {
		if value.IsSet() && value.ScalarType() != manifest.StringType {
			return value, "a string; put it in quotes"
		}
	}
	return nil, ""
}

func checkRuntimeConfig(c objectcheck.Subject) {
	const leastPIDs, smallestLog = 20, 8192
	settings := c.At("spec.containerRuntimeConfig")
	if limit, _ := settings.Key("pidsLimit").Int(); limit != 0 && limit < leastPIDs {
		c.ReportField(lint.Error, settings.Key("pidsLimit"), "is %d, but must be at least %d", limit, leastPIDs)
	}
	levels := []string{"fatal", "panic", "error", "warn", "info", "debug", "trace"}
	if level := settings.Key("logLevel"); !level.IsEmpty() && !slices.Contains(levels, level.Text()) {
		c.ReportField(lint.Error, level, "is %q, but must be one of %s", level.Text(), strings.Join(levels, ", "))
	}
	if size := bytesOf(settings.Key("logSizeMax")); size > 0 && size <= smallestLog {
		c.ReportField(lint.Error, settings.Key("logSizeMax"), "is %d bytes, but must be more than 8Ki", size)
	}
	if bytesOf(settings.Key("overlaySize")) < 0 {
		c.ReportField(lint.Error, settings.Key("overlaySize"), "cannot be negative")
	}
}

// bytesOf reads a quantity. It returns 0 for anything else, which the schema rejects.
func bytesOf(field *manifest.Node) int64 {
	quantity, _ := resource.ParseQuantity(field.Text())
	return quantity.Value()
}
