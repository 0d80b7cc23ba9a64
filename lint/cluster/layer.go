package cluster

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Layer is one of the descriptions of a machine. Its values are those of "fix --from" and of the JSON reports.
type Layer string

// The layers.
const (
	LayerCAPI Layer = "capi"
	LayerMAPI Layer = "mapi"
	LayerCPMS Layer = "cpms"
	// LayerWorkers is used only where a comparison groups objects by layer. No [Machine] has it.
	LayerWorkers Layer = "workers"
)

// MasterLayers are the three layers that describe the control plane.
var MasterLayers = []Layer{LayerCAPI, LayerMAPI, LayerCPMS}

// LayerOf returns the layer to which a machine object belongs.
func LayerOf(object manifest.Identity) Layer {
	switch {
	case object.Kind == kindCPMS:
		return LayerCPMS
	case object.Group == groupMAPI:
		return LayerMAPI
	default:
		return LayerCAPI
	}
}

// Title names the layer in a sentence.
func (l Layer) Title() string {
	switch l {
	case LayerCAPI:
		return "Cluster API"
	case LayerMAPI:
		return "Machine API"
	case LayerCPMS:
		return "the ControlPlaneMachineSet"
	case LayerWorkers:
		return "the workers"
	default:
		return "other objects"
	}
}
