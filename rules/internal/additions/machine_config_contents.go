package additions

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// MachineConfigContents is the rule machineconfig-contents.
var MachineConfigContents = lint.Rule{
	ID:         "machineconfig-contents",
	Severity:   lint.Warning,
	Summary:    "a MachineConfig is valid, but a file, unit, user or label in it will not do what was meant",
	Why:        "The nodes get the config, and then ignore the file or never start the unit. Nothing reports that.",
	Fix:        "Change the MachineConfig, or the Butane config that it is made from, as the message describes.",
	FixInRound: "The installer generated this MachineConfig, so this is an installer bug. See pkg/asset/machines/machineconfig.",
	Notes: "It checks the syntax of scripts, units, JSON and YAML; contents that are still encoded; paths that are read-only or never " +
		"read; units that nothing starts; users; and a name that contradicts the role label. A placeholder in a file is reported only in an " +
		"install directory. The contents of a file are never shown.",
	Auxiliary: true,
	On:        input.Manifests,
	Reads:     []manifest.Filter{machineConfigs},
	Check:     checkContents,
}

func checkContents(p *lint.Pass, g *cluster.Generation) {
	for _, node := range nodeConfigsOf(p, g) {
		p.Checked()
		for _, c := range node.own {
			checkRoleInName(c)
			checkUsers(c)
			checkPaths(c)
			if fips := c.at("spec.fips"); isTrue(fips) && lookup.Setting(g, "metadata").IsSet() && !isTrue(lookup.Setting(g, "fips")) {
				c.warn(fips, "is true, but FIPS mode can be enabled only with fips in the install-config")
			}
		}
		node.checkFileContents()
		node.checkUnitsStart()
		node.checkKdump()
	}
}

// checkRoleInName reports a MachineConfig that was copied for the other role, and changed in only one place.
func checkRoleInName(c objectCheck) {
	label := c.object.Label(roleLabel)
	other := map[string]string{"master": "worker", "worker": "master"}[label.Text()]
	words := strings.Split(strings.ReplaceAll(c.object.Name, "control-plane", "master"), "-")
	if other != "" && slices.Contains(words, other) && !slices.Contains(words, label.Text()) {
		c.say(lint.Warning, label, fmt.Sprintf("is named for the %ss, but its role label applies it to the %ss", other, label.Text()))
	}
}

var passwordHash = regexp.MustCompile(`^(?:\$\w+\$|[!*])`)

func checkUsers(c objectCheck) {
	for _, user := range c.all("spec.config.passwd.users[]") {
		if name := user.Key("name"); !name.IsEmpty() && name.Text() != "core" {
			c.warn(name, `is %s, but the operator manages only the user "core"`, quoted(name))
		}
		if hash := user.Key("passwordHash"); !hash.IsEmpty() && !hash.IsMasked() && !hash.Content().Matches(passwordHash) {
			c.say(lint.Warning, hash, "passwordHash is not a hash, so nobody can log in with it; make one with mkpasswd")
		}
	}
}

// neededExtensions has the directories whose readers skip any file with another extension.
var neededExtensions = map[string]string{
	"/etc/NetworkManager/conf.d":        ".conf",
	"/etc/audit/rules.d":                ".rules",
	"/etc/containers/registries.conf.d": ".conf",
	"/etc/modprobe.d":                   ".conf",
	"/etc/modules-load.d":               ".conf",
	"/etc/nmstate/openshift":            ".yml",
	"/etc/ssh/sshd_config.d":            ".conf",
	"/etc/sysctl.d":                     ".conf",
	"/etc/systemd/journald.conf.d":      ".conf",
	"/etc/systemd/system.conf.d":        ".conf",
	"/etc/tmpfiles.d":                   ".conf",
	"/etc/udev/rules.d":                 ".rules",
}

// movedFiles are paths from other distributions, with the one that RHCOS reads.
var movedFiles = map[string]string{"/etc/chrony/chrony.conf": "/etc/chrony.conf", "/etc/chronyd.conf": "/etc/chrony.conf", "/etc/ntp.conf": "/etc/chrony.conf"}

var readOnlyPath = regexp.MustCompile(`^/(?:usr|bin|sbin|lib|lib64)/`)

func checkPaths(c objectCheck) {
	for _, file := range c.all("spec.config.storage.files[]") {
		field := file.Key("path")
		filePath := field.Text()
		dir := path.Dir(filePath)
		mode, _ := file.Key("mode").Int()
		switch {
		case readOnlyPath.MatchString(filePath) && !strings.HasPrefix(filePath, "/usr/local/"):
			c.warn(field, "is %s, which is read-only on RHCOS; write to /etc, /var or /usr/local", quoted(field))
		case movedFiles[filePath] != "":
			c.warn(field, "is %s, but RHCOS reads %s", quoted(field), movedFiles[filePath])
		case neededExtensions[dir] != "" && path.Ext(filePath) != neededExtensions[dir] && !file.Get("contents.source").IsEmpty():
			c.warn(field, "is %s, but only files that end in %s are read from that directory", quoted(field), neededExtensions[dir])
		case dir == "/etc/NetworkManager/system-connections" && (mode == 0 || mode&0o077 != 0):
			c.warn(file.Key("mode"), "must be 0600, since NetworkManager ignores a connection that others can read")
		}
	}
}

// checkKdump reports the kdump service without the memory that its kernel needs.
func (n *nodeConfig) checkKdump() {
	for _, config := range n.configs {
		for _, argument := range config.Parent().All("kernelArguments[]") {
			if argument.IsUnknown() || strings.Contains(argument.Text(), "crashkernel=") {
				return
			}
		}
	}
	for _, unit := range n.ownOf(n.written.Units) {
		if unit.Name == "kdump.service" && isTrue(unit.Entry.Key("enabled")) && n.isWhole {
			unit.say(lint.Warning, unit.Entry.Key("name"), "kdump.service is enabled, but no crashkernel= argument reserves memory for it")
		}
	}
}
