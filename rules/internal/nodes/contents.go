package nodes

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
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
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
			if fips := c.At("spec.fips"); fips.IsTrue() && lookup.Setting(g, "metadata").IsSet() && !lookup.Setting(g, "fips").IsTrue() {
				c.WarnField(fips, "is true, but FIPS mode can be enabled only with fips in the install-config")
			}
		}
		node.checkFileContents()
		node.checkUnitsStart()
		node.checkKdump()
	}
}

// checkRoleInName reports a MachineConfig that was copied for the other role, and changed in only one place.
func checkRoleInName(c objectcheck.Subject) {
	label := c.Object.Label(roleLabel)
	other := map[string]string{"master": "worker", "worker": "master"}[label.Text()]
	words := strings.Split(strings.ReplaceAll(c.Object.Name, "control-plane", "master"), "-")
	if other != "" && slices.Contains(words, other) && !slices.Contains(words, label.Text()) {
		c.Report(lint.Warning, label, fmt.Sprintf("is named for the %ss, but its role label applies it to the %ss", other, label.Text()))
	}
}

var passwordHash = regexp.MustCompile(`^(?:\$\w+\$|[!*])`)

func checkUsers(c objectcheck.Subject) {
	for _, user := range c.All("spec.config.passwd.users[]") {
		if name := user.Key("name"); !name.IsEmpty() && name.Text() != "core" {
			c.WarnField(name, `is %s, but the operator manages only the user "core"`, objectcheck.Quote(name))
		}
		if hash := user.Key("passwordHash"); !hash.IsEmpty() && !hash.IsMasked() && !hash.Content().Matches(passwordHash) {
			c.Report(lint.Warning, hash, "passwordHash is not a hash, so nobody can log in with it; make one with mkpasswd")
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

func checkPaths(c objectcheck.Subject) {
	for _, file := range c.All("spec.config.storage.files[]") {
		field := file.Key("path")
		filePath := field.Text()
		dir := path.Dir(filePath)
		mode, _ := file.Key("mode").Int()
		switch {
		case readOnlyPath.MatchString(filePath) && !strings.HasPrefix(filePath, "/usr/local/"):
			c.WarnField(field, "is %s, which is read-only on RHCOS; write to /etc, /var or /usr/local", objectcheck.Quote(field))
		case movedFiles[filePath] != "":
			c.WarnField(field, "is %s, but RHCOS reads %s", objectcheck.Quote(field), movedFiles[filePath])
		case neededExtensions[dir] != "" && path.Ext(filePath) != neededExtensions[dir] && !file.Get("contents.source").IsEmpty():
			c.WarnField(field, "is %s, but only files that end in %s are read from that directory", objectcheck.Quote(field), neededExtensions[dir])
		case dir == "/etc/NetworkManager/system-connections" && (mode == 0 || mode&0o077 != 0):
			c.WarnField(file.Key("mode"), "must be 0600, since NetworkManager ignores a connection that others can read")
		}
	}
}
