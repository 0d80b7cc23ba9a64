package inventory

import (
	"cmp"
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// DanglingReference is the rule dangling-reference.
var DanglingReference = lint.Rule{
	ID:              "dangling-reference",
	Severity:        lint.Error,
	DefaultSeverity: lint.Warning,
	Summary:         "an object refers to, or needs, something that neither the manifests nor the release will create",
	Why:             "The controller that needs it either waits forever or continues without it.",
	Fix:             "Correct the name, or add the missing object.",
	FixInRound: "If the name comes from the install-config, correct it there. Otherwise this is an installer bug: the object was " +
		"not generated, was given another name, or had its file overwritten by another object.",
	Notes: "It checks namespaces, API groups, the Secrets and ConfigMaps that cluster configuration names and their keys, a " +
		"Subscription's OperatorGroup and catalog, autoscalers, health checks, storage classes, and Cluster API's references. " +
		"Missing Secrets are not reported beside a config, or if the installer's own Secrets have been removed. A cloud resource " +
		"whose name starts with the infraID must be one that the installer creates; any other name may already exist in the cloud. " +
		"A missing object that the installer always writes is an error. Anything that can be created later is a warning.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.GenerationsAndConfigs,
	// An infrastructureRef may name an object of any kind.
	ScansAll: true,
	Check:    checkReferences,
}

func checkReferences(p *lint.Pass, g *cluster.Generation) {
	if g.Kind != input.Config && g.Extent <= cluster.NoManifestsDir {
		return
	}
	if reason := whyObjectsMayBeHidden(g); reason != "" {
		p.Skip(reason)
		return
	}
	for _, ref := range referencesOf(g) {
		if !p.Known(ref.Value) {
			continue
		}
		if ref.Found && ref.Blank == nil {
			p.Checked()
		} else {
			p.Report(danglingFinding(ref))
		}
	}
}

// whyObjectsMayBeHidden returns why the model may lack an object that the directory was meant to have, or "".
func whyObjectsMayBeHidden(g *cluster.Generation) manifest.Reason {
	if reason := lookup.WhyMaybeLost(g); reason != "" {
		return reason
	}
	if len(g.ForeignInfraIDs()) > 0 {
		return lookup.OtherClusterReason
	}
	return ""
}

func danglingFinding(ref reference) lint.Finding {
	finding := lint.Finding{
		Subject:   ref.Subject,
		Predicate: fmt.Sprintf("refers to %s %q, %s", ref.What, ref.Value, cmp.Or(ref.Problem, "which is not in the manifests")),
		Location:  lint.At(ref.Value),
		Fix:       ref.Fix,
	}
	switch {
	case ref.Predicate != "":
		finding.Predicate = ref.Predicate
	case ref.Node.IsFreeText():
		finding.Predicate = fmt.Sprintf("%s names a %s that is not in the manifests", ref.Node.Path().Relative(), ref.What)
		finding.Value = ""
	case ref.What == "Namespace":
		finding.Predicate = fmt.Sprintf("needs the namespace %q, which neither the release nor a manifest creates", ref.Value)
		finding.Fix = "Add the Namespace, in a file of its own. The bootstrap tries to create an object until it succeeds or times out."
	case ref.Blank != nil:
		finding.Predicate = fmt.Sprintf("refers to %s %q, which has no value for the key %q", ref.What, ref.Value, ref.Blank.Name())
		finding.Related = []lint.Related{{Location: lint.At(manifest.Value{Node: ref.Blank}), Message: "the missing or empty key"}}
	case ref.Text.IsEmpty():
		finding.Predicate = fmt.Sprintf("must refer to a %s, but the name is empty", ref.What)
	}
	if !ref.MayWork {
		finding.Severity = lint.Error
	}
	return finding
}
