package lint

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// withCredentialsHidden returns the input with each known credential hidden wherever it appears.
// Findings, comparisons and evidence are all made from the result, so none of them can show one.
func (from job) withCredentialsHidden() job {
	from.credentials = slices.Concat(from.set.Credentials(), from.credentials)
	finder := manifest.NewCopyFinder(from.credentials, from.set.Objects)
	if finder.IsEmpty() {
		return from
	}

	set := *from.set
	set.Objects = finder.Hide(set.Objects)
	set.Files = slices.Clone(set.Files)
	for i := range set.Files {
		set.Files[i].Lost = finder.Hide(set.Files[i].Lost)
	}
	from.set = &set

	from.dump = finder.Hide(from.dump)
	guests := map[string][]*manifest.Object{}
	for infraID, objects := range from.guests {
		guests[infraID] = finder.Hide(objects)
	}
	from.guests = guests
	if from.givenConfig != nil {
		from.givenConfig = finder.Hide([]*manifest.Object{from.givenConfig})[0]
	}
	return from
}
