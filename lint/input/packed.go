package input

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the reader for a directory whose manifests have moved into bootstrap.ign, or are left only in the state file.

const (
	bootstrapIsUnreadable = "the manifests in this file were not checked, because it is not a readable Ignition config"
	bootstrapIsEmpty      = "nothing to check: this Ignition config contains no manifests; " +
		"if it only points at the real bootstrap.ign, check that file"
	bootstrapIsMissing = "nothing to check: the manifests of this install directory are in bootstrap.ign, which is missing, " +
		"and there is no state file to read them from"
)

// An ignitionFile is an Ignition config, and where it was read from.
type ignitionFile struct {
	fileRef
	config *ignition.Config
}

func (j *loadJob) readIgnition() {
	for _, file := range j.source.ignition {
		const mayBePipe = true // the user may have named one
		data, problem := file.read(mayBePipe)
		if problem != nil {
			problem.File = j.shownPath(file.path)
			j.ignitionProblems = append(j.ignitionProblems, *problem)
			continue
		}
		j.ignition = append(j.ignition, ignitionFile{fileRef: file, config: ignition.Read(j.shownPath(file.path), data)})
	}
}

func (j *loadJob) ignitionConfigs() []*ignition.Config {
	var configs []*ignition.Config
	for _, file := range j.ignition {
		configs = append(configs, file.config)
	}
	return configs
}

// manifests returns the manifests inside the config.
func (f ignitionFile) manifests() []sourceFile {
	var files []sourceFile
	// Installers before 4.6 list some files twice, and Ignition keeps the last.
	last := map[string]int{}
	for i, file := range f.config.Files {
		last[file.Path] = i
	}
	for i, file := range f.config.Files {
		if name := file.ManifestName(); name != "" && last[file.Path] == i {
			data, err := file.Manifest()
			files = append(files, packedIn(f.fileRef, file.Path, &packedFile{name: name, data: data, err: err}))
		}
	}
	return files
}

// packedIn returns the source file for a manifest that is at some path inside another file.
func packedIn(container fileRef, inside string, packed *packedFile) sourceFile {
	inside = path.Join("/", inside)
	return sourceFile{fileRef: fileRef{path: container.path + inside, resolved: container.resolved + inside}, packed: packed}
}

// packedManifests are the manifests of a bootstrap config or of a state file.
type packedManifests struct {
	stage Stage
	files []sourceFile
	// problem says why there are none.
	problem *manifest.Problem
}

// detectPacked reports whether a source's manifests are, or should be, inside another file.
func detectPacked(job *loadJob) (packedManifests, bool) {
	source := job.source
	isWholeDir := source.Dir == source.dir.path
	if isWholeDir && source.hasInstallerManifests() {
		return packedManifests{}, false
	}
	var broken *ignitionFile
	for _, file := range job.ignition {
		if file.config.HasManifests() {
			return packedManifests{stage: StageIgnition, files: file.manifests()}, true
		}
		if slices.Contains(bootstrapNames, file.name()) {
			broken = &file
		}
	}
	switch {
	case source.isSecond:
		return packedManifests{}, false
	case broken != nil && broken.config.Unreadable != nil:
		return lostManifests(StageIgnition, manifest.ProblemParse, broken.config.Path, bootstrapIsUnreadable), true
	}

	if source.state != nil {
		files, problem := manifestsInState(*source.state)
		if problem != nil {
			return lostManifests(StageState, problem.Kind, job.shownPath(source.state.path), problem.Message), true
		}
		if len(files) > 0 {
			return packedManifests{stage: StageState, files: files}, true
		}
		if !isWholeDir {
			return lostManifests(StageState, manifest.ProblemNothing, source.Dir, stateIsEmpty), true
		}
	}
	switch {
	case broken != nil:
		return lostManifests(StageIgnition, manifest.ProblemNothing, broken.config.Path, bootstrapIsEmpty), true
	case isWholeDir && len(job.ignition) > 0 && (isConsumed(source.dir) || len(source.files) > 0) && !hasBootstrapConfig(source.dir):
		return lostManifests(StageIgnition, manifest.ProblemNothing, job.shownPath(source.Dir), bootstrapIsMissing), true
	default:
		return packedManifests{}, false
	}
}

func lostManifests(stage Stage, kind manifest.ProblemKind, file, message string) packedManifests {
	return packedManifests{stage: stage, problem: &manifest.Problem{Kind: kind, Position: manifest.Position{File: file}, Message: message}}
}

func hasBootstrapConfig(dir fileRef) bool {
	for _, name := range bootstrapNames {
		if dir.child(name).exists() {
			return true
		}
	}
	return false
}

// readPacked makes an [InstallDir] input of some packed manifests, and of the Cluster API manifests beside them.
func readPacked(job *loadJob, packed packedManifests) *Input {
	source := job.source
	in := &Input{Kind: InstallDir, Stage: packed.stage, Dir: job.shownPath(source.Dir), Problems: job.searchProblems()}
	if packed.problem != nil {
		in.Problems = append(in.Problems, *packed.problem)
	}

	files, notPacked := combineWithDisk(source, packed.files)
	in.LacksManifestsDir = !hasFileIn(source, files, "manifests/")
	in.LacksOpenShiftDir = !hasFileIn(source, files, "openshift/")
	in.LacksClusterAPIDir = packed.stage == StageIgnition && !hasFileIn(source, files, "cluster-api/")
	addInstalledObjects(in, job, job.loadEach(files, nil))
	for _, file := range job.loadEach(notPacked, nil) {
		in.Files = append(in.Files, File{Name: source.nameOf(file.sourceFile), Path: file.shownPath, Fate: NotPacked, NotInstalled: file.objects})
	}

	if !source.isSecond {
		in.Ignition = job.ignitionConfigs()
	}
	// A config with a name of its own may be in a directory of unrelated files.
	if source.Dir == source.dir.path || slices.Contains(bootstrapNames, path.Base(source.Dir)) && !source.isSecond {
		addMetadata(in, job)
		addLog(in, job)
	}
	makeProblemsFatal(in)
	return in
}

// combineWithDisk returns the files that make up the generation, and those on disk that came too late to be a part of it.
// Cluster API's manifests are taken from the disk if they are there, since they can be edited until the cluster is created.
func combineWithDisk(source *Source, packed []sourceFile) (files, notPacked []sourceFile) {
	hasClusterAPIOnDisk := hasFileIn(source, source.files, "cluster-api/")
	isPacked := map[string]bool{}
	for _, file := range packed {
		isPacked[file.packed.name] = true
		if !hasClusterAPIOnDisk || !strings.HasPrefix(file.packed.name, "cluster-api/") {
			files = append(files, file)
		}
	}
	for _, file := range source.files {
		name := source.nameOf(file)
		switch {
		case strings.HasPrefix(name, "cluster-api/"):
			files = append(files, file)
		case len(packed) > 0 && !isPacked[name]:
			notPacked = append(notPacked, file)
		}
	}
	slices.SortStableFunc(files, func(a, b sourceFile) int { return strings.Compare(source.nameOf(a), source.nameOf(b)) })
	return files, notPacked
}

func hasFileIn(source *Source, files []sourceFile, dir string) bool {
	for _, file := range files {
		if strings.HasPrefix(source.nameOf(file), dir) {
			return true
		}
	}
	return false
}

// addMetadata adds the directory's metadata.json, unless it has nothing but manifests: the file is then left over from an earlier run.
func addMetadata(in *Input, job *loadJob) {
	if in.Stage == StageManifests && len(in.Ignition) == 0 {
		return
	}
	ref, found := job.source.dir.regularFile(metadataName)
	if !found {
		return
	}
	file := job.loadFile(sourceFile{fileRef: ref}, nil)
	if file.problem != nil {
		in.Problems = append(in.Problems, *file.problem)
	} else if len(file.objects) > 0 {
		in.Metadata = file.objects[0]
	}
}

// AddFilesLeftOutOf records each manifest of an earlier stage of the same directory that is not in its bootstrap.ign.
func (in *Input) AddFilesLeftOutOf(earlier *Input) {
	if in.Stage != StageIgnition || in.Kind.IsAgent() {
		return
	}
	isPresent := map[string]bool{}
	for _, file := range in.Files {
		isPresent[file.Name] = true
	}
	for _, file := range earlier.Files {
		isForBootstrap := strings.HasPrefix(file.Name, "manifests/") || strings.HasPrefix(file.Name, "openshift/")
		if isForBootstrap && file.Fate == Installed && !isPresent[file.Name] {
			in.Files = append(in.Files, File{Name: file.Name, Path: file.Path, Fate: NotPacked})
		}
	}
}
