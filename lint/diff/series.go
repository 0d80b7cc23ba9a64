package diff

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Series holds the snapshots of some generations, which it calls samples and numbers from 0.
// It keeps each distinct variant of each object once, with the samples that had it.
type Series struct {
	store Store
	// names has the path of each sample's generation.
	names     []string
	histories map[unique.Handle[entryID]]*history
	ignition  ignitionSamples
	// hasUnreadable is set if a generation could not be added.
	hasUnreadable bool
	// variations is nil until it is asked for.
	variations []Variation
}

// A Store lets several series share equal objects, so that many short series cost little more than one.
// It is not safe for concurrent use.
type Store map[storeKey]*Tree

type storeKey struct{ content, layout uint64 }

// A history is the variants that one entry has had.
type history struct {
	role        role
	derivedFrom string
	variants    []*entryVariant
	// byDigest has the variants after the first. It is nil for most entries, which never vary.
	byDigest map[uint64]*entryVariant
}

// An entryVariant is one form of an entry, and the samples that had it.
type entryVariant struct {
	file    string
	root    *Tree
	samples []int
}

// NewSeries returns an empty series.
func NewSeries(store Store) *Series {
	return &Series{store: store, histories: map[unique.Handle[entryID]]*history{}}
}

// Add adds a generation. The snapshot is nil for one that could not be read in full, which is then left out.
func (s *Series) Add(name string, snapshot *Snapshot) {
	s.variations = nil
	if snapshot == nil {
		s.hasUnreadable = true
		return
	}
	s.ignition.add(snapshot.Ignition)
	sample := len(s.names)
	s.names = append(s.names, name)
	repeats := make(map[entryID]int, len(snapshot.entries))
	for _, e := range snapshot.entries {
		id := e.entryID
		id.repeat = repeats[e.entryID]
		repeats[e.entryID]++
		variant := s.variantOf(unique.Make(id), e)
		variant.samples = append(variant.samples, sample)
	}
}

// merge adds the samples of another series, numbered after its own.
func (s *Series) merge(other *Series) {
	offset := len(s.names)
	s.names = append(s.names, other.names...)
	for id, h := range other.histories {
		for _, from := range h.variants {
			to := s.variantOf(id, entry{role: h.role, derivedFrom: h.derivedFrom, file: from.file, root: from.root})
			for _, sample := range from.samples {
				to.samples = append(to.samples, offset+sample)
			}
		}
	}
}

// variantOf returns the variant that has an entry's content, and adds it if it is new.
func (s *Series) variantOf(id unique.Handle[entryID], e entry) *entryVariant {
	h := s.histories[id]
	if h == nil {
		first := &entryVariant{file: e.file, root: s.store.share(e.root)}
		s.histories[id] = &history{role: e.role, derivedFrom: e.derivedFrom, variants: []*entryVariant{first}}
		return first
	}
	if h.variants[0].root.digest == e.root.digest {
		return h.variants[0]
	}
	if known := h.byDigest[e.root.digest]; known != nil {
		return known
	}
	variant := &entryVariant{file: e.file, root: s.store.share(e.root)}
	h.variants = append(h.variants, variant)
	if h.byDigest == nil {
		h.byDigest = map[uint64]*entryVariant{}
	}
	h.byDigest[e.root.digest] = variant
	return variant
}

// share returns an earlier tree with the same content on the same lines, or else stores this one.
func (s Store) share(tree *Tree) *Tree {
	key := storeKey{content: tree.digest, layout: tree.layoutDigest()}
	if s[key] == nil {
		s[key] = tree
	}
	return s[key]
}

// Names returns the paths of the samples' generations, in order.
func (s *Series) Names() []string { return slices.SortedFunc(slices.Values(s.names), CompareNames) }

// CompareNames orders the paths of generations. It puts runs/9 before runs/10.
func CompareNames(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// Layers lists the layers that some generation of the series has.
func (s *Series) Layers() []cluster.Layer {
	found := map[cluster.Layer]bool{}
	for handle, h := range s.histories {
		if id := handle.Value(); id.isObject() {
			found[layerOf(id.object, h.role)] = true
		}
	}
	var layers []cluster.Layer
	for _, layer := range []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS, cluster.LayerWorkers} {
		if found[layer] {
			layers = append(layers, layer)
		}
	}
	return layers
}

// layerOf is empty for the bootstrap machine, and for objects that describe no machine.
func layerOf(object manifest.Identity, r role) cluster.Layer {
	switch r {
	case controlPlaneRole:
		return cluster.LayerOf(object)
	case workersRole:
		return cluster.LayerWorkers
	default:
		return ""
	}
}
