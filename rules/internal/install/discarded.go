package install

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The installer finds each group of files by one of them. Without that one, it takes the whole group from its state file.
var keyFiles = []struct{ name, group string }{
	{"manifests/cluster-config.yaml", "manifests/"},
	{"openshift/99_openshift-cluster-api_master-user-data-secret.yaml", "the masters and the ControlPlaneMachineSet"},
	{"openshift/99_openshift-cluster-api_worker-user-data-secret.yaml", "the worker MachineSets"},
}

// Another of the installer's Secrets shows that the generation has not been cut down to be shared.
const witnessFile = "openshift/99_kubeadmin-password-secret.yaml"

func checkKeyFiles(p *lint.Pass, g *cluster.Generation) {
	find := func(name string) int {
		return slices.IndexFunc(g.Files, func(file input.File) bool { return file.Name == name })
	}
	witness := find(witnessFile)
	if witness < 0 || g.Extent == cluster.Excerpt {
		return
	}
	for _, key := range keyFiles {
		if find(key.name) < 0 {
			p.Report(lint.Finding{
				Subject:   key.name,
				Predicate: "is missing, so the installer discards every change to " + key.group,
				Location:  manifest.Location{Position: manifest.Position{File: strings.TrimSuffix(g.Files[witness].Path, witnessFile) + key.name, Line: 1, Column: 1}},
				Fix:       "Restore the file, under that very name, or generate again in an empty directory.",
			})
		}
	}
}

// judgeConfig holds an install-config that was put back against the one that the manifests were made from.
func judgeConfig(g *cluster.Generation, file input.File) (finding lint.Finding, isFault bool) {
	embedded := g.Clusters[0].Config
	if embedded == nil || len(file.Lost) == 0 {
		return finding, false
	}
	changed, original := firstChange(file.Lost[0].Root, embedded.Root)
	if changed == nil {
		return finding, false
	}
	return lint.Finding{
		Severity:  lint.Warning,
		Predicate: "differs from the one that the manifests were made from, at " + changed.Path().String() + ", so the installer will discard them and every edit to them",
		Location:  lint.AtNode(changed),
		Related:   []lint.Related{{Location: lint.AtNode(original), Message: "what the manifests were made from"}},
		Fix:       "Keep the install-config outside the directory. To apply the change, generate again in an empty directory.",
	}, true
}

// firstChange finds a value that is given, and that the embedded config does not have. That one has
// its defaults filled in and its credentials blanked, so only this direction tells.
func firstChange(given, embedded *manifest.Node) (changed, original *manifest.Node) {
	switch {
	case given.IsEmpty() || given.IsUnknown():
		return nil, nil
	case given.IsScalar():
		equal, known := given.Equals(embedded)
		isOmittedZero := !embedded.IsSet() && (given.Text() == "0" || given.Text() == "false")
		if equal || !known || isOmittedZero {
			return nil, nil
		}
		return given, embedded
	}
	for i, child := range given.Children() {
		twin := embedded.Key(child.Name())
		for j, candidate := range embedded.Children() {
			// The installer reads keys in any case.
			if given.IsList() && i == j || given.IsMap() && strings.EqualFold(candidate.Name(), child.Name()) {
				twin = candidate
			}
		}
		if changed, original := firstChange(child, twin); changed != nil {
			return changed, original
		}
	}
	return nil, nil
}
