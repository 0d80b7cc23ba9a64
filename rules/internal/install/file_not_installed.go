// Package install holds the rules on whether an install directory will install.
package install

import (
	"fmt"
	"path"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// FileNotInstalled is the rule file-not-installed.
var FileNotInstalled = lint.Rule{
	ID:       "file-not-installed",
	Severity: lint.Error,
	Summary:  "the installer or the bootstrap will skip, overwrite, discard or fail to load a file or a YAML document",
	Why: "A skipped file causes no message, and its objects are never created. A file that cannot be loaded fails the " +
		"install after about 40 minutes.",
	Fix: "Put each object in its own .yaml file, directly in manifests/ or openshift/. Only the objects that Cluster API " +
		"creates during the install belong in cluster-api/.",
	FixInRound: "The installer wrote a file that will not be installed, or left out one that it needs. That is an installer bug: " +
		"search pkg/asset for the file's name.",
	Notes: "The other rules see only the objects that will reach the cluster. A file that is never read is an error if it has " +
		"a machine object that no other file has, and info if it is only a backup. Standalone files are not checked, nor is a " +
		"directory with neither a config nor any of the installer's own files. Beside a config, a finding is at most a warning.",
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	On:        input.GenerationsAndConfigs,
	ScansAll:  true,
	Check:     checkFiles,
}

func checkFiles(p *lint.Pass, g *cluster.Generation) {
	if len(g.Files) == 0 {
		return // the directory is not the installer's
	}
	p.Checked()
	for _, file := range g.Files {
		switch file.Fate {
		case input.Installed:
			continue
		case input.BesideManifests:
			checkRestoredConfig(p, g, file)
		case input.InTopDirectory:
			checkTopFile(p, g, file)
		default:
			finding := fileFinding(g, file)
			// A script of the user's may yet split or copy the file, or apply it after the install.
			if g.Kind == input.Config && finding.Severity != lint.Info {
				finding.Severity = lint.Warning
			}
			p.Report(finding)
		}
	}
	if g.Input.Stage == input.StageManifests {
		checkRequiredFiles(p, g)
	}
	if g.Kind.IsGeneration() {
		checkNamedFiles(p, g)
	}
}

// checkTopFile reports a manifest at the top of the install directory, unless it was copied to where it is read.
// That is mostly info, since people also keep there what they apply after the install. They rarely do that with a MachineConfig,
// which then reboots every node, or with the cluster network's settings.
func checkTopFile(p *lint.Pass, g *cluster.Generation, file input.File) {
	for _, object := range file.NotInstalled {
		if isInAnotherFile(g, object) {
			continue
		}
		severity := lint.Info
		isForInstall := object.Kind == "MachineConfig" || object.Is("operator.openshift.io", "Network")
		if isForInstall && g.Input.Stage == input.StageManifests {
			severity = lint.Warning
		}
		p.Report(lint.Finding{
			Severity:  severity,
			Subject:   file.Name,
			Predicate: "is not in openshift/, so the installer will not create " + g.Subject(object),
			Location:  manifest.Location{Object: object.Identity, Position: object.Root.Position()},
			Fix:       "Move the file to openshift/, unless you mean to apply it after the install.",
		})
		return
	}
}

// isInAnotherFile reports whether an object that is not installed from its own file reaches the cluster anyway.
// Beside a config, the other rules see such an object too, so it has to be told from itself.
func isInAnotherFile(g *cluster.Generation, lost *manifest.Object) bool {
	for _, object := range g.Objects {
		if object.Identity == lost.Identity && object.Root.Position() != lost.Root.Position() {
			return true
		}
	}
	return false
}

const splitFileFix = "Put each object in its own file."

// fileFinding returns the finding for a file that does not reach the cluster whole.
func fileFinding(g *cluster.Generation, file input.File) lint.Finding {
	finding := lint.Finding{Subject: file.Name, Location: startOfFile(file.Path)}
	if len(file.NotInstalled) > 0 {
		finding.Object = file.NotInstalled[0].Identity
		finding.Position = file.NotInstalled[0].Root.Position()
	}
	dir, name := path.Split(file.Name)
	switch file.Fate {
	case input.FirstDocumentOnly:
		finding.Predicate = "only the first YAML document is read, so the rest is never created: " + listObjects(g, file.NotInstalled)
		finding.Fix = splitFileFix
	case input.HoldsList:
		finding.Predicate = "contains a list of objects, which the bootstrap cannot load"
		finding.Fix = splitFileFix
	case input.HoldsTemplate:
		finding.Severity = lint.Warning
		finding.Predicate = "is a Template, which is not processed during an install, so its objects are never created: " + listObjects(g, file.NotInstalled)
		finding.Fix = `Run "oc process --local" on it, and put each object in its own file.`
	case input.HoldsNoObject:
		finding.Predicate = "does not start with an object that has an apiVersion and a kind, so the bootstrap cannot load it"
		finding.Fix = "Add apiVersion and kind, or remove the file. If it is a Butane config, convert it with butane first."
	case input.Overwritten:
		finding.Predicate = fmt.Sprintf("is overwritten by openshift/%s, so its objects are lost: %s", name, listObjects(g, file.NotInstalled))
		finding.Severity = lossSeverity(g, file, lint.Error)
		finding.Fix = "Rename one of the two files: the bootstrap copies openshift/ over manifests/."
	case input.NotPacked:
		finding.Predicate = "is not among the manifests that the installer has consumed, so it will not be installed"
		finding.Severity = lossSeverity(g, file, lint.Warning)
		finding.Fix = `Add extra manifests after "create manifests" and before "create ignition-configs", in a new directory.`
		finding.FixInRound = "The installer wrote this manifest, but left it out of bootstrap.ign: see pkg/asset/ignition/bootstrap."
		if g.Kind.IsRound() {
			finding.Severity = lint.Error
			finding.Predicate = "was written by \"create manifests\", but is not in bootstrap.ign, so it will not be installed"
		}
	case input.NotReadByAgent:
		finding.Predicate = "is never read: the agent-based installer takes extra manifests only from .yaml and .yml files directly in openshift/"
		finding.Severity = lossSeverity(g, file, lint.Warning)
		finding.Fix = "Move the file to openshift/, unless you mean to apply it after the install."
	case input.WrongDirectory:
		finding.Predicate, finding.Fix = whyMisplaced(g, dir, file.NotInstalled[0])
	case input.NeverRead:
		finding.Predicate, finding.Fix = whyNeverRead(dir, name)
		finding.Severity = lossSeverity(g, file, lint.Warning)
		if finding.Severity == lint.Info {
			finding.Fix = "No action is needed if the file is a backup or a note."
			finding.NeedsNoAction = isBackupOrNote(g, file)
		}
	}
	return finding
}

func startOfFile(path string) manifest.Location {
	return manifest.Location{Position: manifest.Position{File: path, Line: 1, Column: 1}}
}

// listObjects names the first few objects, and counts the others.
func listObjects(g *cluster.Generation, objects []*manifest.Object) string {
	const most = 3
	var names []string
	for _, object := range objects[:min(len(objects), most)] {
		names = append(names, g.Subject(object))
	}
	if len(objects) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(objects)-most)
	}
	return strings.Join(names, ", ")
}

func whyMisplaced(g *cluster.Generation, dir string, object *manifest.Object) (predicate, fix string) {
	if strings.HasPrefix(dir, "cluster-api/") {
		return g.Subject(object) + " is never applied to the cluster, because the file is in " + dir, "Move the file to openshift/."
	}
	if strings.HasSuffix(object.Kind, "Machine") {
		return g.Subject(object) + " is not created by Cluster API, because the file is in " + dir, "Move the file to cluster-api/machines/."
	}
	return g.Subject(object) + " is not created by Cluster API, because the file is in " + dir, "Move the file to cluster-api/."
}

func whyNeverRead(dir, name string) (predicate, fix string) {
	extension := path.Ext(name)
	isInSubdirectory := strings.Count(dir, "/") > 1 && dir != "cluster-api/machines/"
	switch {
	case isInSubdirectory:
		return "is never read, because it is in a subdirectory", "Move the file out of the subdirectory."
	case extension == ".bu" || extension == ".fcc" || extension == ".rcc":
		return "is a Butane config, which is never read", "Convert it to a .yaml file with butane."
	case strings.HasPrefix(name, "."):
		return "is never copied, because its name starts with a dot", "Rename the file."
	}
	return "is never read, because its name does not end in .yaml, .yml or .json (in lower case)", "Rename the file."
}

// lossSeverity returns the severity for a file whose objects do not reach the cluster.
// It is lower than usual if other files have the same objects, and an error if a machine is lost.
func lossSeverity(g *cluster.Generation, file input.File, usual lint.Severity) lint.Severity {
	if len(file.NotInstalled) == 0 {
		if isBackupOrNote(g, file) {
			return lint.Info
		}
		return usual
	}
	severity := lint.Info
	for _, object := range file.NotInstalled {
		if isInAnotherFile(g, object) {
			if file.Fate == input.Overwritten {
				severity = max(severity, lint.Warning) // the two may differ
			}
			continue
		}
		if object.InMachineGroup() {
			return lint.Error
		}
		severity = max(severity, usual)
	}
	return severity
}

// isBackupOrNote reports whether a file's name shows that it is not meant to be installed: a.yaml.bak, a.bu beside a.yaml, or a README.
func isBackupOrNote(g *cluster.Generation, file input.File) bool {
	name := strings.ToLower(file.Name)
	if !mayBeManifest(name) {
		return true
	}
	for _, ending := range []string{".bak", ".orig", ".old", ".swp", "~"} {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	for _, other := range g.Files {
		if other.Fate == input.Installed && stemOf(other.Name) == stemOf(file.Name) {
			return true
		}
	}
	return false
}

func mayBeManifest(name string) bool {
	for _, format := range []string{"yaml", "yml", "json", ".bu", ".fcc", ".rcc"} {
		if strings.Contains(name, format) {
			return true
		}
	}
	return false
}

// stemOf returns a file's name without its directory, leading dots and extensions.
func stemOf(name string) string {
	stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(name), "."), ".")
	return stem
}
