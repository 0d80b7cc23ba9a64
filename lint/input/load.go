package input

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Loader reads sources. It is safe for concurrent use, and its zero value is ready.
type Loader struct {
	cache   manifest.Cache
	loading atomic.Int32
}

// Load reads a source. If shownAs is not empty, it replaces the install directory in every path.
// It may drop the standalone objects that are not wanted and are not duplicates. The function must be safe for concurrent use.
func (l *Loader) Load(source *Source, shownAs string, wanted func(*manifest.Object) bool) *Input {
	job := loadJob{loader: l, source: source, shownAs: shownAs, wanted: wanted, infraID: infraIDOf(source)}
	if source.Dir == "" {
		return job.looseSet()
	}
	log, logProblem := readLog(source.dir)
	// A directory that is merely called manifests may hold a great deal.
	var loaded []loadedFile
	if slices.ContainsFunc(source.files, source.isInstalled) {
		loaded = job.loadEach(func(file sourceFile) loadedFile { return job.loadFile(file, job.keepAll) })
	}
	if !isInstallerOutput(source, loaded) {
		set := job.looseSet()
		if why := whyNoGeneration(source, set, log); why != "" {
			set.Problems = append(set.Problems, manifest.Problem{Kind: manifest.ProblemRead, Position: manifest.Position{File: job.show(source.Dir)}, Message: why})
		}
		return set
	}
	set := job.generationSet(loaded, log)
	if logProblem != nil {
		logProblem.File = job.show(logProblem.File)
		set.Problems = append(set.Problems, *logProblem)
	}
	return set
}

// A loadJob is the loading of one source.
type loadJob struct {
	loader  *Loader
	source  *Source
	shownAs string
	infraID string
	// wanted reports whether some rule reads a loose object.
	wanted func(*manifest.Object) bool
}

func (j *loadJob) show(path string) string {
	if j.shownAs == "" {
		return path
	}
	return j.shownAs + strings.TrimPrefix(path, j.source.Dir)
}

// loadEach shares the files out over the CPUs that other generations are not using.
func (j *loadJob) loadEach(load func(sourceFile) loadedFile) []loadedFile {
	workers := max(1, runtime.GOMAXPROCS(0)/int(j.loader.loading.Add(1)))
	defer j.loader.loading.Add(-1)
	loaded := make([]loadedFile, len(j.source.files))
	var taken atomic.Int64
	var group errgroup.Group
	// One goroutine takes many files, since the decoder needs a deep stack, which is slow to grow.
	for range min(workers, len(loaded)) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < len(loaded); i = int(taken.Add(1)) - 1 {
				loaded[i] = load(j.source.files[i])
			}
			return nil
		})
	}
	_ = group.Wait() // each file keeps its own problem
	return loaded
}

type loadedFile struct {
	objects []*manifest.Object
	// objectCount includes the objects that were dropped, and dropped has a hash of each that could be a duplicate.
	objectCount int
	dropped     []uint64
	// credentials are those of the objects that were dropped.
	credentials []manifest.Credential
	// keepsAll is set where dropping would save little, so that no rule need guess what it will want.
	keepsAll bool
	problem  *manifest.Problem
	// malformed are the documents that a generation may not hold.
	malformed []manifest.Problem
	// first is the fate of its first document, and nil if it has none.
	first *Fate
}

func (f loadedFile) problems() []manifest.Problem {
	if f.problem != nil {
		return []manifest.Problem{*f.problem}
	}
	return f.malformed
}

// A keeper adds what is worth keeping of some documents to their file.
type keeper func(into *loadedFile, file sourceFile, documents []*manifest.Node)

func (j *loadJob) keepAll(into *loadedFile, file sourceFile, documents []*manifest.Node) {
	if into.first == nil && len(documents) > 0 {
		into.first = new(fateOfDocument(documents[0]))
	}
	into.malformed = append(into.malformed, findNonObjects(documents, j.show(file.path))...)
	into.objects = append(into.objects, manifest.ObjectsOf(documents, j.show(file.path))...)
	into.objectCount = len(into.objects)
}

func (j *loadJob) loadFile(file sourceFile, keep keeper) loadedFile {
	var data []byte
	var loaded loadedFile
	if file.path == stdinName {
		data, loaded.problem = readLimited(j.source.stdin, 0)
	} else {
		data, loaded.problem = file.read(file.isStream)
	}
	if loaded.problem == nil {
		loaded = j.decode(file, data, keep)
	}
	if loaded.problem != nil {
		loaded.problem.Ignorable = !file.named && !file.inLayer && !j.holdsWantedObject(data, loaded.problem)
	} else if loaded.objectCount == 0 && file.named && j.source.Dir == "" && !file.use.isPatch {
		loaded.problem = whyEmptyIsLost(file, data)
	}
	if loaded.problem != nil {
		loaded.problem.File = j.show(file.path)
	}
	return loaded
}

func (j *loadJob) decode(file sourceFile, data []byte, keep keeper) loadedFile {
	var loaded loadedFile
	use := func(documents []*manifest.Node) { keep(&loaded, file, documents) }
	if manifest.DecodeInParts(file.path, data, use) {
		return loaded
	}
	documents, problem := j.loader.cache.Decode(j.show(file.path), data, j.infraID)
	const fewFiles, smallBytes = 50, 32 << 10
	loaded = loadedFile{problem: problem, keepsAll: j.source.Dir == "" && len(j.source.files) <= fewFiles && len(data) <= smallBytes}
	use(documents)
	return loaded
}

func (j *loadJob) problemsOf(loaded []loadedFile) []manifest.Problem {
	var problems []manifest.Problem
	for _, problem := range j.source.problems {
		problem.File = j.show(problem.File)
		problems = append(problems, problem)
	}
	for _, file := range loaded {
		if file.problem != nil {
			problems = append(problems, *file.problem)
		}
	}
	return problems
}

func (j *loadJob) generationSet(loaded []loadedFile, log *Log) *Input {
	set := &Input{Kind: InstallDir, Dir: j.show(j.source.Dir), Layers: j.source.layers, Problems: j.problemsOf(nil), Log: log}
	if isInstallersDirectory(j.source, loaded) {
		j.addAsInstalled(set, loaded)
	} else {
		for _, file := range loaded {
			set.Objects = append(set.Objects, file.objects...)
			set.Problems = append(set.Problems, file.problems()...)
		}
	}
	if log != nil {
		log.File = j.show(log.File)
		if log.generationFailed() {
			set.Problems = append(set.Problems, manifest.Problem{Kind: manifest.ProblemRead, Position: manifest.Position{File: log.File}, Message: installerFailed})
		}
	}
	for i := range set.Problems {
		set.Problems[i].Ignorable = false
	}
	return set
}

// isInstallerOutput asks for more than any OpenShift object: operators' repositories have a
// manifests directory too, and a must-gather has a namespace called openshift.
func isInstallerOutput(source *Source, loaded []loadedFile) bool {
	for i, content := range loaded {
		file := source.files[i]
		switch {
		case !source.isInstalled(file) || file.use.isPatch:
		case slices.ContainsFunc(content.objects, isInstallersOwn):
			return true
		case file.use.inTree: // a GitOps repository has machines too
		case slices.ContainsFunc(content.objects, (*manifest.Object).InMachineGroup), content.problem != nil && hasInstallersName(file.path):
			return true
		}
	}
	return false
}

func isInstallersOwn(o *manifest.Object) bool {
	return o.Is("config.openshift.io", "Infrastructure") ||
		o.Is("", "ConfigMap") && (o.Name == "cluster-config-v1" || o.Name == "openshift-install-manifests")
}

// findNonObjects finds the documents that a generation may not hold.
func findNonObjects(documents []*manifest.Node, file string) []manifest.Problem {
	var problems []manifest.Problem
	for _, document := range documents {
		var message string
		switch {
		case document.IsScalar():
			message = "the file holds text where an object should be; it may be cut short"
		case document.Has("apiVersion") && manifest.Identify(document).Kind == "":
			message = "the object has no kind; the file may be cut short"
		default:
			continue
		}
		problems = append(problems, manifest.Problem{Kind: manifest.ProblemParse, Message: message, Position: positionIn(file, document)})
	}
	return problems
}

// infraIDOf guesses a generation's infraID from its file names. A wrong guess costs only speed.
func infraIDOf(source *Source) string {
	for _, file := range source.files {
		name, isMaster := strings.CutSuffix(filepath.Base(file.path), "-master-0.yaml")
		if id := name[strings.LastIndexByte(name, '_')+1:]; isMaster && manifest.CanShareTemplates(id) {
			return id
		}
	}
	return ""
}

// positionIn returns the position of a document, which knows its file only once it has become an object.
func positionIn(file string, document *manifest.Node) manifest.Position {
	position := document.Position()
	position.File = file
	return position
}

// KeepAll wants every object. Pass it to [Loader.Load].
func KeepAll(*manifest.Object) bool { return true }
