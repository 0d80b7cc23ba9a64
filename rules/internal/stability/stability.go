// Package stability holds the rules on what varies between the generations of a series.
package stability

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const masking = "What is random by design is masked first: the infraID, the cluster's UUID, certificates and generated " +
	"MAC addresses. Secret values are never compared."

// variationsOf returns what varies in a series, and records in the pass whether every generation was compared.
func variationsOf(p *lint.Pass, series *diff.Series) []diff.Variation {
	variations, complete := series.Variations()
	if complete {
		p.Checked()
	} else {
		p.Skip("a generation that could not be read in full was left out of the comparison")
	}
	return variations
}

func findingOf(v diff.Variation) lint.Finding {
	what := strings.TrimSpace(v.Subject + " " + strings.TrimSuffix(v.Field, "."))
	noun := "values"
	if v.OrderOnly {
		what = "only the order of " + what
		noun = "orders"
	}
	finding := lint.Finding{
		Subject:   v.Subject,
		Message:   fmt.Sprintf("%s varies between generations, with %d %s", what, len(v.Variants), noun),
		Location:  v.Location,
		Variants:  v.Variants,
		OrderOnly: v.OrderOnly,
		Fix:       fixFor(v),
	}
	for _, other := range v.Others {
		finding.Related = append(finding.Related, lint.Related{Location: other, Message: other.Field + " varies with it"})
	}
	return finding
}

// fixFor returns the advice for a variation, or "" where the rule's own advice fits.
func fixFor(v diff.Variation) string {
	isPlacement := v.Object == manifest.Identity{} && v.Field == ""
	switch {
	case v.OrderOnly:
		return "Nothing is needed to install. In the installer, sort the list before it is used."
	case isPlacement && v.Workers:
		return "Name the compute pool's zones in the install-config, so that zonal volumes can be planned too."
	case isPlacement && v.ControlPlane:
		return "Name the control plane's zones in the install-config. In the installer, sort the zones before they are used."
	}
	return ""
}
