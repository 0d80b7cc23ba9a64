package input

import (
	"bytes"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

// A Loader reads sources. It is safe for concurrent use, and its zero value is ready.
type Loader struct {
	cache manifest.Cache
}

// Load reads a source. If shownAs is not empty, it replaces the install directory in every path.
//
// A standalone object may be dropped if it is not wanted and is not a duplicate.
// The wanted function must be safe for concurrent use.
func (l *Loader) Load(source *Source, shownAs string, wanted func(*manifest.Object) bool) *Input {
	job := &loadJob{loader: l, source: source, shownAs: shownAs, infraID: guessInfraID(source), wanted: wanted}
	job.readIgnition()

	// Each kind of input has one reader, and this is where it is chosen.
	if source.isAgent && !source.isCertainlyInstallDir() {
		return readAgentDir(job)
	}
	if packed, found := detectPacked(job); found {
		return readPacked(job, packed)
	}
	if source.isSecond {
		return &Input{Kind: Standalone} // the directory's first source reports what is wrong with its bootstrap.ign
	}
	if files, found := detectInstallDir(job); found {
		return readInstallDir(job, files)
	}
	return readStandalone(job)
}

// KeepAll wants every object. Pass it to [Loader.Load].
func KeepAll(*manifest.Object) bool { return true }

// A loadJob is one call of [Loader.Load]. It reads and decodes the source's files for the readers.
type loadJob struct {
	loader  *Loader
	source  *Source
	shownAs string
	infraID string
	// wanted reports whether some rule reads a standalone object.
	wanted func(*manifest.Object) bool
	// ignition has the configs of the source that could be opened, and ignitionProblems says why the others could not.
	ignition         []ignitionFile
	ignitionProblems []manifest.Problem
}

// shownPath returns the path by which reports name a file.
func (j *loadJob) shownPath(path string) string {
	if j.shownAs == "" {
		return path
	}
	return j.shownAs + strings.TrimPrefix(path, j.source.dir.path)
}

// searchProblems returns the problems that [Find] had with the source, and those with opening its Ignition configs.
func (j *loadJob) searchProblems() []manifest.Problem {
	problems := slices.Clone(j.ignitionProblems)
	for _, problem := range j.source.problems {
		problem.File = j.shownPath(problem.File)
		problems = append(problems, problem)
	}
	return problems
}

// loadFiles calls loadFile for each file of the source.
func (j *loadJob) loadFiles(filter *standaloneFilter) []loadedFile {
	return j.loadEach(j.source.files, filter)
}

func (j *loadJob) loadEach(files []sourceFile, filter *standaloneFilter) []loadedFile {
	loaded := make([]loadedFile, len(files))
	parallel.ForEach(len(loaded), func(i int) { loaded[i] = j.loadFile(files[i], filter) })
	return loaded
}

// loadFile reads and decodes one file. With a nil filter, it keeps every document and object.
func (j *loadJob) loadFile(file sourceFile, filter *standaloneFilter) loadedFile {
	loaded := loadedFile{job: j, sourceFile: file, shownPath: j.shownPath(file.path), filter: filter}
	data, problem := j.source.read(file)
	if problem == nil {
		loaded.size = len(data)
		loaded.isBlank = startsBlank(data)
		problem = j.decode(&loaded, data)
	}
	if file.isStream && slices.ContainsFunc(loaded.objects, isConfig) {
		loaded.streamed = data
	}
	if problem != nil {
		problem.File = loaded.shownPath
		isBrokenConfig := manifest.ConfigKindOfFile(file.path) != "" && !problem.IsUnrenderedTemplate()
		problem.Ignorable = !file.named && !file.inNamedOutputDir && !isBrokenConfig && !j.holdsWantedObject(data, problem)
		loaded.problem = problem
	}
	return loaded
}

// decode adds the documents of a file's data to it. A large file is decoded in parts, so that
// the objects that are dropped are never all in memory.
func (j *loadJob) decode(file *loadedFile, data []byte) *manifest.Problem {
	empty := *file
	if manifest.DecodeInParts(file.path, data, file.addDocuments) {
		return nil
	}
	*file = empty // discard the parts that were decoded before one failed
	documents, problem := j.loader.cache.Decode(file.shownPath, data, j.infraID)
	file.addDocuments(documents)
	return problem
}

// A loadedFile is a file with its decoded contents.
type loadedFile struct {
	sourceFile
	job       *loadJob
	shownPath string
	size      int
	isBlank   bool
	// problem says why the file could not be read or decoded.
	problem *manifest.Problem

	// filter chooses the objects to keep. If it is nil, all are kept, and so are the documents.
	filter    *standaloneFilter
	documents []*manifest.Node
	objects   []*manifest.Object
	dropped   droppedObjects
	// first says what an install would make of the first document of a filtered file. It is nil if there is none.
	first *Fate
	// streamed is the text of a stream that holds a config, since that cannot be read again.
	streamed []byte
}

func (f *loadedFile) addDocuments(documents []*manifest.Node) {
	if f.filter != nil {
		f.addStandaloneDocuments(documents)
		return
	}
	f.documents = append(f.documents, documents...)
	f.objects = append(f.objects, manifest.ObjectsOf(documents, f.shownPath)...)
}

// startsBlank reports whether the first kilobyte of a file is only white space.
func startsBlank(data []byte) bool {
	start := data[:min(len(data), 1<<10)]
	return len(bytes.TrimSpace(start)) == 0
}

// guessInfraID returns the infraID in the name of a master's file, or "". A wrong guess costs only speed.
func guessInfraID(source *Source) string {
	for _, file := range source.files {
		prefix, isMaster := strings.CutSuffix(file.name(), "-master-0.yaml")
		if !isMaster {
			continue
		}
		infraID := prefix[strings.LastIndexByte(prefix, '_')+1:]
		if manifest.IsMaskableInfraID(infraID) {
			return infraID
		}
	}
	return ""
}

// readProblemAt returns a problem of the kind [manifest.ProblemRead] with a file or a directory.
func readProblemAt(path, message string) manifest.Problem {
	return manifest.Problem{Kind: manifest.ProblemRead, Position: manifest.Position{File: path}, Message: message}
}
