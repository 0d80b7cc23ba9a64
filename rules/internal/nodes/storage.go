package nodes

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
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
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
	for _, config := range nodeConfigsOf(p, g) {
		node := storageOf(config)
		for _, c := range node.own {
			if c.At("spec.config.storage").IsSet() {
				p.Checked()
			}
			for _, disk := range c.All("spec.config.storage.disks[]") {
				checkDiskName(c, node.role, disk.Key("device"))
				checkBootDisk(c, node.role, disk)
			}
			for _, volume := range c.All("spec.config.storage.luks[]") {
				node.checkLUKS(c, volume)
			}
			for _, filesystem := range c.All("spec.config.storage.filesystems[]") {
				node.checkFilesystem(c, filesystem)
			}
		}
		node.checkMountUnits()
	}
}

func (n *nodeStorage) checkMountUnits() {
	for _, mount := range n.ownOf(n.written.Units) {
		where := mount.UnitPath("Where")
		extension := path.Ext(mount.Name)
		if where == "" || extension != ".mount" && extension != ".automount" {
			continue
		}
		mount.Pass.Checked()
		name := mount.Entry.Key("name")
		if want := unit.UnitNamePathEscape(where) + extension; mount.Name != want {
			mount.WarnField(name, "is %s, but a unit that mounts %s must be named %s; systemd rejects any other name", objectcheck.Quote(name), where, want)
		}
		if what := mount.UnitPath("What"); !n.mayHaveDevice(what) && !n.written.IsMentionedElsewhere(path.Base(what), mount.File) {
			mount.Report(lint.Warning, name, fmt.Sprintf("%s mounts %s, which no MachineConfig of its role creates", mount.Name, what))
		}
	}
}

// ownPartitions are those of RHCOS itself.
var ownPartitions = []string{"BIOS-BOOT", "EFI-SYSTEM", "boot", "root"}

// deviceCreators has, for each directory of named devices, the field that gives a new device its name.
var deviceCreators = map[string]string{
	"/dev/disk/by-partlabel/": "storage.disks[].partitions[].label",
	"/dev/disk/by-label/":     "storage.filesystems[].label",
	"/dev/mapper/":            "storage.luks[].name",
	"/dev/md/":                "storage.raid[].name",
}

// A nodeStorage is what the MachineConfigs of one role create and mount.
type nodeStorage struct {
	*nodeConfig
	// devices has the path of each device that is created.
	devices map[string]bool
	// knownDirs are the directories whose devices seem all to come from MachineConfigs. In any other, a disk may have been
	// prepared by other means, such as multipath or LVM.
	knownDirs map[string]bool
	// mountUnits has the name of each mount unit and, if that is wrong, also the name that it should have.
	mountUnits map[string]bool
	hasFstab   bool
}

func storageOf(node *nodeConfig) *nodeStorage {
	n := &nodeStorage{nodeConfig: node, devices: map[string]bool{}, knownDirs: map[string]bool{}, mountUnits: map[string]bool{}}
	for dir, field := range deviceCreators {
		names := node.all(field)
		hasPlaceholder := lookup.AnyUnknown(names)
		for _, name := range names {
			n.devices[dir+name.Text()] = true
			if name.Text() != "root" && node.isWhole && !hasPlaceholder {
				n.knownDirs[dir] = true
			}
		}
	}
	for _, file := range slices.Concat(node.written.Units, node.written.Files) {
		if file.Path == "/etc/fstab" {
			n.hasFstab = true
		}
		if path.Ext(file.Path) == ".mount" {
			n.mountUnits[path.Base(file.Path)] = true
			n.mountUnits[unit.UnitNamePathEscape(file.UnitPath("Where"))+".mount"] = true
		}
	}
	return n
}

// mayHaveDevice reports false only for a device that is named after a partition or a volume which nothing creates.
func (n *nodeStorage) mayHaveDevice(device string) bool {
	dir, name := path.Split(device)
	return !n.knownDirs[dir] || n.devices[device] || slices.Contains(ownPartitions, name)
}

func (n *nodeStorage) checkDevice(c objectcheck.Subject, device *manifest.Node) {
	if !n.mayHaveDevice(device.Text()) {
		c.WarnField(device, "is %s, which no MachineConfig of its role creates", objectcheck.Quote(device))
	}
}

func (n *nodeStorage) checkFilesystem(c objectcheck.Subject, filesystem *manifest.Node) {
	n.checkDevice(c, filesystem.Key("device"))
	field := filesystem.Key("path")
	mountPoint := path.Clean(field.Text())
	top, _, _ := strings.Cut(strings.TrimPrefix(mountPoint, "/"), "/")
	switch {
	case field.IsEmpty() || top == "" || top == "boot" || top == "sysroot":
	case top != "var" && top != "etc":
		c.WarnField(field, "is %s, but RHCOS can mount a filesystem only at or below /var", objectcheck.Quote(field))
	case n.isWhole && !n.hasFstab && !n.mountUnits[unit.UnitNamePathEscape(mountPoint)+".mount"]:
		c.WarnField(field, "is %s, but no mount unit mounts it there after the first boot; in Butane, set with_mount_unit: true", objectcheck.Quote(field))
	}
}

func (n *nodeStorage) checkLUKS(c objectcheck.Subject, volume *manifest.Node) {
	clevis := volume.Key("clevis")
	pins := len(clevis.Key("tang").Items())
	if clevis.Key("tpm2").IsTrue() {
		pins++
	}
	if threshold, _ := clevis.Key("threshold").Int(); threshold > pins && !clevis.Key("tpm2").IsUnknown() && !clevis.Key("tang").IsUnknown() {
		c.ReportField(lint.Error, clevis.Key("threshold"), "is %d, but only %d TPM and Tang pins are given, so the disk cannot be unlocked", threshold, pins)
	}
	device := volume.Key("device")
	n.checkDevice(c, device)
	if !n.isWhole || device.Text() != "/dev/disk/by-partlabel/root" {
		return
	}
	if n.devices["/dev/disk/by-label/root"] {
		return
	}
	c.WarnField(device, `is the root partition, but there is no filesystem with the label "root" to create on the encrypted volume`)
}
