// Package install holds the rules on whether an install directory will install.
package install

import (
	"fmt"
	"path"
	"slices"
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
	Summary:  "the installer or the bootstrap will skip, overwrite, discard or choke on a file or a document",
	Why:      "Neither says a word of what it skips, so the object is never made. What they choke on fails the install, some 40 minutes in.",
	Fix: "Put each object in a file of its own, with a name that ends in .yaml, directly in manifests/ or openshift/. " +
		"Only what Cluster API builds goes in cluster-api/.",
	Notes: "The other rules count only what will reach the cluster. A file that is never read is an error if it holds a machine " +
		"object that no other file does, and info if it is only a backup. Loose input is not judged, and nor is a directory with " +
		"none of the installer's own files.",
	Auxiliary: true,
	AppliesTo: applies.Everywhere,
	On:        input.Generations,
	ScansAll:  true,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		if len(g.Files) == 0 {
			return
		}
		p.Checked()
		for _, file := range g.Files {
			if finding, isFault := judge(g, file); isFault {
				finding.Subject = file.Name
				p.Report(finding)
			}
		}
		checkKeyFiles(p, g)
	},
}

const oneEach = "Put each object in a file of its own."

func judge(g *cluster.Generation, file input.File) (finding lint.Finding, isFault bool) {
	finding.Location = manifest.Location{Position: manifest.Position{File: file.Path, Line: 1, Column: 1}}
	if len(file.Lost) > 0 {
		finding.Object, finding.Position = file.Lost[0].Identity, file.Lost[0].Root.Position()
	}
	dir, name := path.Split(file.Name)
	switch file.Fate {
	case input.Installed:
		return finding, false
	case input.FirstDocumentOnly:
		finding.Predicate = "only its first document is read, so this is never made: " + describe(g, file.Lost)
		finding.Fix = oneEach
	case input.HoldsList:
		finding.Predicate = "is a list, which cannot be loaded"
		finding.Fix = oneEach
	case input.HoldsTemplate:
		finding.Severity = lint.Warning
		finding.Predicate = "is a Template, which nothing processes, so this is never made: " + describe(g, file.Lost)
		finding.Fix = "Run oc process --local on it, and put each object in a file of its own."
	case input.HoldsNoObject:
		finding.Predicate = "does not start with an object that has an apiVersion and a kind, so it cannot be loaded"
		finding.Fix = "Remove the file, or complete it. A Butane config must first be converted, with butane."
	case input.Overwritten:
		finding.Predicate = fmt.Sprintf("is overwritten by openshift/%s, so this is lost: %s", name, describe(g, file.Lost))
		finding.Severity, finding.Fix = lossSeverity(g, file, lint.Error), "Rename one of the two files: the bootstrap copies openshift/ over manifests/."
	case input.WrongDirectory:
		finding.Predicate, finding.Fix = misplaced(g, dir, file.Lost[0])
	case input.NeverRead:
		finding.Predicate, finding.Fix = whyNeverRead(dir, name)
		finding.Severity = lossSeverity(g, file, lint.Warning)
		if finding.Severity == lint.Info {
			finding.Fix = "Nothing is needed, if it is a backup or a note."
		}
	case input.BesideManifests:
		return judgeConfig(g, file)
	}
	return finding, true
}

func describe(g *cluster.Generation, objects []*manifest.Object) string {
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

func misplaced(g *cluster.Generation, dir string, object *manifest.Object) (predicate, fix string) {
	if strings.HasPrefix(dir, "cluster-api/") {
		return g.Subject(object) + " never reaches the cluster from here", "Move the file to openshift/."
	}
	if strings.HasSuffix(object.Kind, "Machine") {
		return g.Subject(object) + " is not built from here", "Move the file to cluster-api/machines/."
	}
	return g.Subject(object) + " is not built from here", "Move the file to cluster-api/."
}

func whyNeverRead(dir, name string) (predicate, fix string) {
	switch extension := path.Ext(name); {
	case strings.Count(strings.Replace(dir, "cluster-api/machines/", "cluster-api/", 1), "/") > 1:
		return "is never read, since it is in a subdirectory", "Move the file up a level."
	case extension == ".bu" || extension == ".fcc" || extension == ".rcc":
		return "is a Butane config, which is never read", "Convert it with butane, into a file that ends in .yaml."
	case strings.HasPrefix(name, "."):
		return "is never copied, since its name starts with a dot", "Rename the file."
	}
	return "is never read, since its name does not end in .yaml, .yml or .json, in lower case", "Rename the file."
}

// lossSeverity weighs a file whose objects do not reach the cluster.
func lossSeverity(g *cluster.Generation, file input.File, usual lint.Severity) lint.Severity {
	if len(file.Lost) == 0 && isBackupOrNote(g, file) {
		return lint.Info
	}
	if len(file.Lost) == 0 {
		return usual
	}
	severity := lint.Info
	for _, object := range file.Lost {
		hasTwin := slices.ContainsFunc(g.Objects, func(other *manifest.Object) bool { return other.Identity == object.Identity })
		switch {
		case hasTwin && file.Fate == input.Overwritten:
			severity = max(severity, lint.Warning) // the two may differ
		case hasTwin:
		case object.InMachineGroup():
			return lint.Error
		default:
			severity = max(severity, usual)
		}
	}
	return severity
}

// isBackupOrNote goes by the name: a.yaml.bak or a.bu beside a.yaml, or a README.
func isBackupOrNote(g *cluster.Generation, file input.File) bool {
	stem := func(name string) string {
		stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(name), "."), ".")
		return stem
	}
	lower := strings.ToLower(file.Name)
	mayBeManifest := slices.ContainsFunc([]string{"yaml", "yml", "json", ".bu", ".fcc", ".rcc"}, func(mark string) bool { return strings.Contains(lower, mark) })
	isBackup := slices.ContainsFunc([]string{".bak", ".orig", ".old", ".swp", "~"}, func(ending string) bool { return strings.HasSuffix(lower, ending) })
	return !mayBeManifest || isBackup || slices.ContainsFunc(g.Files, func(other input.File) bool {
		return other.Fate == input.Installed && stem(other.Name) == stem(file.Name)
	})
}
