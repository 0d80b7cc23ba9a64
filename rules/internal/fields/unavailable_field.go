package fields

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// Unavailable is the rule unavailable-field.
var Unavailable = lint.Rule{
	ID:       "unavailable-field",
	Severity: lint.Warning,
	Summary:  "a field exists only in another OpenShift release, or behind a feature gate that is off",
	Why:      "The cluster silently drops a field that it does not know, so the setting has no effect.",
	Fix:      "Remove the field, or use the release or the feature set that the message names.",
	FixInRound: "The installer wrote a field that this release or feature set does not have. Check that it tests the right feature " +
		"gate. If the installer is newer than the built-in schemas, pass its CRDs with --schemas.",
	Notes: "The rule needs to know the release or the feature set; docs/releases.md says where they come from. A field that is empty, " +
		"or has its default value, is not reported.",
	Auxiliary: true,
	On:        input.Manifests,
	ScansAll:  true,
	Check:     checkAvailability,
}

func checkAvailability(p *lint.Pass, g *cluster.Generation) {
	if !g.Target.HasRelease() && g.Target.FeatureSet == "" {
		return
	}
	objects := g.Validate()
	if len(objects) > len(g.KindsWithoutSchema()) {
		p.Checked()
	}
	for _, object := range objects {
		for _, violation := range object.Violations {
			if violation.Class == schema.Unavailable {
				p.Report(findingAtKey(g, object, violation))
			}
		}
	}
}
