package additions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the part of operator-setting for PerformanceProfiles.

// checkPerformanceProfile follows ValidateBasicFields, in openshift/cluster-node-tuning-operator.
func checkPerformanceProfile(c objectcheck.Subject) {
	if c.Object.IsPartial {
		return
	}
	var earlier []*manifest.Node
	for _, name := range []string{"reserved", "isolated", "offlined", "shared"} {
		field := c.At("spec.cpu").Key(name)
		cpus, isValid := parseCPUs(field.Text())
		// A standalone profile is often a base that a policy completes.
		if field.IsEmpty() && (name == "reserved" || name == "isolated") && c.Generation.Kind.IsOneCluster() {
			c.WarnField(field, "is required")
		} else if !isValid {
			c.WarnField(field, "is %s, but must list CPUs as in 0-3,8", objectcheck.Quote(field))
		}
		for _, other := range earlier {
			otherCPUs, _ := parseCPUs(other.Text())
			if shared, overlaps := firstShared(cpus, otherCPUs); overlaps {
				c.WarnField(field, "has CPU %d, which is also %s", shared, other.Name())
			}
		}
		earlier = append(earlier, field)
	}
	sizes := []string{"4k", "64k", "2M", "32M", "512M", "1G", "16G"}
	for _, size := range slices.Concat(c.All("spec.hugepages.defaultHugepagesSize"), c.All("spec.hugepages.pages[].size")) {
		if !slices.Contains(sizes, size.Text()) {
			c.WarnField(size, "is %s, but must be one of %s", objectcheck.Quote(size), strings.Join(sizes, ", "))
		}
	}
}

// A cpuRange includes both its ends. CPUs are not listed one by one, since a range can be of any size.
type cpuRange struct{ first, last int }

// parseCPUs reads a list such as 0-3,8.
func parseCPUs(list string) (ranges []cpuRange, isValid bool) {
	if list == "" {
		return nil, true
	}
	for part := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first > last {
			return nil, false
		}
		ranges = append(ranges, cpuRange{first: first, last: last})
	}
	return ranges, true
}

func firstShared(some, others []cpuRange) (cpu int, found bool) {
	for _, a := range some {
		for _, b := range others {
			if a.first <= b.last && b.first <= a.last {
				return max(a.first, b.first), true
			}
		}
	}
	return 0, false
}
