package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the part of file-not-installed that finds what makes the installer discard a user's edits.

// requiredFiles are those by which the installer finds each group of files. Without one, it takes the whole group from its state file.
var requiredFiles = []struct{ name, group string }{
	{name: "manifests/cluster-config.yaml", group: "manifests/"},
	{name: "openshift/99_openshift-cluster-api_master-user-data-secret.yaml", group: "the masters and the ControlPlaneMachineSet"},
	{name: "openshift/99_openshift-cluster-api_worker-user-data-secret.yaml", group: "the worker MachineSets"},
}

// kubeadminFile is another of the installer's Secrets. It shows that the generation has not been cut down to be shared.
const kubeadminFile = "openshift/99_kubeadmin-password-secret.yaml"

func checkRequiredFiles(p *lint.Pass, g *cluster.Generation) {
	kubeadmin, found := findFile(g, kubeadminFile)
	if !found || g.Extent == cluster.NoManifestsDir {
		return
	}
	dir := strings.TrimSuffix(kubeadmin.Path, kubeadminFile)
	for _, required := range requiredFiles {
		if _, found := findFile(g, required.name); found {
			continue
		}
		p.Report(lint.Finding{
			Subject:   required.name,
			Predicate: "is missing, so the installer will discard every change to " + required.group,
			Location:  startOfFile(dir + required.name),
			Fix:       "Restore the file with exactly this name, or generate the manifests again in an empty directory.",
		})
	}
}

func findFile(g *cluster.Generation, name string) (input.File, bool) {
	for _, file := range g.Files {
		if file.Name == name {
			return file, true
		}
	}
	return input.File{}, false
}

// checkRestoredConfig compares an install-config that was put back with the one that the manifests were made from.
func checkRestoredConfig(p *lint.Pass, g *cluster.Generation, file input.File) {
	embedded := g.Clusters[0].Config
	if embedded == nil || len(file.NotInstalled) == 0 {
		return
	}
	changed, original := firstChange(file.NotInstalled[0].Root, embedded.Root)
	if changed == nil {
		return
	}
	p.Report(lint.Finding{
		Severity: lint.Warning,
		Subject:  file.Name,
		Predicate: fmt.Sprintf("%s has changed since the manifests were generated, "+
			"so the installer will discard the manifests and every edit to them", changed.Path().Relative()),
		Location: lint.AtNode(changed),
		Related:  []lint.Related{{Location: lint.AtNode(original), Message: "the value when the manifests were generated"}},
		Fix:      "Move the install-config out of the directory. To apply the change, generate the manifests again in an empty directory.",
	})
}

// firstChange returns the first given value that the embedded config does not have, or nil. It compares in only this
// direction, since the embedded config has its defaults filled in and its credentials blanked.
func firstChange(given, embedded *manifest.Node) (changed, original *manifest.Node) {
	if given.IsEmpty() || given.IsUnknown() {
		return nil, nil
	}
	if given.IsScalar() {
		equal, known := given.Equals(embedded)
		isZero := given.Text() == "0" || given.Text() == "false"
		isOmittedZero := isZero && !embedded.IsSet()
		if equal || !known || isOmittedZero {
			return nil, nil
		}
		return given, embedded
	}
	for i, child := range given.Children() {
		changed, original = firstChange(child, counterpart(given, i, embedded))
		if changed != nil {
			return changed, original
		}
	}
	return nil, nil
}

// counterpart returns the child of embedded that corresponds to a child of given. The installer reads keys in any case.
func counterpart(given *manifest.Node, index int, embedded *manifest.Node) *manifest.Node {
	candidates := embedded.Children()
	if given.IsList() && index < len(candidates) {
		return candidates[index]
	}
	key := given.Children()[index].Name()
	if given.IsMap() {
		for _, candidate := range slices.Backward(candidates) {
			if strings.EqualFold(candidate.Name(), key) {
				return candidate
			}
		}
	}
	return embedded.Key(key)
}
