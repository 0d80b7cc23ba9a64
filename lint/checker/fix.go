package checker

import (
	"fmt"
	"path/filepath"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/repair"
)

// A Fix is a repair that has been checked.
type Fix struct {
	*repair.Repair
	// NewErrors are the errors that the edits would cause.
	NewErrors []lint.Finding
}

// IsSafe reports whether the edits may be written: they cause no new error.
func (f *Fix) IsSafe() bool { return len(f.NewErrors) == 0 }

// PlanFix plans a repair of one directory, checks its result, and writes nothing. The checker's result then covers the
// directory as the repair leaves it; or as it is, if the repair is not safe or a file cannot be read.
func (c *Checker) PlanFix(dir string, from cluster.Layer, force bool) (*Fix, error) {
	in, err := c.loadOneDirectory(dir)
	if err != nil {
		return nil, err
	}
	if !in.IsEditable() {
		return nil, whyNotEditable(in)
	}
	checked := c.checkInput(job{input: in})
	fix := &Fix{Repair: &repair.Repair{}}
	if len(checked.problems) == 0 {
		// The plan is made from the objects as they were loaded, since a file must get their real values.
		fix.Repair, err = plan(cluster.New(in, c.modelOptions()), repair.Options{From: from, Force: force})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		after := c.checkInput(job{input: fix.After.Input})
		fix.NewErrors = newErrors(checked, after)
		if fix.IsSafe() {
			checked = after
		}
	}
	c.add(in, checked)
	return fix, nil
}

// whyNotEditable explains why the manifests of a generation cannot be fixed.
func whyNotEditable(in *input.Input) error {
	const startAgain = `run "openshift-install create manifests" in an empty directory, fix the manifests there, and then create the Ignition configs`
	switch {
	case in.Kind.IsAgent():
		return fmt.Errorf("%s is from the agent-based installer, which writes no control-plane machines to fix", in.Dir)
	case in.Stage == input.StageIgnition:
		return fmt.Errorf("%s: it is too late to fix the manifests, because they have been packed into bootstrap.ign; %s", in.Dir, startAgain)
	default:
		return fmt.Errorf("%s: it is too late to fix the manifests, because only the installer's state file still has them; "+
			"if the cluster is running, correct its Machines and its ControlPlaneMachineSet; otherwise %s", in.Dir, startAgain)
	}
}

// loadOneDirectory returns the directory's one generation, or else its standalone files.
func (c *Checker) loadOneDirectory(dir string) (*input.Input, error) {
	var generation *input.Input
	standalone := &input.Input{Kind: input.Standalone}
	for _, source := range input.Find([]string{dir}, input.FindOptions{}) {
		in := c.load(source)
		switch {
		case in.Kind == input.Standalone:
			standalone.Merge(in)
		case generation != nil && filepath.Dir(in.Dir) == generation.Dir && in.Stage == input.StageIgnition:
			return nil, whyNotEditable(in) // the directory has both manifests and a bootstrap.ign, which an edit would not reach
		case generation != nil:
			return nil, fmt.Errorf("%s holds more than one generation; name one, such as %s", dir, generation.Dir)
		default:
			generation = in
		}
	}
	if generation == nil {
		return standalone, nil
	}
	// What would fail "check" on the same path, such as a round that is lost, fails this run too.
	for _, problem := range fatalProblems(standalone) {
		c.AddProblem(problem)
	}
	return generation, nil
}

// plan is [repair.Plan], with a panic turned into an error.
func plan(g *cluster.Generation, options repair.Options) (planned *repair.Repair, err error) {
	if crash := lint.CatchPanic("manifestlint", func() { planned, err = repair.Plan(g, options) }); crash != nil {
		return nil, crash
	}
	return planned, err
}

// newErrors lists the problems and the errors that an input has only after its repair.
func newErrors(before, after *checkedInput) []lint.Finding {
	var found []lint.Finding
	for _, problem := range after.problems {
		found = append(found, lint.Finding{
			Rule:     string(problem.Kind),
			Severity: lint.Error,
			Message:  problem.Message,
			Location: manifest.Location{Position: problem.Position},
		})
	}
	existing := lint.KeysOf(before.findings())
	for _, finding := range after.findings() {
		if finding.Severity == lint.Error && !existing[finding.Key()] {
			found = append(found, finding)
		}
	}
	return found
}
