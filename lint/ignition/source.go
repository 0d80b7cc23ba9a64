package ignition

import (
	"errors"

	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Source says what the contents of a MachineConfig's file are like. It holds none of their text, which may be secret.
type Source struct {
	// IsRemote is true if the source is a URL other than a data: URL.
	IsRemote bool
	// IsBadGzip is true if the contents are marked as compressed, and cannot be expanded.
	IsBadGzip bool
}

// maxSourceBytes limits how much of one file InspectSource expands.
const maxSourceBytes = 1 << 20

// InspectSource decodes the contents of an item of storage.files. A source that is a placeholder gives the zero value.
func InspectSource(contents *manifest.Node) Source {
	source := contents.Key("source")
	if source.IsPlaceholder() {
		return Source{}
	}
	resource := types.Resource{Source: new(source.Content().Reveal()), Compression: new(contents.Key("compression").Text())}
	_, err := contentOf(resource, maxSourceBytes)
	return Source{IsRemote: errors.Is(err, errRemote), IsBadGzip: errors.Is(err, errBadGzip)}
}
