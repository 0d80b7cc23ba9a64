package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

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
}

// A Log is the text of .openshift_install.log. It is not redacted: do not quote it.
type Log struct {
	File string
	Text string
}

// A Loader reads sources. It is safe for concurrent use, and its zero value is ready.
type Loader struct {
	cache   templateCache
	loading atomic.Int32
}

type loadedFile struct {
	documents []*Node
	problem   *Problem
}

// Load reads a source. If shownAs is not empty, it replaces the install directory in every path.
func (l *Loader) Load(source *Source, shownAs string) *Set {
	show := func(path string) string {
		if shownAs == "" {
			return path
		}
		return shownAs + strings.TrimPrefix(path, source.Dir)
	}
	loaded := l.loadFiles(source, show)
	set := &Set{}
	for _, problem := range source.problems {
		problem.File = show(problem.File)
		set.Problems = append(set.Problems, problem)
	}
	var malformed []Problem
	for i, file := range source.files {
		if problem := loaded[i].problem; problem != nil {
			problem.File, problem.Ignorable = show(file.path), !file.named
			set.Problems = append(set.Problems, *problem)
		}
		malformed = append(malformed, findNonObjects(loaded[i].documents, show(file.path))...)
		set.Objects = append(set.Objects, objectsOf(loaded[i].documents, show(file.path))...)
	}
	if source.Dir == "" || !set.isInstallerOutput() {
		return set
	}
	set.Dir, set.Layers = show(source.Dir), source.layers
	set.Problems = append(set.Problems, malformed...)
	logFile := filepath.Join(source.Dir, logName)
	set.readLog(logFile, show(logFile))
	for i := range set.Problems {
		set.Problems[i].Ignorable = false
	}
	return set
}

// loadFiles shares the files out over the CPUs that other generations are not using.
func (l *Loader) loadFiles(source *Source, show func(string) string) []loadedFile {
	workers := max(1, runtime.GOMAXPROCS(0)/int(l.loading.Add(1)))
	defer l.loading.Add(-1)
	loaded := make([]loadedFile, len(source.files))
	infraID := infraIDOf(source)
	var group errgroup.Group
	// One goroutine takes many files, since the decoder needs a deep stack, which is slow to grow.
	for first := range workers {
		group.Go(func() error {
			for i := first; i < len(loaded); i += workers {
				loaded[i] = l.loadFile(source, source.files[i], show(source.files[i].path), infraID)
			}
			return nil
		})
	}
	_ = group.Wait() // each file keeps its own problem
	return loaded
}

func (l *Loader) loadFile(source *Source, file sourceFile, shown, infraID string) loadedFile {
	var data []byte
	var problem *Problem
	switch {
	case file.path == "-":
		data, problem = readLimited(source.stdin)
	case file.named: // perhaps a pipe, which has to be waited for
		data, problem = readFile(file.path, os.O_RDONLY)
	default: // this flag spares package os four system calls for each file
		data, problem = readFile(file.path, os.O_RDONLY|syscall.O_NONBLOCK)
	}
	if problem != nil {
		return loadedFile{problem: problem}
	}
	documents, problem := l.cache.decode(shown, data, infraID)
	redactDocuments(documents)
	return loadedFile{documents, problem}
}

// ReadFile is [os.ReadFile] within the size limit. Its error is a [*Problem].
func ReadFile(path string) ([]byte, error) {
	data, problem := readFile(path, os.O_RDONLY)
	if problem != nil {
		problem.File = path
		return nil, problem
	}
	return data, nil
}

func readFile(path string, flag int) ([]byte, *Problem) {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return nil, readProblem(err)
	}
	defer file.Close()
	return readLimited(file)
}

func (s *Set) readLog(path, shown string) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return
	}
	data, problem := readFile(path, os.O_RDONLY)
	if problem != nil {
		problem.File = shown
		s.Problems = append(s.Problems, *problem)
		return
	}
	s.Log = &Log{File: shown, Text: string(toUTF8(data))}
}

// isInstallerOutput asks for more than any OpenShift object: operators' repositories have a
// manifests directory too, and a must-gather has a namespace called openshift.
func (s *Set) isInstallerOutput() bool {
	return slices.ContainsFunc(s.Objects, func(o *Object) bool {
		return o.Group == "machine.openshift.io" || strings.HasSuffix(o.Group, "cluster.x-k8s.io") ||
			o.Is("config.openshift.io", "Infrastructure") ||
			o.Is("", "ConfigMap") && (o.Name == "cluster-config-v1" || o.Name == "openshift-install-manifests")
	}) || slices.ContainsFunc(s.Problems, func(p Problem) bool {
		// If the telling files are all broken, their names are the only evidence left.
		name := filepath.Base(p.File)
		return strings.HasPrefix(name, "99_openshift-") || strings.HasPrefix(name, "10_inframachine_")
	})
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
		problems = append(problems, Problem{Kind: kindParse, Message: message, Position: document.start.in(file)})
	}
	return problems
}
