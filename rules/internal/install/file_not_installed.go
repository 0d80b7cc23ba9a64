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
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// FileNotInstalled is the rule file-not-installed.
var FileNotInstalled = lint.Rule{
	ID:       "file-not-installed",
	Severity: lint.Error,
	Summary:  "the installer or the bootstrap will skip, overwrite, discard or choke on a file or a document",
	Why: "Neither says a word of what it skips, so the object is never made. What they choke on fails the install, some 40 " +
		"minutes in.",
	Fix: "Put each object in a file of its own, with a name that ends in .yaml, directly in manifests/ or openshift/. " +
		"Only what Cluster API builds goes in cluster-api/.",
	Notes: "The other rules count only what will reach the cluster. A file that is never read is an error if it holds a machine " +
		"object that no other file does, and info if it is only a backup. Loose input is not judged, and nor is a directory with " +
		"none of the installer's own files.",
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	On:        input.Generations,
	ScansAll:  true,
	Check:     checkFiles,
}

func checkFiles(p *lint.Pass, g *cluster.Generation) {
	if len(g.Files) == 0 {
		return // the directory is not the installer's
	}
	p.Checked()
	for _, file := range g.Files {
		if file.Fate == input.BesideManifests {
			checkRestoredConfig(p, g, file)
		} else if file.Fate != input.Installed {
			p.Report(fileFinding(g, file))
		}
	}
	checkRequiredFiles(p, g)
}

const splitFileFix = "Put each object in a file of its own."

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
		finding.Predicate = "only its first document is read, so this is never made: " + listObjects(g, file.NotInstalled)
		finding.Fix = splitFileFix
	case input.HoldsList:
		finding.Predicate = "is a list, which cannot be loaded"
		finding.Fix = splitFileFix
	case input.HoldsTemplate:
		finding.Severity = lint.Warning
		finding.Predicate = "is a Template, which nothing processes, so this is never made: " + listObjects(g, file.NotInstalled)
		finding.Fix = "Run oc process --local on it, and put each object in a file of its own."
	case input.HoldsNoObject:
		finding.Predicate = "does not start with an object that has an apiVersion and a kind, so it cannot be loaded"
		finding.Fix = "Remove the file, or complete it. A Butane config must first be converted, with butane."
	case input.Overwritten:
		finding.Predicate = fmt.Sprintf("is overwritten by openshift/%s, so this is lost: %s", name, listObjects(g, file.NotInstalled))
		finding.Severity = lossSeverity(g, file, lint.Error)
		finding.Fix = "Rename one of the two files: the bootstrap copies openshift/ over manifests/."
	case input.WrongDirectory:
		finding.Predicate, finding.Fix = whyMisplaced(g, dir, file.NotInstalled[0])
	case input.NeverRead:
		finding.Predicate, finding.Fix = whyNeverRead(dir, name)
		finding.Severity = lossSeverity(g, file, lint.Warning)
		if finding.Severity == lint.Info {
			finding.Fix = "Nothing is needed, if it is a backup or a note."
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
		return g.Subject(object) + " never reaches the cluster from here", "Move the file to openshift/."
	}
	if strings.HasSuffix(object.Kind, "Machine") {
		return g.Subject(object) + " is not built from here", "Move the file to cluster-api/machines/."
	}
	return g.Subject(object) + " is not built from here", "Move the file to cluster-api/."
}

func whyNeverRead(dir, name string) (predicate, fix string) {
	extension := path.Ext(name)
	isInSubdirectory := strings.Count(dir, "/") > 1 && dir != "cluster-api/machines/"
	switch {
	case isInSubdirectory:
		return "is never read, since it is in a subdirectory", "Move the file up a level."
	case extension == ".bu" || extension == ".fcc" || extension == ".rcc":
		return "is a Butane config, which is never read", "Convert it with butane, into a file that ends in .yaml."
	case strings.HasPrefix(name, "."):
		return "is never copied, since its name starts with a dot", "Rename the file."
	}
	return "is never read, since its name does not end in .yaml, .yml or .json, in lower case", "Rename the file."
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
		if lookup.Has(g, object.Identity) {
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
