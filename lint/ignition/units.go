package ignition

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"
)

// sectionsByType lists the sections that each type of unit may have, besides Unit and Install. The last few types are Podman's Quadlets.
var sectionsByType = map[string][]string{
	".automount": {"Automount"},
	".mount":     {"Mount"},
	".path":      {"Path"},
	".service":   {"Service"},
	".slice":     {"Slice"},
	".socket":    {"Socket"},
	".swap":      {"Swap"},
	".target":    {},
	".timer":     {"Timer"},
	".container": {"Container", "Service", "Quadlet"},
	".pod":       {"Pod", "Service", "Quadlet"},
	".volume":    {"Volume", "Service", "Quadlet"},
}

// unitType returns the suffix of a unit, or of the unit that a drop-in belongs to.
func unitType(file *File) string {
	if owner, isDropIn := strings.CutSuffix(path.Dir(file.Path), ".d"); isDropIn {
		return path.Ext(owner)
	}
	return path.Ext(file.Path)
}

func isUnit(file *File) bool {
	_, isKnownType := sectionsByType[unitType(file)]
	return isKnownType && strings.Contains(file.Path, "/systemd/")
}

func (c *Config) unitDefects(file *File) []Defect {
	options, err := unit.DeserializeOptions(bytes.NewReader(file.content))
	if line := lineOfBadUnitSyntax(file.content); err != nil || line > 0 {
		return []Defect{{Line: line, Predicate: "is not a valid unit: each line must be a [Section], a Key=value below one, or a comment"}}
	}
	if defects := sectionDefects(file, options); len(defects) > 0 {
		return defects
	}
	isWholeService := path.Ext(file.Path) == ".service"
	if isWholeService && !hasOption(options, "ExecStart", "ExecStop", "SuccessAction") && !c.hasDropIn(file) {
		return []Defect{{Predicate: "is a service with no ExecStart, which systemd refuses to start"}}
	}
	if file.state == "masked" {
		return nil
	}
	var defects []Defect
	for _, option := range options {
		if option.Section == "Service" && strings.HasPrefix(option.Name, "Exec") {
			defects = append(defects, c.commandDefects(file, option)...)
		}
	}
	return defects
}

var unitLine = regexp.MustCompile(`^(?:\[[^\]]+\]$|[\w.-]+\s*=)`)

// lineOfBadUnitSyntax returns the number of the first line that systemd cannot read, or 0.
func lineOfBadUnitSyntax(content []byte) int {
	number := 0
	isContinued := false
	isInSection := false
	for line := range strings.Lines(string(content)) {
		number++
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") {
			continue
		}
		if strings.HasPrefix(line, "[") {
			isInSection = true
		}
		if line != "" && !isContinued && (!isInSection || !unitLine.MatchString(line)) {
			return number
		}
		isContinued = strings.HasSuffix(line, `\`)
	}
	return 0
}

// sectionDefects reports the first section that the unit's type does not have. systemd ignores all that is in it.
func sectionDefects(file *File, options []*unit.UnitOption) []Defect {
	known := slices.Concat([]string{"Unit"}, sectionsByType[unitType(file)], []string{"Install"})
	for _, option := range options {
		if slices.Contains(known, option.Section) || strings.HasPrefix(option.Section, "X-") {
			continue
		}
		predicate := fmt.Sprintf("has the section [%.20s], which systemd ignores; it must be one of %s", option.Section, strings.Join(known, ", "))
		return []Defect{{Line: lineOf(file.content, "["+option.Section+"]"), Predicate: predicate}}
	}
	return nil
}

func hasOption(options []*unit.UnitOption, names ...string) bool {
	for _, option := range options {
		if slices.Contains(names, option.Name) {
			return true
		}
	}
	return false
}

func (c *Config) hasDropIn(owner *File) bool {
	for _, file := range slices.Concat(c.Units, c.Files) {
		if path.Dir(file.Path) == owner.Path+".d" {
			return true
		}
	}
	return false
}

// literalPath matches an absolute path with no variable, specifier or quote in it.
var literalPath = regexp.MustCompile(`^/[\w./+-]+$`)

// commandDefects reports a program that one Exec line runs, and that the config should contain and does not.
func (c *Config) commandDefects(file *File, option *unit.UnitOption) []Defect {
	command := strings.TrimLeft(option.Value, "-@:+!")
	mayFail := strings.Contains(option.Value[:len(option.Value)-len(command)], "-")
	words := strings.FieldsFunc(command, isWordSeparator)
	if mayFail || len(words) == 0 {
		return nil
	}
	programs := words[:1]
	if shell := path.Base(words[0]); shell == "sh" || shell == "bash" {
		programs = scriptsAmong(words)
	}
	var defects []Defect
	for _, program := range programs {
		if !literalPath.MatchString(program) || !c.shouldShip(program) || isConditionOf(file, program) {
			continue
		}
		defect := Defect{Line: lineOf(file.content, program), Field: option.Name}
		shipped := c.file(program)
		switch {
		case shipped != nil && program == words[0] && shipped.mode&0o111 == 0:
			defect.Predicate = fmt.Sprintf("%s runs %s, which is not executable", option.Name, program)
		case c.provides(program):
			continue
		default:
			defect.Predicate = fmt.Sprintf("%s runs %s, which the config does not contain", option.Name, program)
		}
		defects = append(defects, defect)
	}
	return defects
}

func isWordSeparator(r rune) bool { return strings.ContainsRune(" \t\r\n\\\"';", r) }

// scriptsAmong returns the words of a shell command that name a script. It stops where a container, with files of its own, takes over.
func scriptsAmong(words []string) []string {
	var scripts []string
	for _, word := range words {
		if path.Base(word) == "podman" {
			break
		}
		if strings.HasSuffix(word, ".sh") {
			scripts = append(scripts, word)
		}
	}
	return scripts
}

// isConditionOf reports whether a unit runs only if a program is there.
func isConditionOf(file *File, program string) bool {
	for line := range strings.Lines(string(file.content)) {
		if strings.HasPrefix(line, "Condition") && strings.HasSuffix(strings.TrimSpace(line), "="+program) {
			return true
		}
	}
	return false
}

// shouldShip reports whether only this config could put a program on the machine: the directories are empty in RHCOS,
// and the config does not pull in another.
func (c *Config) shouldShip(program string) bool {
	includes := c.decoded.Ignition.Config
	if c.isPartial || len(includes.Merge) > 0 || includes.Replace.Source != nil {
		return false
	}
	return strings.HasPrefix(program, "/usr/local/") || strings.HasPrefix(program, "/opt/")
}

// addedToImage are the programs that the agent-based installer adds to its boot image, and not to the config.
var addedToImage = []string{"/usr/local/bin/agent-tui"}

// operatorScripts are those that the Machine Config Operator's own configs write to /usr/local/bin.
var operatorScripts = strings.Fields(`aws-kubelet-nodename aws-kubelet-providerid configure-ip-forwarding.sh configure-ovs.sh
	dynamic-system-reserved-calc.sh kubenswrapper mco-hostname mtu-migration.sh nm-clean-initrd-state.sh nmstate-configuration.sh
	openstack-kubelet-nodename resolv-prepender.sh vsphere-hostname.sh wait-for-br-ex-up.sh wait-for-node-ip.sh`)

// provides reports whether the config writes a program, or has a script or a unit that seems to create it.
func (c *Config) provides(program string) bool {
	if c.file(program) != nil || c.file("/var/usrlocal"+strings.TrimPrefix(program, "/usr/local")) != nil || slices.Contains(addedToImage, program) {
		return true
	}
	if c.isOfMachineConfigs && slices.Contains(operatorScripts, path.Base(program)) {
		return true
	}
	for _, link := range c.decoded.Storage.Links {
		if strings.HasPrefix(program+"/", link.Path+"/") {
			return true
		}
	}
	creates := regexp.MustCompile(`(?m)(?:>\s*["']?|\b(?:cp|mv|ln|install|tee|curl|wget|chmod)\b.*[/\s"'])(?:\S*/)?` +
		regexp.QuoteMeta(path.Base(program)) + `(?:["'\s]|$)`)
	for _, file := range slices.Concat(c.Files, c.Units) {
		if bytes.Contains(file.content, []byte(path.Base(program))) && creates.Match(file.content) {
			return true
		}
	}
	return false
}
