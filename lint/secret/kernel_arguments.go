package secret

import (
	"slices"
	"strings"
)

// tuningArguments are the kernel arguments whose values are sizes, devices, CPU lists or addresses.
// Others, such as netroot and systemd.setenv, can hold a password.
var tuningArguments = []string{
	"amd_iommu", "amd_pstate", "bond", "cgroup_no_v1", "clocksource", "console", "crashkernel", "default_hugepagesz", "earlycon", "efi",
	"hugepages", "hugepagesz", "idle", "intel_iommu", "intel_pstate", "iommu", "ip", "irqaffinity", "isolcpus", "mitigations",
	"modprobe.blacklist", "module_blacklist", "nameserver", "nohz", "nohz_full", "nosmt", "pci", "rcu_nocbs", "rd.driver.blacklist",
	"rd.multipath", "root", "rootflags", "slub_debug", "spectre_v2", "systemd.cpu_affinity", "transparent_hugepage", "tsc",
	"tuned.non_isolcpus", "vlan", "vsyscall",
}

// switchValues are harmless whatever the argument.
var switchValues = []string{"on", "off", "auto", "force", "none", "yes", "no", "true", "false", "y", "n", "Y", "N"}

func areHarmlessKernelArguments(text string) bool {
	for argument := range strings.FieldsSeq(text) {
		if !isHarmlessKernelArgument(argument) {
			return false
		}
	}
	return true
}

func isHarmlessKernelArgument(argument string) bool {
	const longestNumber = 5
	name, value, hasValue := strings.Cut(argument, "=")
	// Names are in lower case, which tells most of them from a token that lost its name.
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-") != "" || resemblesCredentialKey(name) {
		return false
	}
	if !hasValue {
		return true
	}
	isSmallNumber := len(value) <= longestNumber && strings.Trim(value, "0123456789-") == ""
	return isSmallNumber || slices.Contains(switchValues, value) || slices.Contains(tuningArguments, name)
}
