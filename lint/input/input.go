// Package input turns paths into inputs: the groups of objects that are checked together.
//
// [Find] searches directories and archives, and groups their files into sources. [Loader.Load] then
// chooses a reader for a source, which makes an [Input] of it. Each reader has a file of its own:
// install_dir.go, packed.go, agent.go, standalone.go and config.go. docs/development.md says how to add a kind of input.
package input

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Kind says what sort of thing an [Input] is. Each rule lists the kinds that it runs on.
type Kind int

// The kinds of input.
const (
	// Standalone is all the files that are in no install directory, such as a Git repository or a dump of a cluster.
	Standalone Kind = iota
	// InstallDir is a directory that "create manifests" wrote, and that someone may have edited since.
	InstallDir
	// Round is an install directory that we have just generated, so that any mistake in it is the installer's.
	Round
	// RoundConfig is the install-config from which the rounds of a series will be generated.
	RoundConfig
	// AgentDir is a directory that the agent-based installer wrote, and AgentRound one that we have just generated.
	AgentDir
	AgentRound
	// Config is what somebody wrote for one cluster: an install-config, an agent-config or both, and the extra manifests beside them.
	Config
)

// A Stage says how far the installer had got when it wrote a generation.
type Stage string

// The stages.
const (
	// StageConfig is before the installer has run.
	StageConfig Stage = "config"
	// StageManifests is after "create manifests".
	StageManifests Stage = "manifests"
	// StageIgnition is after "create ignition-configs", which moves the manifests into bootstrap.ign.
	StageIgnition Stage = "ignition"
	// StageState is for a directory in which only the installer's state file still has the manifests, as after "create cluster".
	StageState Stage = "state"
)

// The usual values of a rule's On.
var (
	// Generations are the kinds that hold the manifests of one "create manifests", at any stage.
	Generations = []Kind{InstallDir, Round}
	// AgentGenerations are those that hold the output of the agent-based installer.
	AgentGenerations = []Kind{AgentDir, AgentRound}
	// Manifests are the kinds that hold Kubernetes objects.
	Manifests = []Kind{Standalone, InstallDir, Round, AgentDir, AgentRound, Config}
	// GenerationsAndConfigs are those in which an install-config describes the whole cluster.
	GenerationsAndConfigs = []Kind{InstallDir, Round, Config}
)

// IsGeneration reports whether the input is the output of one installer run.
func (k Kind) IsGeneration() bool { return slices.Contains(Generations, k) || k.IsAgent() }

// IsOneCluster reports whether everything in the input is meant for the same cluster.
func (k Kind) IsOneCluster() bool { return k.IsGeneration() || k == Config }

// IsAgent reports whether that run was of the agent-based installer.
func (k Kind) IsAgent() bool { return slices.Contains(AgentGenerations, k) }

// IsRound reports whether we have just generated the input, so that nobody has edited it.
func (k Kind) IsRound() bool { return k == Round || k == AgentRound }

// An Input is a loaded [Source]: the objects that are checked together.
type Input struct {
	Kind Kind
	// Stage is empty unless the input is a generation or a [Config].
	Stage Stage
	// Dir is the install directory, and empty if the files are standalone. It is the path of a bootstrap.ign
	// or a state file that is checked apart from the rest of its directory, and that of the config file for a [Config].
	Dir string
	// LacksManifestsDir and LacksOpenShiftDir are set for an install directory that holds only a part of the installer's output.
	// Rules then report less as missing.
	LacksManifestsDir, LacksOpenShiftDir bool
	// LacksClusterAPIDir is set if the manifests come from a bootstrap.ign with no cluster-api/ beside it.
	LacksClusterAPIDir bool
	Objects            []*manifest.Object
	Problems           []manifest.Problem
	// Log is the installer's log, or nil.
	Log *Log
	// Ignition has the directory's Ignition configs, or else those that the user named.
	Ignition []*ignition.Config
	// Metadata is the content of the metadata.json that was written with them, or nil.
	Metadata *manifest.Object
	// Mirrors is the registries.conf of the agent-based installer, or nil.
	Mirrors *TextFile

	// Files says what becomes of each file. It is empty unless the directory is the installer's.
	// An object whose file is not listed may be an excerpt, so a required field that it lacks is only a warning.
	Files []File
	// ConfigsCheckedApart are the install-configs that [Input.SplitConfigs] took out of standalone files. Other objects may refer to them.
	ConfigsCheckedApart []*manifest.Object
	// InstallConfig and AgentConfig are the files of a [Config]. One of them may be nil.
	InstallConfig, AgentConfig *ConfigFile
	// loaded are the files that standalone objects came from.
	loaded []loadedFile
	// Dropped counts, by kind, the standalone objects that were not worth keeping.
	Dropped KindCounts
	// droppedCredentials are the credentials of those objects.
	droppedCredentials []manifest.Credential
}

// A TextFile is a file that is not YAML or JSON. Its text is redacted.
type TextFile struct{ Path, Text string }

// IsEditable reports whether each object of the input is in a plain file of the user's, which "fix" can change.
func (in *Input) IsEditable() bool {
	return in.Kind == Standalone || in.Kind == InstallDir && in.Stage == StageManifests
}

// MarkAsRound records that we have just generated the input.
func (in *Input) MarkAsRound() {
	if in.Kind.IsAgent() {
		in.Kind = AgentRound
	} else {
		in.Kind = Round
	}
}

// Credentials lists the credentials in all the input's files, whether or not their objects were kept.
func (in *Input) Credentials() []manifest.Credential {
	credentials := slices.Concat(manifest.CredentialsIn(in.Objects), manifest.CredentialsIn(in.ConfigsCheckedApart), in.droppedCredentials)
	for _, file := range in.Files {
		credentials = append(credentials, manifest.CredentialsIn(file.NotInstalled)...)
	}
	for _, config := range in.Ignition {
		credentials = append(credentials, config.Credentials()...)
	}
	return credentials
}

// Merge adds the objects and problems of other standalone files.
func (in *Input) Merge(other *Input) {
	in.Objects = append(in.Objects, other.Objects...)
	in.Problems = append(in.Problems, other.Problems...)
	in.Ignition = append(in.Ignition, other.Ignition...)
	in.loaded = append(in.loaded, other.loaded...)
	in.Dropped.AddAll(other.Dropped)
	in.droppedCredentials = append(in.droppedCredentials, other.droppedCredentials...)
}

// CountObjects counts the input's objects, whether or not they were kept.
func (in *Input) CountObjects() KindCounts {
	var counts KindCounts
	counts.AddAll(in.Dropped)
	for _, object := range in.Objects {
		counts.add(object.Kind, 1)
	}
	return counts
}

// KindCounts counts objects by their kind. The zero value is empty.
type KindCounts map[string]int

func (c *KindCounts) add(kind string, count int) {
	if *c == nil {
		*c = KindCounts{}
	}
	(*c)[strings.Clone(kind)] += count // the kind may share its memory with a whole file
}

// AddAll adds other counts to these.
func (c *KindCounts) AddAll(other KindCounts) {
	for kind, count := range other {
		c.add(kind, count)
	}
}

// Total returns the number of objects of all kinds.
func (c *KindCounts) Total() int {
	total := 0
	for _, count := range *c {
		total += count
	}
	return total
}
