package aws

import (
	"strconv"
	"strings"
)

// An instanceSpec is the hardware of an instance type.
type instanceSpec struct {
	architecture string
	cpus         int
	memoryGiB    int
}

// burstableMemoryGiB has the memory of the small sizes of the t families, rounded up.
var burstableMemoryGiB = map[string]int{"nano": 1, "micro": 1, "small": 2, "medium": 4}

// parseInstanceType returns the hardware that a name such as m6i.2xlarge implies.
func parseInstanceType(name string) instanceSpec {
	family, size, _ := strings.Cut(name, ".")
	spec := instanceSpec{architecture: "x86_64", cpus: cpuCount(size)}
	if isGraviton(family) {
		spec.architecture = "arm64"
	}
	switch {
	case strings.HasPrefix(family, "t") && burstableMemoryGiB[size] > 0:
		spec.memoryGiB = burstableMemoryGiB[size]
	case strings.HasPrefix(family, "c"):
		spec.memoryGiB = 2 * spec.cpus
	case strings.HasPrefix(family, "r"):
		spec.memoryGiB = 8 * spec.cpus
	default:
		spec.memoryGiB = 4 * spec.cpus
	}
	return spec
}

// isGraviton reports whether a family has Arm processors. Apart from a1, those have a g after the digit, as in m6g.
func isGraviton(family string) bool {
	if family == "a1" {
		return true
	}
	digit := strings.IndexAny(family, "0123456789")
	return digit >= 0 && strings.HasPrefix(family[digit+1:], "g")
}

// cpuCount returns the number of virtual CPUs of a size such as 2xlarge.
func cpuCount(size string) int {
	number := strings.TrimPrefix(size, "metal-")
	number = strings.TrimSuffix(number, "xlarge")
	multiple, err := strconv.ParseUint(number, 10, 10)
	switch {
	case err == nil:
		return 4 * int(multiple)
	case size == "xlarge":
		return 4
	case strings.HasPrefix(size, "metal"):
		return 96
	default:
		return 2
	}
}
