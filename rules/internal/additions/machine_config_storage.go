package additions

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// MachineConfigStorage is the rule machineconfig-storage.
var MachineConfigStorage = lint.Rule{
	ID:              "machineconfig-storage",
	Severity:        lint.Error,
	DefaultSeverity: lint.Warning,
	Summary:         "a MachineConfig's partitions, filesystems, mount units or disk encryption do not fit together",
	Why:             "The node either fails its first boot, or starts with the data on its root disk. Disks cannot be changed after that.",
	Fix:             "Change the MachineConfig, or the Butane config that it is made from, as the message describes.",
	FixInRound:      "The installer generated this MachineConfig from the install-config's diskSetup. See pkg/asset/machines/machineconfig.",
	Notes: "The MachineConfigs of one role are checked together. A disk is taken for the boot disk if it is coreos-boot-disk or, in " +
		"a cloud, has the usual name of the first disk. Its size comes from the role's Machines and MachineSets.",
	Auxiliary: true,
	On:        input.Manifests,
	Reads:     []manifest.Filter{machineConfigs},
	Check:     checkStorage,
}

func checkStorage(p *lint.Pass, g *cluster.Generation) {
	for _, node := range nodeConfigsOf(p, g) {
		for _, c := range node.own {
			if c.at("spec.config.storage").IsSet() {
				p.Checked()
			}
			for _, disk := range c.all("spec.config.storage.disks[]") {
				checkDiskName(c, node.role, disk.Key("device"))
				checkBootDisk(c, node.role, disk)
			}
			for _, volume := range c.all("spec.config.storage.luks[]") {
				node.checkLUKS(c, volume)
			}
			for _, filesystem := range c.all("spec.config.storage.filesystems[]") {
				node.checkFilesystem(c, filesystem)
			}
		}
		node.checkMountUnits()
	}
}

func (n *nodeConfig) checkMountUnits() {
	for _, mount := range n.ownOf(n.written.Units) {
		where := mount.UnitPath("Where")
		extension := path.Ext(mount.Name)
		if where == "" || extension != ".mount" && extension != ".automount" {
			continue
		}
		mount.pass.Checked()
		name := mount.Entry.Key("name")
		if want := unit.UnitNamePathEscape(where) + extension; mount.Name != want {
			mount.warn(name, "is %s, but a unit that mounts %s must be named %s; systemd rejects any other name", quoted(name), where, want)
		}
		if what := mount.UnitPath("What"); !n.mayHaveDevice(what) && !n.written.IsMentionedElsewhere(path.Base(what), mount.File) {
			mount.say(lint.Warning, name, fmt.Sprintf("%s mounts %s, which no MachineConfig of its role creates", mount.Name, what))
		}
	}
}

// ownPartitions are those of RHCOS itself.
var ownPartitions = []string{"BIOS-BOOT", "EFI-SYSTEM", "boot", "root"}

// mayHaveDevice reports false only for a device that is named after a partition or a volume which nothing creates.
func (n *nodeConfig) mayHaveDevice(device string) bool {
	dir, name := path.Split(device)
	creators := map[string]string{
		"/dev/disk/by-partlabel/": "storage.disks[].partitions[].label",
		"/dev/disk/by-label/":     "storage.filesystems[].label",
		"/dev/mapper/":            "storage.luks[].name",
		"/dev/md/":                "storage.raid[].name",
	}
	if creators[dir] == "" || !n.isWhole || slices.Contains(ownPartitions, name) {
		return true
	}
	// With none of that sort, the disk may have been prepared by other means.
	created := n.all(creators[dir])
	for _, candidate := range created {
		if candidate.Text() == name || candidate.IsUnknown() {
			return true
		}
	}
	return len(created) == 0
}

func (n *nodeConfig) checkFilesystem(c objectCheck, filesystem *manifest.Node) {
	if device := filesystem.Key("device"); !n.mayHaveDevice(device.Text()) {
		c.warn(device, "is %s, which no MachineConfig of its role creates", quoted(device))
	}
	field := filesystem.Key("path")
	mountPoint := path.Clean(field.Text())
	top, _, _ := strings.Cut(strings.TrimPrefix(mountPoint, "/"), "/")
	switch {
	case field.IsEmpty() || top == "" || top == "boot" || top == "sysroot":
	case top != "var" && top != "etc":
		c.warn(field, "is %s, but RHCOS can mount a filesystem only at or below /var", quoted(field))
	case n.isWhole && !n.mounts(mountPoint):
		c.warn(field, "is %s, but no mount unit mounts it there after the first boot; in Butane, set with_mount_unit: true", quoted(field))
	}
}

// mounts reports whether a unit or /etc/fstab may mount something at a path.
func (n *nodeConfig) mounts(mountPoint string) bool {
	for _, file := range slices.Concat(n.written.Units, n.written.Files) {
		if file.Path == "/etc/fstab" || path.Base(file.Path) == unit.UnitNamePathEscape(mountPoint)+".mount" {
			return true
		}
		// A unit with the wrong name has a finding of its own.
		if path.Ext(file.Path) == ".mount" && file.UnitPath("Where") == mountPoint {
			return true
		}
	}
	return false
}

func (n *nodeConfig) checkLUKS(c objectCheck, volume *manifest.Node) {
	clevis := volume.Key("clevis")
	pins := len(clevis.Key("tang").Items())
	if isTrue(clevis.Key("tpm2")) {
		pins++
	}
	if threshold, _ := clevis.Key("threshold").Int(); threshold > pins && !clevis.Key("tpm2").IsUnknown() && !clevis.Key("tang").IsUnknown() {
		c.report(lint.Error, clevis.Key("threshold"), "is %d, but only %d TPM and Tang pins are given, so the disk cannot be unlocked", threshold, pins)
	}
	device := volume.Key("device")
	if !n.mayHaveDevice(device.Text()) {
		c.warn(device, "is %s, which no MachineConfig of its role creates", quoted(device))
	}
	if !n.isWhole || device.Text() != "/dev/disk/by-partlabel/root" {
		return
	}
	for _, label := range n.all("storage.filesystems[].label") {
		if label.Text() == "root" {
			return
		}
	}
	c.warn(device, `is the root partition, but there is no filesystem with the label "root" to create on the encrypted volume`)
}
