package input

import (
	"hash/maphash"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// looseSet keeps only the wanted objects, so that memory does not grow with a must-gather. Of the
// others it keeps a hash, and reads a file again for the few that turn out to be duplicates.
func (j *loadJob) looseSet() *Input {
	loaded := j.loadEach(func(file sourceFile) loadedFile { return j.loadFile(file, j.keepLoose(j.wanted)) })
	repeated := repeatedHashes(loaded)
	wantedOrRepeated := func(o *manifest.Object) bool { return j.wanted(o) || repeated[hashOf(o)] }
	set := &Input{Problems: j.problemsOf(loaded)}
	for i, file := range j.source.files {
		content := loaded[i]
		if slices.ContainsFunc(content.dropped, func(hash uint64) bool { return repeated[hash] }) {
			content = j.loadFile(file, j.keepLoose(wantedOrRepeated))
		}
		set.Objects = append(set.Objects, content.objects...)
		set.Dropped += content.objectCount - len(content.objects)
		set.droppedCredentials = append(set.droppedCredentials, content.credentials...)
		if file.named {
			set.Named = append(set.Named, content.objects...)
		}
	}
	return set
}

func (j *loadJob) keepLoose(wanted func(*manifest.Object) bool) keeper {
	return func(into *loadedFile, file sourceFile, documents []*manifest.Node) {
		if file.use.isPatch {
			return
		}
		objects := j.looseObjects(file, documents)
		into.objectCount += len(objects)
		var kept []*manifest.Object
		for _, object := range objects {
			if into.keepsAll || wanted(object) || file.isStream && !object.IsLive() {
				kept = append(kept, object)
				continue
			}
			for _, credential := range manifest.CredentialsIn([]*manifest.Object{object}) {
				into.credentials = append(into.credentials, credential.Detached())
			}
			// The API server has made sure that a live object is not a duplicate.
			if !object.IsLive() && object.Name != "" {
				into.dropped = append(into.dropped, hashOf(object))
			}
		}
		for _, object := range kept {
			if len(kept) < len(objects) { // it shares its memory with its neighbours
				object = object.Clone()
			}
			into.objects = append(into.objects, object)
		}
	}
}

func (j *loadJob) looseObjects(file sourceFile, documents []*manifest.Node) []*manifest.Object {
	var objects []*manifest.Object
	for _, object := range manifest.ObjectsOf(documents, j.show(file.path)) {
		if isSyncSetPatch(object) {
			continue
		}
		object.Unit = file.unit()
		object.Batch = file.batch()
		object.IsPartial = file.use.inTree
		objects = append(objects, object)
		objects = append(objects, machinesInside(object, j.show(file.path))...)
	}
	return objects
}

var hashSeed = maphash.MakeSeed()

// hashOf is equal for duplicates.
func hashOf(o *manifest.Object) uint64 {
	type key struct {
		manifest.Identity
		unit string
	}
	return maphash.Comparable(hashSeed, key{o.Identity, o.Unit})
}

func repeatedHashes(loaded []loadedFile) map[uint64]bool {
	var hashes []uint64
	for _, file := range loaded {
		hashes = append(hashes, file.dropped...)
		for _, object := range file.objects {
			hashes = append(hashes, hashOf(object))
		}
	}
	slices.Sort(hashes)
	repeated := map[uint64]bool{}
	for i := 1; i < len(hashes); i++ {
		if hashes[i] == hashes[i-1] {
			repeated[hashes[i]] = true
		}
	}
	return repeated
}
