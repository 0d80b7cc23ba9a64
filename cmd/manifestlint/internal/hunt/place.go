package hunt

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A Place is where in the install-config a setting is tried.
type Place string

// The places. The first four take the settings of a machine pool.
const (
	ControlPlane Place = "controlPlane"
	Compute      Place = "compute"
	DefaultPool  Place = "defaultMachinePlatform"
	Edge         Place = "edge"
	InPlatform   Place = "platform"
	InConfig     Place = "config"
)

var bothPools = []Place{ControlPlane, Compute}

// The paths of the two pools, from the top of the config.
const (
	controlPlanePath = "controlPlane"
	computePath      = "compute[]"
)

func isBothPools(places []Place) bool {
	return slices.Equal(places, bothPools)
}

func otherPool(pool Place) Place {
	if pool == Compute {
		return ControlPlane
	}
	return Compute
}

// layersOf returns the layers that describe a pool's machines.
func layersOf(pool Place) []cluster.Layer {
	if pool == Compute {
		return []cluster.Layer{cluster.LayerWorkers}
	}
	return masterLayers
}

// resolve converts the path of an override to one or two paths from the top of the config.
func (p Place) resolve(path, platform string) []string {
	if fromTop, found := strings.CutPrefix(path, fromTopPrefix); found {
		return []string{fromTop}
	}
	if inPool, found := strings.CutPrefix(path, fromPoolPrefix); found {
		var paths []string
		if p != Compute && p != Edge {
			paths = append(paths, controlPlanePath+"."+inPool)
		}
		if p != ControlPlane {
			paths = append(paths, computePath+"."+inPool)
		}
		return paths
	}
	return []string{p.pathPrefix(platform) + path}
}

// pathPrefix returns what comes before the path of a setting in this place.
func (p Place) pathPrefix(platform string) string {
	platformPrefix := "platform." + platform + "."
	switch p {
	case ControlPlane:
		return controlPlanePath + "." + platformPrefix
	case Compute, Edge:
		return computePath + "." + platformPrefix
	case DefaultPool:
		return platformPrefix + "defaultMachinePlatform."
	case InPlatform:
		return platformPrefix
	default:
		return ""
	}
}
