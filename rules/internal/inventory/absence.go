package inventory

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const otherClusterReason = "some objects name another cluster, and were left out"

// whyMaybeLost says why a rule on absence holds back: the cause lies with a file, and is reported there.
func whyMaybeLost(g *cluster.Generation) string {
	if g.Damaged {
		return "a file of the generation could not be read, so what is absent may only be lost"
	}
	for _, file := range g.Files {
		for _, lost := range file.Lost {
			isMachine := lost.InMachineGroup()
			if isMachine && !slices.ContainsFunc(g.Objects, func(o *manifest.Object) bool { return o.Identity == lost.Identity }) {
				return "a machine object is in a file that does not get installed"
			}
		}
	}
	return ""
}
