package checker

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// additions are the files of manifests that are checked as a part of a generation, although they are not in its directory.
type additions struct {
	extras []input.Extra
	// infraIDs names the cluster of each object that describes a machine, or has "" if that cannot be told.
	// Any other object is for every generation.
	infraIDs map[*manifest.Object]string
}

// newAdditions works out which cluster each machine in the files belongs to.
func newAdditions(extras []input.Extra) additions {
	// Even an empty model has to wait for the schemas.
	if len(extras) == 0 {
		return additions{}
	}
	all := &input.Input{Kind: input.Standalone}
	for _, extra := range extras {
		all.Objects = append(all.Objects, extra.Objects...)
	}
	infraIDs := map[*manifest.Object]string{}
	for _, c := range cluster.New(all, cluster.Options{}).Clusters {
		for _, m := range c.MachinesAndTemplate() {
			infraIDs[m.Object] = c.InfraID
			infraIDs[m.Owner] = c.InfraID
		}
	}
	return additions{extras: extras, infraIDs: infraIDs}
}

// extrasFor returns the files for the generation with an infraID.
func (a additions) extrasFor(infraID string) []input.Extra {
	isForeign := func(object *manifest.Object) bool {
		own, isMachine := a.infraIDs[object]
		return isMachine && (own == "" || own != infraID)
	}
	var extras []input.Extra
	for _, extra := range a.extras {
		if slices.ContainsFunc(extra.Objects, isForeign) {
			// A file with the machines of several clusters would be split before it is installed.
			extra.Objects = slices.DeleteFunc(slices.Clone(extra.Objects), isForeign)
			extra.Fate = input.Installed
			extra.NotInstalled = nil
		}
		if len(extra.Objects) > 0 {
			extras = append(extras, extra)
		}
	}
	return extras
}

// withHiddenCredentials returns copies of the files in which the finder's credentials are hidden.
func withHiddenCredentials(extras []input.Extra, finder *manifest.CopyFinder) []input.Extra {
	hidden := slices.Clone(extras)
	for i := range hidden {
		hidden[i].Objects = finder.Hide(hidden[i].Objects)
		hidden[i].NotInstalled = finder.Hide(hidden[i].NotInstalled)
	}
	return hidden
}
