package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Generation is the output of one installer run, or else all of the loose input.
type Generation struct {
	// Loose is set for files that are in no install directory.
	Loose bool
	// Partial is set for an install directory with no manifests/, which is an excerpt.
	Partial bool
	// Fresh is set for what the installer has just written, which nobody can have edited.
	Fresh bool
	// Damaged is set if a file could not be read, so that what is absent may only be lost.
	Damaged bool
	// HasForeignMasters is set if masters were left out of a generation for naming another cluster.
	HasForeignMasters bool

	// Release is the installer's. It is zero for loose input.
	Release Release

	Objects []*manifest.Object
	// Files says what becomes of each file of an install directory.
	Files []input.File
	Log   *input.Log
	// Clusters has one entry for a generation, and one for each infraID in loose input.
	// The largest comes first.
	Clusters []*Cluster
	// InfraIDs are all the places that name a cluster.
	InfraIDs []manifest.Value
	// Configs are the install-configs, both plain and embedded.
	Configs []*InstallConfig
	// Defects are the values that keep a machine from being read.
	Defects []Defect

	layers    []string
	inspector *inspector
}

// A Defect is a part of an object that is missing, or has the wrong type.
type Defect struct {
	Node    *manifest.Node
	Message string
}

// Options say what is known beside a set's own objects.
type Options struct {
	// Schemas is nil for the built-in ones.
	Schemas *Schemas
	Fields  []Field
	// Fresh is set for what the installer has just written, and GivenConfig is then its input, or nil.
	Fresh       bool
	GivenConfig *manifest.Object
	// Dump has the live objects that were given beside a generation.
	Dump []*manifest.Object
}

// New builds the view of a loaded set.
func New(set *input.Input) *Generation { return NewWith(set, Options{}) }

// NewWith is New with options.
func NewWith(set *input.Input, options Options) *Generation {
	g := &Generation{
		Loose:   set.Dir == "",
		Partial: set.Dir != "" && !slices.Contains(set.Layers, "manifests"),
		Fresh:   options.Fresh,
		Damaged: set.Dir != "" && len(set.Problems) > 0,
		Objects: withoutLiveRepeats(set.Objects),
		Files:   set.Files,
		Log:     set.Log,
		layers:  set.Layers,
	}
	g.inspector = newInspector(g, set, options.Schemas)
	if !g.Loose {
		g.Release = releaseOf(g.Objects)
	}
	g.findConfigs()
	g.groupByInfraID()
	nodes := indexNodes(g.Objects)
	for _, c := range g.Clusters {
		c.nodes = nodes
		c.options = options
		c.Config, c.inspector = g.configFor(c), g.inspector
		c.GivenConfig = c.Config.madeFrom(options.GivenConfig)
		c.build(options.Fields)
		c.forTable.MayHaveTerraform = !g.Release.IsSince(4, 18)
		g.Defects = append(g.Defects, c.defects()...)
	}
	return g
}

// IsWhole reports whether the generation has the directories that every installer run writes,
// with its Infrastructure and its install-config.
func (g *Generation) IsWhole() bool {
	return !g.Loose && !g.Partial && slices.Contains(g.layers, "openshift") &&
		g.Clusters[0].infrastructure != nil && g.Clusters[0].Config != nil
}

// HasSecrets reports whether the installer's own Secrets are there. They are rightly stripped from whatever gets shared.
func (g *Generation) HasSecrets() bool {
	return slices.ContainsFunc(g.Objects, func(o *manifest.Object) bool {
		name := strings.TrimSuffix(o.Name, "-managed") // as on bare metal
		return (name == "master-user-data" || name == "worker-user-data") && o.Is("", "Secret")
	})
}

// IsUncut reports whether a whole generation has most of the cluster's configuration that every
// run writes. It has then not been cut down to its machines, and what is absent is missing.
func (g *Generation) IsUncut() bool {
	always := []string{"DNS", "FeatureGate", "Ingress", "Network", "Proxy"}
	present := 0
	for _, object := range g.Objects {
		if object.Group == groupConfig && slices.Contains(always, object.Kind) {
			present++
		}
	}
	return g.IsWhole() && present > len(always)/2
}

// withoutLiveRepeats drops the second copy of a live object: a must-gather saves many both
// alone and in a list.
func withoutLiveRepeats(objects []*manifest.Object) []*manifest.Object {
	type liveKey struct {
		manifest.Identity
		uid string
	}
	seen := map[liveKey]bool{}
	kept := make([]*manifest.Object, 0, len(objects))
	for _, object := range objects {
		if object.IsLive() {
			key := liveKey{object.Identity, object.Root.Get("metadata.uid").Text()}
			if seen[key] {
				continue
			}
			seen[key] = true
		}
		kept = append(kept, object)
	}
	return kept
}

// MachineObjects lists the objects that describe machines and their network. It is an allow-list
// of kinds, none of which is meant to hold a credential.
func (g *Generation) MachineObjects() []*manifest.Object {
	return slices.DeleteFunc(slices.Clone(g.Objects), func(o *manifest.Object) bool {
		return !describesMachines(o) || o.Group == groupInfra && tableOf(o) == nil
	})
}

// Subject names an object in a way that is the same in every generation.
func (g *Generation) Subject(object *manifest.Object) string {
	if c := g.ClusterNaming(object); c != nil {
		return c.Subject(object.Identity)
	}
	return object.String()
}
