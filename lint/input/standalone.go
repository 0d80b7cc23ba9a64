package input

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the reader for standalone files.

// An input of only a few files keeps all the objects of the small ones. Dropping them would save
// little memory, and this way no rule has to predict what it will want.
const (
	fewFiles       = 50
	smallFileBytes = 32 << 10
	// A file that the user named counts as small up to this size.
	namedFileBytes = 1 << 20
)

// readStandalone makes a [Standalone] input of a source's files.
//
// It keeps only the wanted objects, so that memory does not grow with a must-gather. Of the others
// it keeps a hash, and it reads a file again for the few that turn out to be duplicates.
func readStandalone(job *loadJob) *Input {
	filter := standaloneFilter{
		wanted:          job.wanted,
		keepsSmallFiles: job.source.Dir == "" && len(job.source.files) <= fewFiles && !job.source.skipsUnrelated,
	}
	files := job.loadFiles(&filter)
	in := &Input{Kind: Standalone, Ignition: job.ignitionConfigs(), Problems: standaloneProblems(job, files)}

	filter.duplicates = duplicateHashes(files)
	for _, file := range files {
		if file.dropped.includesAny(filter.duplicates) {
			file = job.loadFile(file.sourceFile, &filter)
		}
		in.Objects = append(in.Objects, file.objects...)
		in.Dropped.AddAll(file.dropped.kinds)
		in.droppedCredentials = append(in.droppedCredentials, file.dropped.credentials...)
		in.loaded = append(in.loaded, file)
	}

	// The source may have the shape of an install directory, and have lost its manifests.
	if job.source.Dir != "" && len(job.source.ignition) == 0 {
		if message := whyGenerationIsLost(job.source, in); message != "" {
			in.Problems = append(in.Problems, readProblemAt(job.shownPath(job.source.Dir), message))
		}
	}
	return in
}

// standaloneProblems returns the problems of the search, of the files that failed to load, and of the named files that are empty.
func standaloneProblems(job *loadJob, files []loadedFile) []manifest.Problem {
	problems := job.searchProblems()
	for _, file := range files {
		problem := file.problem
		if problem == nil && job.source.Dir == "" {
			problem = emptyFileProblem(file)
		}
		if problem != nil {
			problems = append(problems, *problem)
		}
	}
	return problems
}

// A standaloneFilter chooses the standalone objects that stay in memory.
type standaloneFilter struct {
	wanted          func(*manifest.Object) bool
	keepsSmallFiles bool
	// duplicates holds the hashes that several objects have. It is empty until every file has been read once.
	duplicates map[uint64]bool
}

func (f *standaloneFilter) keeps(object *manifest.Object, file *loadedFile) bool {
	isSmall := file.size <= smallFileBytes || file.named && file.size <= namedFileBytes
	if f.keepsSmallFiles && isSmall {
		return true
	}
	if f.wanted(object) {
		return true
	}
	// A stream cannot be read again, should the object turn out to be a duplicate.
	if file.isStream && !object.IsLive() {
		return true
	}
	return len(f.duplicates) > 0 && f.duplicates[identityHash(object)]
}

// addStandaloneDocuments adds the objects that the file's filter keeps, and records the others as dropped.
func (f *loadedFile) addStandaloneDocuments(documents []*manifest.Node) {
	if f.kustomize.isPatch {
		return
	}
	if f.first == nil && len(documents) > 0 {
		fate := fateOfDocument(documents[0])
		f.first = &fate
	}
	objects := f.standaloneObjects(documents)
	var kept []*manifest.Object
	for _, object := range objects {
		if f.filter.keeps(object, f) {
			kept = append(kept, object)
		} else {
			f.dropped.add(object)
		}
	}
	for _, object := range kept {
		// An object shares its memory with its neighbours, and would keep the dropped ones alive.
		if len(kept) < len(objects) {
			object = object.Clone()
		}
		f.objects = append(f.objects, object)
	}
}

// standaloneObjects returns the objects of some documents, each followed by the machines that it wraps.
func (f *loadedFile) standaloneObjects(documents []*manifest.Node) []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range manifest.ObjectsOf(documents, f.shownPath) {
		if isSyncSetPatch(object) {
			continue
		}
		object.AppliedTogetherKey = f.unit()
		object.SameClusterKey = f.batch()
		object.IsPartial = f.kustomize.inTree
		objects = append(objects, object)
		objects = append(objects, wrappedMachines(object, f.shownPath)...)
	}
	return objects
}

// batch returns a key that is equal for files that are probably applied together: all that
// the user named, or those of one kustomization, or those of one directory.
func (f sourceFile) batch() string {
	switch {
	case f.kustomize.inTree:
		return cmp.Or(f.kustomize.listedBy, f.path)
	case f.named || f.inNamedOutputDir:
		return ""
	default:
		return filepath.Dir(f.path)
	}
}

// unit returns a key that is equal for files that are certainly applied together: those of one kustomization,
// or of one install directory. Other files may well be alternatives to each other, even in one directory.
func (f sourceFile) unit() string {
	switch {
	case f.kustomize.inTree:
		return cmp.Or(f.kustomize.listedBy, f.path)
	case f.inNamedOutputDir:
		return ""
	default:
		return f.path
	}
}

// droppedObjects is what is remembered of the objects of a file that were not kept.
type droppedObjects struct {
	kinds       KindCounts
	credentials []manifest.Credential
	// hashes has the identityHash of each object that could be a duplicate.
	hashes []uint64
}

func (d *droppedObjects) add(object *manifest.Object) {
	d.kinds.add(object.Kind, 1)
	for _, credential := range manifest.CredentialsIn([]*manifest.Object{object}) {
		d.credentials = append(d.credentials, credential.Detached())
	}
	// The API server has made sure that a live object is not a duplicate.
	if !object.IsLive() && object.Name != "" {
		d.hashes = append(d.hashes, identityHash(object))
	}
}

func (d *droppedObjects) includesAny(hashes map[uint64]bool) bool {
	for _, hash := range d.hashes {
		if hashes[hash] {
			return true
		}
	}
	return false
}

var hashSeed = maphash.MakeSeed()

// identityHash returns a hash that is equal for objects that are duplicates of each other.
func identityHash(o *manifest.Object) uint64 {
	type key struct {
		identity manifest.Identity
		unit     string
	}
	return maphash.Comparable(hashSeed, key{identity: o.Identity, unit: o.AppliedTogetherKey})
}

// duplicateHashes returns the hashes that several objects have, whether they were kept or dropped.
func duplicateHashes(files []loadedFile) map[uint64]bool {
	var hashes []uint64
	for _, file := range files {
		hashes = append(hashes, file.dropped.hashes...)
		for _, object := range file.objects {
			hashes = append(hashes, identityHash(object))
		}
	}
	slices.Sort(hashes)
	duplicates := map[uint64]bool{}
	for i := 1; i < len(hashes); i++ {
		if hashes[i] == hashes[i-1] {
			duplicates[hashes[i]] = true
		}
	}
	return duplicates
}
