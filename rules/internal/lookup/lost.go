package lookup

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// OtherClusterReason is why a rule is skipped until the findings of infra-id-mismatch are fixed.
const OtherClusterReason = "some objects belong to another cluster and were left out (see infra-id-mismatch)"

// WhyMaybeLost returns why a machine may be absent only because of a problem with its file, or "" if none can be.
// That problem has its own finding, so a rule on absent machines is then skipped.
func WhyMaybeLost(g *cluster.Generation) manifest.Reason {
	if g.Damaged {
		return "a file could not be read, and it may contain the objects that seem to be missing"
	}
	for _, file := range g.Files {
		for _, lost := range file.NotInstalled {
			if lost.InMachineGroup() && !Has(g, lost.Identity) {
				return "a machine is defined in a file that the installer ignores (see file-not-installed)"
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
