package nodes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file is the part of machineconfig-storage for disks and their partitions.

// firstDisks are the names that the boot disk has on the platforms where Machine API chooses it.
var firstDisks = []string{"/dev/nvme0n1", "/dev/sda", "/dev/vda", "/dev/xvda"}

func checkBootDisk(c objectcheck.Subject, role string, disk *manifest.Node) {
	device := disk.Key("device").Text()
	diskMiB, machine := smallestBootDisk(c.Generation, role)
	isBootDisk := device == "/dev/disk/by-id/coreos-boot-disk" || diskMiB > 0 && slices.Contains(firstDisks, device)
	// A config that lays out the root partition itself, as for a mirror, is beyond these checks.
	laysOutRoot := false
	for _, partition := range disk.Key("partitions").Items() {
		if strings.HasPrefix(partition.Key("label").Text(), "root") || partition.Key("resize").IsTrue() {
			laysOutRoot = true
		}
	}
	if isBootDisk && !laysOutRoot && disk.Key("wipeTable").IsTrue() {
		c.WarnField(disk.Key("wipeTable"), "is true on the boot disk, which removes RHCOS's own partitions")
	}

	// The documentation recommends this much for the root filesystem, which ends where the first added partition starts.
	const leastRootMiB = 25000
	previousStart := 0
	end := 0
	for i, partition := range disk.Key("partitions").Items() {
		field := partition.Key("startMiB")
		start, _ := field.Int()
		size, _ := partition.Key("sizeMiB").Int()
		// Elsewhere, an offset on the first disk shows that something is there already.
		followsRoot := i == 0 && !laysOutRoot && (isBootDisk || start > 1 && slices.Contains(firstDisks, device))
		if followsRoot && start < leastRootMiB {
			c.WarnField(field, "is %d, which leaves the root filesystem too small; start the partition at %d MiB or later", start, leastRootMiB)
		}
		if start > 0 && start >= previousStart && start < end {
			c.WarnField(field, "is %d, but the partition before it ends at %d MiB", start, end)
		}
		previousStart = cmp.Or(start, end)
		end = previousStart + size
		if isBootDisk && diskMiB > 0 && end >= diskMiB {
			c.WarnField(partition, "ends at %d MiB or later, but the disk of %s has %d MiB", end, machine, diskMiB)
			return
		}
	}
}

// smallestBootDisk returns the size in MiB of the smallest boot disk among a role's machines, and that machine. It is 0 if none is known.
func smallestBootDisk(g *cluster.Generation, role string) (mib int, machine string) {
	for _, m := range machinesOf(g, role) {
		if size := m.BootDiskGiB() * 1024; size > 0 && (mib == 0 || size < mib) {
			mib = size
			machine = m.Name
		}
	}
	return mib, machine
}

// machinesOf returns the Machines and MachineSets whose nodes are in the master or the worker pool.
func machinesOf(g *cluster.Generation, role string) []*cluster.Machine {
	if lookup.Platform(g) == "" {
		return nil
	}
	var machines []*cluster.Machine
	for _, m := range g.Clusters[0].Machines() {
		hasRole := role == "master" && m.Role == cluster.RoleMaster || role == "worker" && m.Role == cluster.RoleWorker
		if hasRole && !m.IsCAPI() && m.IsReadable() {
			machines = append(machines, m)
		}
	}
	return machines
}

var (
	// nitroType matches the AWS instance types from the fifth generation on, which attach every volume by NVMe.
	nitroType = regexp.MustCompile(`^(?:[cmr][5-9]|t[34])`)
	// blockName matches the name that a volume has in AWS's API, and had on older instances.
	blockName = regexp.MustCompile(`^/dev/(?:sd|vd|xvd)[a-z]$`)
)

func checkDiskName(c objectcheck.Subject, role string, device *manifest.Node) {
	if lookup.Platform(c.Generation) != "AWS" || !blockName.MatchString(device.Text()) {
		return
	}
	for _, m := range machinesOf(c.Generation, role) {
		if nitroType.MatchString(m.InstanceType()) {
			c.WarnField(device, "is %s, but the disks of a %s have names such as /dev/nvme0n1", objectcheck.Quote(device), m.InstanceType())
			return
		}
	}
}
