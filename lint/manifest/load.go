package manifest

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Set is a loaded [Source].
type Set struct {
	// Dir is the install directory, and empty if the files are loose.
	Dir string
	// Layers names those of manifests, openshift and cluster-api that the directory has.
	Layers   []string
	Objects  []*Object
	Problems []Problem
	// Log is the installer's log, or nil.
	Log *Log

	// Files says what becomes of each file. It is empty unless the directory is the installer's.
	Files []File
	// Named are those of the loose Objects whose files the user named.
	Named []*Object
	// Dropped counts the loose objects that were not worth keeping.
	Dropped int
	// droppedCredentials are the credentials of those objects.
	droppedCredentials []Credential
}

// Credentials lists the credentials in all the set's files, whether or not their objects were kept.
func (s *Set) Credentials() []Credential {
	credentials := append(CredentialsIn(s.Objects), s.droppedCredentials...)
	for _, file := range s.Files {
		credentials = append(credentials, CredentialsIn(file.Lost)...)
	}
	return credentials
}

// Merge adds the objects and problems of other loose files.
func (s *Set) Merge(other *Set) {
	s.Objects = append(s.Objects, other.Objects...)
	s.Problems = append(s.Problems, other.Problems...)
	s.Dropped += other.Dropped
	s.droppedCredentials = append(s.droppedCredentials, other.droppedCredentials...)
}

// A Loader reads sources. It is safe for concurrent use, and its zero value is ready.
type Loader struct {
	cache   templateCache
	loading atomic.Int32
}

// Load reads a source. If shownAs is not empty, it replaces the install directory in every path.
func (l *Loader) Load(source *Source, shownAs string) *Set {
	return l.LoadOnly(source, shownAs, func(*Object) bool { return true })
}

// LoadOnly is Load, but it may drop the loose objects that are not wanted, and are no
// duplicates. The function must be safe for concurrent use.
func (l *Loader) LoadOnly(source *Source, shownAs string, wanted func(*Object) bool) *Set {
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
			set.Problems = append(set.Problems, Problem{Kind: ProblemRead, Position: Position{File: job.show(source.Dir)}, Message: why})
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
	wanted func(*Object) bool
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
	objects []*Object
	// objectCount includes the objects that were dropped, and dropped has a hash of each that could be a duplicate.
	objectCount int
	dropped     []uint64
	// credentials are those of the objects that were dropped.
	credentials []Credential
	// keepsAll is set where dropping would save little, so that no rule need guess what it will want.
	keepsAll bool
	problem  *Problem
	// malformed are the documents that a generation may not hold.
	malformed []Problem
	// first is the fate of its first document, and nil if it has none.
	first *Fate
}

func (f loadedFile) problems() []Problem {
	if f.problem != nil {
		return []Problem{*f.problem}
	}
	return f.malformed
}

// A keeper adds what is worth keeping of some documents to their file.
type keeper func(into *loadedFile, file sourceFile, documents []*Node)

func (j *loadJob) keepAll(into *loadedFile, file sourceFile, documents []*Node) {
	if into.first == nil && len(documents) > 0 {
		into.first = new(fateOfDocument(documents[0]))
	}
	into.malformed = append(into.malformed, findNonObjects(documents, j.show(file.path))...)
	into.objects = append(into.objects, objectsOf(documents, j.show(file.path))...)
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
	use := func(documents []*Node) {
		redactDocuments(documents)
		keep(&loaded, file, documents)
	}
	if !isJSONName(file.path) && decodeInParts(data, use) {
		return loaded
	}
	documents, problem := j.loader.cache.decode(j.show(file.path), data, j.infraID)
	const fewFiles, smallBytes = 50, 32 << 10
	loaded = loadedFile{problem: problem, keepsAll: j.source.Dir == "" && len(j.source.files) <= fewFiles && len(data) <= smallBytes}
	use(documents)
	return loaded
}

func (j *loadJob) problemsOf(loaded []loadedFile) []Problem {
	var problems []Problem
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

func (j *loadJob) generationSet(loaded []loadedFile, log *Log) *Set {
	set := &Set{Dir: j.show(j.source.Dir), Layers: j.source.layers, Problems: j.problemsOf(nil), Log: log}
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
			set.Problems = append(set.Problems, Problem{Kind: ProblemRead, Position: Position{File: log.File}, Message: installerFailed})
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
		case slices.ContainsFunc(content.objects, (*Object).InMachineGroup), content.problem != nil && hasInstallersName(file.path):
			return true
		}
	}
	return false
}

func isInstallersOwn(o *Object) bool {
	return o.Is("config.openshift.io", "Infrastructure") ||
		o.Is("", "ConfigMap") && (o.Name == "cluster-config-v1" || o.Name == "openshift-install-manifests")
}

// findNonObjects finds the documents that a generation may not hold.
func findNonObjects(documents []*Node, file string) []Problem {
	var problems []Problem
	for _, document := range documents {
		var message string
		switch {
		case document.IsScalar():
			message = "the file holds text where an object should be; it may be cut short"
		case document.child("apiVersion") != nil && identify(document).Kind == "":
			message = "the object has no kind; the file may be cut short"
		default:
			continue
		}
		problems = append(problems, Problem{Kind: ProblemParse, Message: message, Position: document.start.in(file)})
	}
	return problems
}
