package inventory

import (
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
	Summary:         "a reference names something that should be in the generation, and is not",
	Why:             "The controller waits for it for ever, or carries on without it.",
	Fix:             "Correct the name, or restore the object.",
	Notes: "Only whole generations are judged. References to Secrets are not, if the installer's own have been removed. A name that " +
		"starts with the infraID must be one that the installer makes; any other may exist in the cloud. It is an error where the " +
		"installer must have written the target, and a warning for a cloud resource, an autoscaler's set and Nutanix's failure domains.",
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Generations,
	// An infrastructureRef may name an object of any kind.
	ScansAll: true,
	Check:    checkReferences,
}

func checkReferences(p *lint.Pass, g *cluster.Generation) {
	if g.Extent <= cluster.NoManifestsDir {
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
		Predicate: fmt.Sprintf("names %q, but that is no %s in this generation", ref.Value, ref.What),
		Location:  lint.At(ref.Value),
	}
	switch {
	case ref.Blank != nil:
		finding.Predicate = fmt.Sprintf("names the Secret %q, which has no value for %s", ref.Value, ref.Blank.Name())
		finding.Related = []lint.Related{{Location: lint.At(manifest.Value{Node: ref.Blank}), Message: "the Secret's key"}}
	case ref.Text.IsEmpty():
		finding.Predicate = fmt.Sprintf("names no %s, though it needs one", ref.What)
	}
	if !ref.MayWork {
		finding.Severity = lint.Error
	}
	return finding
}
