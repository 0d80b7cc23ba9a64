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

// reportThose makes a rule's check from its share of the variations.
func reportThose(mine func(diff.Variation) bool) func(*lint.Pass, *diff.Series) {
	return func(p *lint.Pass, series *diff.Series) {
		variations, complete := series.Variations()
		if complete {
			p.Checked()
		} else {
			p.Skip("a generation that could not be read in full was left out of the comparison")
		}
		for _, variation := range variations {
			if mine(variation) {
				p.Report(findingOf(variation))
			}
		}
	}
}

func findingOf(v diff.Variation) lint.Finding {
	what, noun := strings.TrimSpace(v.Subject+" "+strings.TrimSuffix(v.Field, ".")), "values"
	if v.OrderOnly {
		what, noun = "only the order of "+what, "orders"
	}
	finding := lint.Finding{
		Subject:   v.Subject,
		Message:   fmt.Sprintf("%s varies between generations, with %d %s", what, len(v.Variants), noun),
		Location:  v.Location,
		Variants:  v.Variants,
		OrderOnly: v.OrderOnly,
	}
	finding.Fix = fixFor(v)
	for _, other := range v.Others {
		finding.Related = append(finding.Related, lint.Related{Location: other, Message: other.Field + " varies with it"})
	}
	return finding
}

// fixFor is empty where the rule's own advice fits.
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
