package cluster

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// Carried is a set in which the masters' other layers follow one. No file has been written.
type Carried struct {
	Set *input.Input
	// Edits are in the order of their paths.
	Edits []FileEdit
	Left  []Left
	// HasConflicts is set if something was left because it was edited in a following layer too.
	HasConflicts bool
}

// A FileEdit is the whole of a file, before and after. It is not redacted.
type FileEdit struct {
	Path          string
	Before, After []byte
}

// Left is something that was not carried, and why.
type Left struct {
	Subject, Message string
	manifest.Position
}

// The layers from which to carry.
const (
	fromCAPI = "capi"
	fromMAPI = "mapi"
	fromCPMS = "cpms"
)

var allLayers = []string{fromCAPI, fromMAPI, fromCPMS}

// Carry makes the other layers follow "capi", "mapi" or "cpms". It reads the files that it has to change.
// Unless force is set, it leaves alone what was edited in those layers.
func Carry(set *input.Input, options Options, from string, force bool) (*Carried, error) {
	var written []*manifest.Object
	if set.Dir != "" && !force {
		written = input.MachinesInState(set.Dir)
	}
	first := draft{set: set, model: NewWith(set, options), edits: map[string]FileEdit{}}
	k := &carrier{draft: first, first: first, options: options, from: from}
	hasLayer := false
	for k.index = range first.model.Clusters {
		if k.hasSource() {
			hasLayer = true
			k.slip = k.findSlip()
			k.userEdits = &userEdits{}
			if !force {
				k.userEdits = k.findEdits(written)
			}
			k.carryCluster()
		}
	}
	if !hasLayer {
		return nil, fmt.Errorf("there is nothing to carry: no control-plane machine is described in the layer %q", from)
	}
	carried := &Carried{Set: k.set, Left: k.left, HasConflicts: len(k.conflicts) > 0}
	for _, path := range slices.Sorted(maps.Keys(k.edits)) {
		if e := k.edits[path]; !slices.Equal(e.Before, e.After) {
			carried.Edits = append(carried.Edits, e)
		}
	}
	return carried, nil
}

// A draft is the set as some edits leave it. It never changes, so that a way can be tried and dropped.
type draft struct {
	set   *input.Input
	model *Generation
	edits map[string]FileEdit
	// count is how many ways have been taken.
	count int
}

// A carrier works on one cluster at a time. Each change gives it a new model, so it knows a master by its place in the list.
type carrier struct {
	draft
	first   draft
	options Options
	from    string
	index   int
	left    []Left

	// userEdits are those of the following layers, and conflicts the ones that kept a change from being made.
	userEdits *userEdits
	conflicts []*manifest.Node
	// slip is a misspelt key of the leading layer, or nil.
	slip *manifest.Node
}

func (k *carrier) cluster() *Cluster { return k.model.Clusters[k.index] }

func (k *carrier) hasSource() bool {
	c := k.cluster()
	switch k.from {
	case fromCAPI:
		return c.hasCAPIMasters()
	case fromMAPI:
		return len(c.MAPIMasters()) > 0
	}
	return k.from == fromCPMS && c.CPMS != nil
}

// carryCluster goes through Machine API, which has something in common with each of the others. One
// setting can open the way for another, so what is left counts only in a pass that changes nothing.
func (k *carrier) carryCluster() {
	const mostPasses = 5
	earlier, atStart := len(k.left), k.count
	for range mostPasses {
		before := k.count
		k.left = k.left[:earlier]
		if k.from == fromCPMS {
			k.followDomains()
			k.followTemplate()
		}
		for master := range k.cluster().Masters {
			k.carryMaster(master)
		}
		if k.from != fromCPMS {
			k.leadDomains()
			k.leadTemplate()
		}
		if k.count == before {
			break
		}
	}
	k.noteWhatIsAlone()
	if c := k.cluster(); k.count > atStart && c.PlatformHas(ClusterAPI) && len(c.Masters) > 0 && !c.hasCAPIMasters() {
		k.leave("Cluster API", c.Masters[0].MAPI.Object.Root,
			"its masters, which are what gets built, are not in the input; if there is a cluster-api/, name the directory that holds it")
	}
}

func (c *Cluster) hasCAPIMasters() bool {
	return slices.ContainsFunc(c.Masters, func(m *Master) bool { return m.CAPI != nil })
}

func (k *carrier) leave(subject string, at *manifest.Node, format string, args ...any) {
	if left := (Left{subject, fmt.Sprintf(format, args...), at.Position()}); !slices.Contains(k.left, left) {
		k.left = append(k.left, left)
	}
}

// take makes a change that needs no trial, and reports whether anything changed.
func (k *carrier) take(subject, what string, way platform.Edits) bool {
	if len(way) == 0 {
		return false
	}
	next, err := k.after(way)
	if err != nil {
		k.leave(subject, way[0].At, "%s: %v", what, err)
		return false
	}
	hasChanged := next.count > k.count
	k.draft = next
	return hasChanged
}

// after returns the draft that a way would leave, or an error if that would lose an edit or a setting.
func (k *carrier) after(way platform.Edits) (draft, error) {
	next, err := k.apply(way)
	if err != nil {
		return draft{}, err
	}
	return next, k.checkLosses(next)
}

// apply returns the draft that a way would leave.
func (k *carrier) apply(way platform.Edits) (draft, error) {
	set, edits := *k.set, maps.Clone(k.edits)
	set.Objects = slices.Clone(set.Objects)
	hasChanged := false
	for i, object := range set.Objects {
		own := slices.DeleteFunc(slices.Clone(way), func(change edit.Change) bool {
			return change.At.Position().File != object.Root.Position().File || manifest.IdentityOf(change.At) != object.Identity
		})
		if len(own) == 0 {
			continue
		}
		edited, err := editObject(object, own, edits)
		if err != nil {
			return draft{}, err
		}
		set.Objects[i], hasChanged = edited, hasChanged || !edit.Same(object.Root, edited.Root)
	}
	if !hasChanged {
		return k.draft, nil
	}
	return draft{&set, NewWith(&set, k.options), edits, k.count + 1}, nil
}

func editObject(object *manifest.Object, changes []edit.Change, edits map[string]FileEdit) (*manifest.Object, error) {
	switch {
	case object.IsLive():
		return nil, errors.New("this is a live object, and a change to its file would not reach the cluster")
	case object.IsPartial:
		return nil, errors.New("this is only a part of an object, which a patch or the cluster completes")
	}
	path := object.Root.Position().File
	file, isOpen := edits[path]
	if !isOpen {
		data, err := input.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file = FileEdit{path, data, data}
	}
	edited, after, err := edit.Apply(path, file.After, changes)
	edits[path] = FileEdit{path, file.Before, after}
	return edited, err
}
