package cluster

import (
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/schema"
)

// A Generation is the model of one input: the output of one installer run, or else all the standalone files.
type Generation struct {
	// Input is what the model was built from.
	Input  *input.Input
	Kind   input.Kind
	Extent Extent
	// Damaged is set if a file of an install directory could not be read, so that what is absent may only be lost.
	Damaged bool
	// HasForeignMasters is set if masters were left out of the model because they name another cluster.
	HasForeignMasters bool
	// Target is the release and the feature set that the input is meant for, as far as they are known.
	Target release.Target
	// StatedVersion is where the installer recorded its version. It is nil for a development build.
	StatedVersion *manifest.Node

	Objects []*manifest.Object
	// Files says what the installer does with each file of an install directory.
	Files []input.File
	Log   *input.Log

	// Clusters has exactly one entry for an install directory or a config, and one for each infraID in standalone files.
	// The largest comes first.
	Clusters []*Cluster
	// InfraIDs are all the places that name a cluster.
	InfraIDs []manifest.Value
	// Configs are the install-configs, both plain and embedded.
	Configs []*InstallConfig
	// Problems are the missing or mistyped values that keep a machine or an install-config from being read.
	Problems []manifest.Problem

	options   Options
	nodes     nodeIndex
	validator *validator
}

// An Extent says how much of the installer's output an input holds, and so whether something that is
// absent from it is missing. The values are in rising order.
type Extent int

// The extents.
const (
	// StandaloneFiles are standalone files, which may come from any number of clusters, or the extra manifests of a config.
	StandaloneFiles Extent = iota
	// NoManifestsDir is an install directory with no manifests/.
	NoManifestsDir
	// MissingCoreFiles has manifests/, but lacks one of the core files: openshift/, the Infrastructure or the install-config.
	MissingCoreFiles
	// CoreFilesOnly has all of those, but most of the cluster's configuration was removed, as in a bug report.
	CoreFilesOnly
	// Complete has most of the configuration that every run writes. Its Secrets may still have been removed.
	Complete
)

// Options say what is known besides an input's own objects.
type Options struct {
	// Schemas is nil for the built-in ones.
	Schemas *schema.Library
	Fields  []Field
	// Assumed is the release and the feature set of input that does not state its own.
	Assumed release.Target
	// GivenConfig is the install-config from which a round was generated, or nil.
	GivenConfig *manifest.Object
	// Dump has the objects of a running cluster that were given beside an install directory.
	Dump []*manifest.Object
}

// New builds the model of an input.
func New(in *input.Input, options Options) *Generation {
	if options.Schemas == nil {
		options.Schemas = schema.Builtin()
	}
	return newGeneration(in, options, nil)
}

// AfterEdit builds the model of a copy of g's input in which some objects were replaced. It does not validate the others again.
func (g *Generation) AfterEdit(edited *input.Input) *Generation {
	return newGeneration(edited, g.options, g.validator.checked)
}

func newGeneration(in *input.Input, options Options, validated map[*manifest.Object]*schema.Validation) *Generation {
	g := &Generation{
		Input:   in,
		Kind:    in.Kind,
		Objects: withoutLiveRepeats(in.Objects),
		Files:   in.Files,
		Log:     in.Log,
		options: options,
	}
	if g.Kind.IsOneCluster() {
		g.Damaged = len(in.Problems) > 0
	}
	g.nodes = indexNodes(g.Objects)
	g.findConfigs()
	g.groupByInfraID()
	for _, c := range g.Clusters {
		c.findContext()
	}
	g.findTarget()
	g.Extent = g.findExtent(in)
	g.validator = newValidator(g)
	maps.Copy(g.validator.checked, validated)
	for _, c := range g.Clusters {
		c.buildMachines()
		g.Problems = append(g.Problems, c.problems()...)
	}
	return g
}

// findExtent classifies how complete the input is. The clusters' Infrastructure and Config must have been found.
func (g *Generation) findExtent(in *input.Input) Extent {
	if !g.Kind.IsGeneration() {
		return StandaloneFiles
	}
	if in.LacksManifestsDir {
		return NoManifestsDir
	}
	c := g.Clusters[0]
	if in.LacksOpenShiftDir || c.Infrastructure == nil || c.Config == nil {
		return MissingCoreFiles
	}
	alwaysWritten := []string{"DNS", "FeatureGate", "Ingress", "Network", "Proxy"}
	present := 0
	for _, object := range g.Objects {
		if object.Group == groupConfig && slices.Contains(alwaysWritten, object.Kind) {
			present++
		}
	}
	if present <= len(alwaysWritten)/2 {
		return CoreFilesOnly
	}
	return Complete
}

// withoutLiveRepeats drops the second copy of a live object: a must-gather saves many both alone and in a list.
func withoutLiveRepeats(objects []*manifest.Object) []*manifest.Object {
	type liveKey struct {
		identity manifest.Identity
		uid      string
	}
	seen := map[liveKey]bool{}
	kept := make([]*manifest.Object, 0, len(objects))
	for _, object := range objects {
		if object.IsLive() {
			key := liveKey{identity: object.Identity, uid: object.Root.Get("metadata.uid").Text()}
			if seen[key] {
				continue
			}
			seen[key] = true
		}
		kept = append(kept, object)
	}
	return kept
}

// GivenConfig returns the install-config from which a round was generated, or nil.
func (g *Generation) GivenConfig() *manifest.Object { return g.options.GivenConfig }

// ModelObjects lists the objects from which the model is built. A rule gets these without listing them in its own Reads.
var ModelObjects = append([]manifest.Filter{
	{Group: manifest.Any, Kind: manifest.Any, Where: (*manifest.Object).InMachineGroup},
	{Group: manifest.Any, Kind: manifest.KindInstallConfig},
	{Group: "", Kind: manifest.KindAgentConfig},
	{Group: manifest.Any, Kind: "Infrastructure"},
	{Group: manifest.Any, Kind: "Node"},
	{Group: manifest.Any, Kind: "ConfigMap", Where: isClusterConfig},
}, releaseObjects...)

// HasSecrets reports whether the installer's own Secrets are there. People rightly remove them from whatever they share.
func (g *Generation) HasSecrets() bool {
	for _, object := range g.Objects {
		name := strings.TrimSuffix(object.Name, "-managed") // as on bare metal
		if object.Is("", "Secret") && (name == "master-user-data" || name == "worker-user-data") {
			return true
		}
	}
	return false
}

// MachineObjects lists the objects that describe machines and their network. It is an allow-list
// of kinds, none of which is meant to hold a credential.
func (g *Generation) MachineObjects() []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range g.Objects {
		isUnknownProvider := object.Group == groupInfra && tableOf(object) == nil
		if describesMachines(object) && !isUnknownProvider {
			objects = append(objects, object)
		}
	}
	return objects
}

// Subject names an object in a way that is the same in every generation.
func (g *Generation) Subject(object *manifest.Object) string {
	if c := g.ClusterNaming(object); c != nil {
		return c.Subject(object.Identity)
	}
	return object.String()
}

// DumpedClusters builds the model of the live objects that were given beside the cluster's install directory.
// It returns nil if there are none.
func (c *Cluster) DumpedClusters() []*Cluster {
	options := c.generation.options
	if len(options.Dump) == 0 {
		return nil
	}
	dump := &input.Input{Kind: input.Standalone, Objects: slices.Clone(options.Dump)}
	if c.Infrastructure != nil {
		// It defines the failure domains, unless the dump has its own.
		dump.Objects = append(dump.Objects, c.Infrastructure)
	}
	return New(dump, Options{Schemas: options.Schemas, Fields: options.Fields, Assumed: options.Assumed}).Clusters
}
