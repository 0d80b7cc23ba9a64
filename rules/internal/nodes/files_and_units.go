package nodes

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the part of machineconfig-contents that looks at all the files and units of a role together.

func (n *nodeConfig) checkFileContents() {
	for _, file := range n.ownOf(slices.Concat(n.written.Files, n.written.Units)) {
		for _, defect := range n.written.ContentDefects(file.File) {
			// Outside an install directory, a script may yet fill in the text.
			if !file.Generation.Kind.IsGeneration() && (defect.IsPlaceholder || file.Entry.Key("contents").IsPlaceholder()) {
				continue
			}
			name := file.Name
			if defect.Line > 0 {
				name += fmt.Sprintf(", at its line %d,", defect.Line)
			}
			file.Report(lint.Warning, nameField(file.Entry), name+" "+defect.Predicate)
		}
	}
}

// nameField returns the path of a file's entry, or the name of a unit's.
func nameField(entry *manifest.Node) *manifest.Node {
	if entry.Has("path") {
		return entry.Key("path")
	}
	return entry.Key("name")
}

// checkUnitsStart reports a new unit that neither its own settings nor another unit will start.
func (n *nodeConfig) checkUnitsStart() {
	for _, unit := range n.ownOf(n.written.Units) {
		entry := unit.Entry
		isStartable := slices.Contains([]string{".mount", ".path", ".service", ".timer"}, path.Ext(unit.Name)) && !strings.Contains(unit.Name, "@")
		if !isStartable || entry.Key("contents").IsEmpty() || entry.Key("mask").IsTrue() || entry.Key("dropins").IsSet() {
			continue
		}
		enabled := entry.Key("enabled")
		switch {
		case enabled.IsTrue() && !unit.HasInstallTarget() && !entry.Key("contents").IsPlaceholder() && !n.hasTrigger(unit):
			unit.Report(lint.Warning, enabled, unit.Name+" is enabled, but has no WantedBy in an [Install] section, so nothing starts it")
		case !enabled.IsSet() && !entry.Has("enable") && unit.HasInstallTarget() && n.isWhole && !n.hasTrigger(unit):
			unit.Report(lint.Warning, entry.Key("name"), unit.Name+" is never started; add enabled: true to it")
		}
	}
}

// hasTrigger reports whether another unit may start a unit: one that names it, or a timer or the like with the same name.
func (n *nodeConfig) hasTrigger(unit writtenFile) bool {
	stem := strings.TrimSuffix(unit.Name, path.Ext(unit.Name))
	for _, other := range n.written.Units {
		isTrigger := slices.Contains([]string{stem + ".automount", stem + ".path", stem + ".socket", stem + ".timer"}, other.Name)
		if other.Name != unit.Name && isTrigger {
			return true
		}
	}
	// Another unit can order itself after a mount without starting it, and usually does.
	return path.Ext(unit.Name) != ".mount" && n.written.IsMentionedElsewhere(unit.Name, unit.File)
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
		if unit.Name == "kdump.service" && unit.Entry.Key("enabled").IsTrue() && n.isWhole {
			unit.Report(lint.Warning, unit.Entry.Key("name"), "kdump.service is enabled, but no crashkernel= argument reserves memory for it")
		}
	}
}
