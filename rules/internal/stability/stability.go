// Package stability holds the rules on what varies between the generations of a series.
package stability

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const masking = "Values that are random by design are ignored: the infraID, the cluster's UUID, certificates and generated " +
	"MAC addresses. Secret values are never compared."

// variationsOf returns what varies in a series, and records in the pass whether every generation was compared.
func variationsOf(p *lint.Pass, series *diff.Series) []diff.Variation {
	variations, complete := series.Variations()
	if complete {
		p.Checked()
	} else {
		p.Skip("the output of one run could not be read completely, so it was left out of the comparison")
	}
	return variations
}

func findingOf(v diff.Variation) lint.Finding {
	what := strings.TrimSpace(v.Subject + " " + strings.Trim(v.Field, "."))
	noun := "values"
	if v.OrderOnly {
		what = "only the order of " + what
		noun = "orders"
	}
	finding := lint.Finding{
		Subject:   v.Subject,
		Message:   fmt.Sprintf("%s varies between runs (%d different %s)", what, len(v.Variants), noun),
		Location:  v.Location,
		Variants:  v.Variants,
		OrderOnly: v.OrderOnly,
		Fix:       fixFor(v),
	}
	for _, other := range v.Others {
		finding.Related = append(finding.Related, lint.Related{Location: other, Message: strings.TrimPrefix(other.Field, ".") + " varies with it"})
	}
	return finding
}

// fixFor returns the advice for a variation, or "" where the rule's own advice fits.
func fixFor(v diff.Variation) string {
	isPlacement := v.Object == manifest.Identity{} && v.Field == ""
	switch {
	case v.OrderOnly:
		return "No action is needed to install. To make the output deterministic, sort the list in the installer."
	case isPlacement && v.Workers:
		return "Sort the zones in the installer (pkg/asset/machines/worker.go). " +
			"As a workaround, list the compute pool's zones in the install-config."
	case isPlacement && v.ControlPlane:
		return "Sort the zones in the installer (pkg/asset/machines/clusterapi.go and master.go). " +
			"As a workaround, list the control plane's zones in the install-config."
	}
	return ""
}
