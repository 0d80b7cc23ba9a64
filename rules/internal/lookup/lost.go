package lookup

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// OtherClusterReason is why a rule is skipped until the findings of infra-id-mismatch are fixed.
const OtherClusterReason = "some objects name another cluster, and were left out"

// WhyMaybeLost returns why a machine may be absent only because of a problem with its file, or "" if none can be.
// That problem has its own finding, so a rule on absent machines is then skipped.
func WhyMaybeLost(g *cluster.Generation) manifest.Reason {
	if g.Damaged {
		return "a file of the generation could not be read, so what is absent may only be lost"
	}
	for _, file := range g.Files {
		for _, lost := range file.NotInstalled {
			if lost.InMachineGroup() && !Has(g, lost.Identity) {
				return "a machine object is in a file that does not get installed"
			}
		}
	}
	return ""
}

// MayHaveLost reports whether an object of some kind may be absent only because of a problem with its file.
func MayHaveLost(g *cluster.Generation, kind string) bool {
	if g.Damaged {
		return true
	}
	for _, file := range g.Files {
		for _, lost := range file.NotInstalled {
			if lost.Kind == kind && !Has(g, lost.Identity) {
				return true
			}
		}
	}
	return false
}
