// Package credentials holds the rules on where credentials are, and are not.
package credentials

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Exposed is the rule credential-exposed.
var Exposed = lint.Rule{
	ID:       "credential-exposed",
	Severity: lint.Error,
	Summary:  "a credential stands outside a Secret",
	Why:      "Whoever may read that object can read the credential, and it goes into every must-gather.",
	Fix:      "Blank the field, and change the credential if the directory has been shared.",
	Notes: "In the install-config that a ConfigMap holds, every password, username, user and pullSecret must be empty. No password " +
		"of a Secret, or of the config that repeat was given, may stand in another object, plain or in base64; that is a warning " +
		"unless repeat has just generated it. A proxy's address is exempt, and so is a password that could be an ordinary word.",
	Auxiliary: true,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		exposures, searched := g.Exposures()
		if searched {
			p.Checked()
		}
		for _, exposure := range exposures {
			p.Report(findingOf(g, exposure))
		}
	},
}

func findingOf(g *cluster.Generation, exposure cluster.Exposure) lint.Finding {
	// A location that is made so has no value.
	place := lint.At(manifest.Value{Node: exposure.Node})
	_, inConfig, _ := strings.Cut(place.Field, "from_yaml | ")
	finding := lint.Finding{
		Subject:   g.Subject(&manifest.Object{Identity: place.Object}),
		Predicate: "its install-config still has a value at " + inConfig,
		Location:  place,
	}
	if exposure.Source != nil {
		finding.Predicate = place.Field + " holds a copy of a credential"
		finding.Related = []lint.Related{{Location: lint.At(manifest.Value{Node: exposure.Source}), Message: "the credential"}}
		if !g.Fresh {
			finding.Severity = lint.Warning
		}
	}
	return finding
}
