package input

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the reader for an install directory.

// detectInstallDir reports whether a source is the output of the installer. Only the contents
// can tell, so it loads the files, and returns them for readInstallDir.
func detectInstallDir(job *loadJob) (files []loadedFile, found bool) {
	// A directory that is merely called manifests may hold a great deal, which must not all be kept in memory.
	if !job.source.hasFileInManifestDir() || job.source.isConfigFolder() {
		return nil, false
	}
	files = job.loadFiles(nil)
	for _, file := range files {
		if job.source.isInManifestDir(file.fileRef) && isInstallerOutput(file) {
			return files, true
		}
	}
	return nil, false
}

// isInstallerOutput reports whether a file shows that its directory came from the installer. Not every OpenShift
// object does: operators' repositories have a manifests directory too, and a must-gather has a namespace called openshift.
func isInstallerOutput(file loadedFile) bool {
	if file.kustomize.isPatch {
		return false
	}
	if hasInstallerObject(file) {
		return true
	}
	// A GitOps repository has machines too.
	if file.kustomize.inTree {
		return false
	}
	for _, object := range file.objects {
		if object.InMachineGroup() {
			return true
		}
	}
	return file.problem != nil && file.hasInstallerName()
}

// hasInstallerObject reports whether a file holds an object that only the installer writes.
func hasInstallerObject(file loadedFile) bool {
	for _, o := range file.objects {
		if o.Is("config.openshift.io", "Infrastructure") {
			return true
		}
		hasInstallerName := o.Name == "cluster-config-v1" || o.Name == "openshift-install-manifests"
		if o.Is("", "ConfigMap") && hasInstallerName {
			return true
		}
	}
	return false
}

// readInstallDir makes an [InstallDir] input of a directory's files and its log.
func readInstallDir(job *loadJob, files []loadedFile) *Input {
	in := &Input{
		Kind:              InstallDir,
		Stage:             StageManifests,
		Ignition:          job.ignitionConfigs(),
		Dir:               job.shownPath(job.source.Dir),
		LacksManifestsDir: !slices.Contains(job.source.outputDirs, "manifests"),
		LacksOpenShiftDir: !slices.Contains(job.source.outputDirs, "openshift"),
		Problems:          job.searchProblems(),
	}
	if willBeInstalled(files) {
		addInstalledObjects(in, job, files)
		addOtherFiles(in, job)
	} else {
		addAllObjects(in, files)
	}
	addMetadata(in, job)
	addLog(in, job)
	makeProblemsFatal(in)
	return in
}

// makeProblemsFatal keeps a generation with a broken file from passing, unless the user has excluded that file.
func makeProblemsFatal(in *Input) {
	for i, problem := range in.Problems {
		in.Problems[i].Ignorable = problem.Kind == manifest.ProblemExcluded
	}
}

// willBeInstalled reports whether the installer will read the files back. In a directory that only
// has the same shape, someone may apply them in another way.
func willBeInstalled(files []loadedFile) bool {
	for _, file := range files {
		if file.hasInstallerName() || hasInstallerObject(file) {
			return true
		}
	}
	return false
}

func addAllObjects(in *Input, files []loadedFile) {
	for _, file := range files {
		in.Objects = append(in.Objects, file.objects...)
		in.Problems = append(in.Problems, problemsInGeneration(file)...)
	}
}

// addInstalledObjects adds only the objects that will reach the cluster, and records the fate of each file.
func addInstalledObjects(in *Input, job *loadJob, files []loadedFile) {
	allNames := map[string]bool{}
	for _, file := range files {
		allNames[job.source.nameOf(file.sourceFile)] = true
	}
	for _, file := range files {
		name := job.source.nameOf(file.sourceFile)
		fate, installed := fateOf(file, name, allNames)
		in.Objects = append(in.Objects, file.objects[:installed]...)
		in.Files = append(in.Files, File{Name: name, Path: file.shownPath, Fate: fate, NotInstalled: file.objects[installed:]})
		if fate != NeverRead {
			in.Problems = append(in.Problems, problemsInGeneration(file)...)
		}
	}
}

// addOtherFiles records the files that are not manifests, but that rules need to know of.
func addOtherFiles(in *Input, job *loadJob) {
	source := job.source
	for _, file := range source.nonManifests {
		in.Files = append(in.Files, File{Name: source.relativeName(file), Path: job.shownPath(file.path), Fate: NeverRead})
	}
	for _, ref := range source.topFiles {
		addTopFile(in, job.loadFile(ref, nil))
	}
	// Only the key's presence is recorded. It is never opened.
	if key, found := source.dir.regularFile(signingKeyName); found {
		in.Files = append(in.Files, File{Name: signingKeyName, Path: job.shownPath(key.path), Fate: Installed})
	}
	// The install-config is a standalone file too, and anything else that is wrong with it is reported there.
	if config, found := source.dir.regularFile(installConfigName); found {
		file := job.loadFile(sourceFile{fileRef: config}, nil)
		in.Files = append(in.Files, File{Name: installConfigName, Path: file.shownPath, Fate: BesideManifests, NotInstalled: file.objects})
	}
}

// addTopFile records a file at the top of the directory, if it has objects for the cluster.
func addTopFile(in *Input, file loadedFile) {
	var objects []*manifest.Object
	for _, object := range file.objects {
		if isMeantForCluster(object) {
			objects = append(objects, object)
		}
	}
	if len(objects) > 0 {
		in.Files = append(in.Files, File{Name: file.name(), Path: file.shownPath, Fate: InTopDirectory, NotInstalled: objects})
	}
}

// isMeantForCluster reports whether an object is one that somebody means to create. It leaves out dumps and the config files of tools.
func isMeantForCluster(object *manifest.Object) bool {
	toolConfigs := []string{"", "ImageSetConfiguration", "Kustomization", "ImageBasedConfig", "ImageBasedInstallationConfig"}
	return object.Name != "" && !object.IsLive() && !object.IsConfig() && !slices.Contains(toolConfigs, object.Kind)
}

// addLog adds the installer's log, if there is one, and a problem if it shows that the installer failed.
func addLog(in *Input, job *loadJob) {
	log, problem := readLog(job.source.dir)
	if problem != nil {
		problem.File = job.shownPath(problem.File)
		in.Problems = append(in.Problems, *problem)
	}
	if log == nil {
		return
	}
	log.File = job.shownPath(log.File)
	in.Log = log
	// Once the manifests have been consumed, they are known to be whole, and it was a later step that failed.
	if log.generationFailed() && (in.Stage == StageManifests || !isConsumed(job.source.dir)) {
		in.Problems = append(in.Problems, readProblemAt(log.File, installerFailed))
	}
}

// problemsInGeneration returns why a file could not be loaded, or else a problem for each document that a generation may not hold.
func problemsInGeneration(file loadedFile) []manifest.Problem {
	if file.problem != nil {
		return []manifest.Problem{*file.problem}
	}
	var problems []manifest.Problem
	for _, document := range file.documents {
		message := whyNotAnObject(document)
		if message == "" {
			continue
		}
		position := document.Position()
		position.File = file.shownPath // only an object knows its file
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemParse, Position: position, Message: message})
	}
	return problems
}

// whyNotAnObject returns a message for a document that looks like a truncated object, and "" for any other.
func whyNotAnObject(document *manifest.Node) string {
	switch {
	case document.IsScalar():
		return "expected a Kubernetes object, but found plain text; the file may be truncated"
	case document.Has("apiVersion") && manifest.Identify(document).Kind == "":
		return "the object has no kind; the file may be truncated"
	default:
		return ""
	}
}
