package lint

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Layer is one of the descriptions of a cluster's machines. It is empty for the bootstrap machine, and for all other objects.
type Layer string

// The first three describe the masters.
const (
	LayerCAPI    Layer = "capi"
	LayerMAPI    Layer = "mapi"
	LayerCPMS    Layer = "cpms"
	LayerWorkers Layer = "workers"
)

// Title names the layer in a sentence.
func (l Layer) Title() string {
	titles := map[Layer]string{LayerCAPI: "Cluster API", LayerMAPI: "Machine API", LayerCPMS: "the ControlPlaneMachineSet", LayerWorkers: "the workers"}
	return cmp.Or(titles[l], "other objects")
}

func layerOf(object manifest.Identity, role diff.Role) Layer {
	switch {
	case role == diff.Other:
		return ""
	case role == diff.Workers:
		return LayerWorkers
	case object.Kind == "ControlPlaneMachineSet":
		return LayerCPMS
	case object.Group == "machine.openshift.io":
		return LayerMAPI
	}
	return LayerCAPI
}

// Layers lists those that some generation of the series has.
func (s *Series) Layers() []Layer {
	found := map[Layer]bool{}
	for object, role := range s.fold.Roles() {
		found[layerOf(object, role)] = true
	}
	return slices.DeleteFunc([]Layer{LayerCAPI, LayerMAPI, LayerCPMS, LayerWorkers}, func(layer Layer) bool { return !found[layer] })
}
