// Package repair makes the other layers of the control plane agree with one of them. It is what "manifestlint fix" does.
//
// [Plan] works out the edits in memory, [Repair.Patch] shows them and [Write] applies them. The layer that is
// taken to be right is the source, and the other two are the targets.
package repair

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Repair is the edits that make the target layers agree with the source. Planning it writes no file.
type Repair struct {
	// From is the source layer.
	From cluster.Layer
	// Edits are in the order of their paths.
	Edits []FileEdit
	// Skipped are the differences that remain.
	Skipped []Skipped
	// HasConflicts is set if something was skipped because a target layer was edited too.
	HasConflicts bool
	// After is the model of the input as the edits leave it.
	After *cluster.Generation
}

// A FileEdit is the whole of a file, before and after. It is not redacted.
type FileEdit struct {
	Path          string
	Before, After []byte
}

// Skipped is a difference that was not repaired, and why.
type Skipped struct {
	Subject, Message string
	manifest.Position
}

// Options say how to repair.
type Options struct {
	// From is the source layer.
	From cluster.Layer
	// Force also overwrites what was edited in a target layer.
	Force bool
}

// Plan works out a repair. It reads the files that it has to change, and the installer's state file.
func Plan(g *cluster.Generation, options Options) (*Repair, error) {
	p := newPlanner(g, options)
	hasSource := false
	for index, c := range g.Clusters {
		if describesMasters(c, options.From) {
			hasSource = true
			p.clusterIndex = index
			p.repairCluster()
		}
	}
	if !hasSource {
		return nil, fmt.Errorf("nothing to copy from: the input has no control-plane machines in %s (--from %s)",
			options.From.Title(), options.From)
	}

	repair := &Repair{From: options.From, After: p.draft.model, Skipped: p.skipped, HasConflicts: len(p.conflicts) > 0}
	for _, path := range slices.Sorted(maps.Keys(p.draft.files)) {
		if file := p.draft.files[path]; !bytes.Equal(file.Before, file.After) {
			repair.Edits = append(repair.Edits, file)
		}
	}
	return repair, nil
}

// CouldConflict reports whether a user's edit or a misspelled key could hold back the repair from a layer.
// That takes much less work than planning the repair.
func CouldConflict(g *cluster.Generation, from cluster.Layer) bool {
	p := newPlanner(g, Options{From: from})
	for index := range g.Clusters {
		p.clusterIndex = index
		edits := p.findUserEdits()
		if len(edits.written) > 0 || len(edits.removed) > 0 || p.findMisspelledKey() != nil {
			return true
		}
	}
	return false
}

func describesMasters(c *cluster.Cluster, layer cluster.Layer) bool {
	switch layer {
	case cluster.LayerCAPI:
		return c.HasCAPIMasters()
	case cluster.LayerMAPI:
		return len(c.MAPIMasters()) > 0
	case cluster.LayerCPMS:
		return c.CPMS != nil
	default:
		return false
	}
}

// A planner builds a repair, one cluster at a time. Each edit gives it a new model, so it refers
// to clusters and masters by their indexes, and looks them up again after every edit.
type planner struct {
	Options
	// draft has the edits so far, and start has none.
	draft, start draft
	clusterIndex int
	skipped      []Skipped
	// original has the machines as the installer wrote them, if those are known.
	original []*manifest.Object
	// userEdits are those of the target layers, and conflicts are the ones that kept an edit from being made.
	userEdits *userEdits
	conflicts []*manifest.Node
	// misspelledKey is a misspelled or misplaced key of the source layer, or nil.
	misspelledKey *manifest.Node

	templateComparisons map[machineAndTemplate][]drift.Difference
}

func newPlanner(g *cluster.Generation, options Options) *planner {
	start := draft{model: g, files: map[string]FileEdit{}}
	p := &planner{Options: options, draft: start, start: start, templateComparisons: map[machineAndTemplate][]drift.Difference{}}
	if g.Kind.IsGeneration() && !options.Force {
		p.original = input.MachinesInState(g.Input.Dir)
	}
	return p
}

// cluster returns the current cluster, as the edits so far leave it.
func (p *planner) cluster() *cluster.Cluster { return p.draft.model.Clusters[p.clusterIndex] }

// repairCluster edits the current cluster's target layers until a pass changes nothing.
func (p *planner) repairCluster() {
	p.misspelledKey = p.findMisspelledKey()
	p.userEdits = &userEdits{}
	if !p.Force {
		p.userEdits = p.findUserEdits()
	}

	// One edit can make another possible, so what is skipped counts only in a pass that changes nothing.
	const maxPasses = 5
	skippedEarlier := len(p.skipped)
	firstRevision := p.draft.revision
	for range maxPasses {
		revision := p.draft.revision
		p.skipped = p.skipped[:skippedEarlier]
		p.makePass()
		if p.draft.revision == revision {
			break
		}
	}

	p.skipFieldsWithoutCounterpart()
	c := p.cluster()
	lacksCAPI := c.PlatformHas(cluster.ClusterAPI) && len(c.Masters) > 0 && !c.HasCAPIMasters()
	if p.draft.revision > firstRevision && lacksCAPI {
		p.skip("Cluster API", c.Masters[0].MAPI.Object.Root,
			"the masters are created from cluster-api/, which is not in the input; if it exists, run fix on the directory that contains it")
	}
}

// makePass copies the source layer to the targets once. It goes by way of Machine API, which is the only
// layer that has something in common with both of the others.
func (p *planner) makePass() {
	if p.From == cluster.LayerCPMS {
		p.moveMastersToDomains()
		p.copyTemplateToMachines()
	}
	for master := range p.cluster().Masters {
		p.repairMaster(master)
	}
	if p.From != cluster.LayerCPMS {
		p.listDomainsOfMasters()
		p.copyMachinesToTemplate()
	}
	p.settleMachines()
}

// skip records a difference that is not repaired, once.
func (p *planner) skip(subject string, at *manifest.Node, format string, args ...any) {
	skipped := Skipped{Subject: subject, Message: fmt.Sprintf(format, args...), Position: at.Position()}
	if !slices.Contains(p.skipped, skipped) {
		p.skipped = append(p.skipped, skipped)
	}
}

// apply makes some edits to a setting, or skips it if they cannot be made. It reports whether anything changed.
func (p *planner) apply(subject, setting string, edits platform.Edits) bool {
	if len(edits) == 0 {
		return false
	}
	next, err := p.try(edits)
	if err != nil {
		p.skip(subject, edits[0].At, "%s: %v", setting, err)
		return false
	}
	hasChanged := next.revision > p.draft.revision
	p.draft = next
	return hasChanged
}

// try returns the draft that some edits would give, or an error if they would lose a user's edit or a required setting.
func (p *planner) try(edits platform.Edits) (draft, error) {
	next, err := p.draft.with(edits)
	if err != nil {
		return draft{}, err
	}
	return next, p.checkLosses(next)
}
