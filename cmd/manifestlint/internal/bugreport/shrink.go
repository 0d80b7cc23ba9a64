package bugreport

import (
	"context"
	"math"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// Limits on the installer runs for one smaller config, and for one report.
const (
	maxRoundsPerTrial = 12
	maxRunsPerReport  = 200
)

// alwaysKept are the keys that every install-config or machine pool needs, which are not worth a run.
var alwaysKept = []string{"apiVersion", "baseDomain", "metadata", "pullSecret", "name"}

// An outcome is what a smaller config does.
type outcome int

const (
	showsProblem outcome = iota
	passes
	isRejected
)

// A shrinker removes from one report's config whatever the problem does not need.
type shrinker struct {
	ctx            context.Context
	report         *Report
	options        repeat.Options
	checkerOptions checker.Options
	root           yaml.Node
	runsLeft       int
}

// Shrink looks for the smallest config that still shows the problem, and for the settings in it that trigger that.
// It leaves the report as it is if the config does not show the problem again. The options must be those of an offline run.
func (r *Report) Shrink(ctx context.Context, options repeat.Options, checkerOptions checker.Options) {
	options.Keep = ""
	options.Progress = nil
	checkerOptions.Require = nil
	checkerOptions.KeepEvidence = false
	s := &shrinker{ctx: ctx, report: r, options: options, checkerOptions: checkerOptions, runsLeft: maxRunsPerReport}
	if yaml.Load(r.Series.ConfigText(), &s.root) != nil || len(s.root.Content) == 0 || s.try() != showsProblem {
		return
	}
	r.triggers = s.shrink(s.root.Content[0], nil)
	if ctx.Err() != nil || s.runsLeft <= 0 {
		r.smallest = ""
	}
}

// shrink removes what it can from a mapping or a list. It returns the paths of the innermost settings without which the problem is gone.
func (s *shrinker) shrink(node *yaml.Node, path fieldpath.Path) []string {
	width := 1 // of an item, in the node's content
	if node.Kind == yaml.MappingNode {
		width = 2
	}
	var triggers []string
	for i := 0; i < len(node.Content) && s.runsLeft > 0; i += width {
		step := fieldpath.Step{Kind: fieldpath.Every}
		if node.Kind == yaml.MappingNode {
			step = fieldpath.Step{Key: node.Content[i].Value}
		}
		if slices.Contains(alwaysKept, step.Key) {
			continue
		}
		whole := node.Content
		node.Content = slices.Concat(whole[:i], whole[i+width:])
		without := s.try()
		if without == showsProblem {
			i -= width
			continue
		}
		node.Content = whole

		inner := s.shrink(whole[i+width-1], path.Child(step))
		// The items of a list are named by the list.
		if len(inner) == 0 && without == passes && node.Kind == yaml.MappingNode {
			inner = []string{path.Child(step).String()[1:]}
		}
		triggers = append(triggers, inner...)
	}
	return slices.Compact(triggers)
}

// try runs the config as it is now, until it shows the problem or has had enough rounds. One that shows it is kept as the smallest.
func (s *shrinker) try() outcome {
	text, err := yaml.Dump(&s.root)
	if err != nil {
		return isRejected
	}
	s.options.Checker = checker.New(s.checkerOptions)
	runner := repeat.New(s.ctx, s.options)
	series := runner.Prepare(s.report.Series.RequestWith(text))
	if series == nil {
		return isRejected
	}
	for range s.roundsPerTrial() {
		s.runsLeft--
		runner.Queue(series, 1, s.options.Stage)
		runner.Wait()
		result := s.options.Checker.Result()
		for _, finding := range findingsOf(result) {
			if keyOf(finding) == keyOf(s.report.Finding) {
				s.report.smallest = series.InstallConfig
				return showsProblem
			}
		}
		if len(result.Errors) > 0 {
			return isRejected
		}
	}
	return passes
}

// roundsPerTrial returns how many rounds it takes to see the problem 49 times in 50.
func (s *shrinker) roundsPerTrial() int {
	rounds := 1
	if rate := s.report.rate(); rate < 1 {
		rounds = int(math.Ceil(math.Log(0.02) / math.Log(1-rate)))
	}
	if len(s.report.Finding.Variants) > 0 {
		rounds++ // it takes two to differ
	}
	return min(max(rounds, 1), maxRoundsPerTrial)
}
