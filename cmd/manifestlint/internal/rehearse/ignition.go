package rehearse

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
)

// This file compares what the two installers do after "create manifests". Each config gets one such run on each side.
// A difference counts once it has shown in a second pair of runs, of that config or of any other that has the same difference.

const (
	runsToConfirm = 2
	// maxIgnitionRuns limits the runs of one config, on each side, for a finding that comes and goes.
	maxIgnitionRuns = 4
)

// An ignitionStage is what the Ignition runs so far show.
type ignitionStage struct {
	configs  []ignitionConfig
	verdicts []verdict
	// isConfirmed has the changes that a second pair of runs has shown too, and isRandom the items that it has shown to vary.
	isConfirmed, isRandom map[diff.IgnitionItem]bool
}

// An ignitionConfig is the Ignition runs of one install-config.
type ignitionConfig struct {
	*comparison
	files diff.IgnitionComparison
}

func compareIgnition(base, current *checker.Result) *ignitionStage {
	stage := &ignitionStage{isConfirmed: map[diff.IgnitionItem]bool{}, isRandom: map[diff.IgnitionItem]bool{}}
	baseSides := sidesOf(base, input.StageIgnition)
	currentSides := sidesOf(current, input.StageIgnition)
	var comparisons []*comparison
	for _, series := range base.Series {
		c := &comparison{label: series.ID, base: baseSides[series.ID], current: currentSides[series.ID]}
		comparisons = append(comparisons, c)
		stage.addConfig(c)
	}

	inAnyBase := keysInBase(comparisons)
	for _, c := range comparisons {
		// If neither installer gets that far, the manifests' verdict stands.
		if c.base.producedIgnition() || c.current.producedIgnition() {
			stage.verdicts = append(stage.verdicts, c.classifyIgnition(inAnyBase)...)
		}
	}
	confirmIgnition(stage.verdicts)
	return stage
}

func (s *ignitionStage) addConfig(c *comparison) {
	config := ignitionConfig{comparison: c}
	if len(c.current.series.IgnitionRuns) > 0 {
		config.files = diff.CompareIgnition([]*diff.Series{c.base.series.Samples}, []*diff.Series{c.current.series.Samples})
	}
	s.configs = append(s.configs, config)
	if !config.wasRepeated() {
		return
	}
	for _, change := range config.files.Changes {
		s.isConfirmed[change.IgnitionItem] = true
	}
	for _, item := range config.files.Varying {
		s.isRandom[item] = true
	}
}

// wasRepeated looks at the new installer alone. The base has had as many runs, unless its rounds were kept and can get no more.
func (c ignitionConfig) wasRepeated() bool {
	return c.files.After >= runsToConfirm
}

func (s *side) producedIgnition() bool {
	for _, run := range s.series.IgnitionRuns {
		if run.Produced {
			return true
		}
	}
	return false
}

// classifyIgnition returns a verdict for each finding of the Ignition stage. Those of one side alone are still pending.
func (c *comparison) classifyIgnition(inAnyBase map[lint.Key]bool) []verdict {
	var verdicts []verdict
	for _, f := range c.current.firstFindings {
		isOldElsewhere := !c.base.producedIgnition() && inAnyBase[f.key]
		if c.base.has(ignitionKey(f.key)) || isOldElsewhere {
			verdicts = append(verdicts, c.decided(f, existing))
		} else {
			verdicts = append(verdicts, c.suspected(f, regression))
		}
	}
	for _, f := range c.base.firstFindings {
		if c.current.producedIgnition() && !c.current.has(ignitionKey(f.key)) {
			verdicts = append(verdicts, c.suspected(f, fixed))
		}
	}
	return verdicts
}

// ignitionKey returns the key by which a finding is looked up in other runs. A failure's wording may vary.
func ignitionKey(key lint.Key) lint.Key {
	if checker.IsAboutFailure(key.Rule) {
		return familyOf(key)
	}
	return key
}

func (c *comparison) suspected(f keyedFinding, suspicion class) verdict {
	v := c.decided(f, inconclusive)
	v.hypothesis = hypothesis{key: ignitionKey(f.key), class: suspicion}
	v.isPending = true
	return v
}

// sideWithFinding returns the side on which a pending verdict's finding was seen.
func (v *verdict) sideWithFinding() *side {
	if v.hypothesis.class == fixed {
		return v.comparison.base
	}
	return v.comparison.current
}

// confirmIgnition decides each pending verdict whose finding is in every run of its side, if some config has had enough such runs.
func confirmIgnition(verdicts []verdict) {
	confirmed := map[hypothesis]bool{}
	for i := range verdicts {
		v := &verdicts[i]
		count := v.sideWithFinding().count(v.hypothesis.key)
		if v.isPending && count.Hits == count.Samples && count.Hits >= runsToConfirm {
			confirmed[v.hypothesis] = true
		}
	}
	for i := range verdicts {
		v := &verdicts[i]
		if v.isPending && confirmed[v.hypothesis] && v.sideWithFinding().isInEveryRound(v.hypothesis.key) {
			v.class = v.hypothesis.class
			v.isPending = false
		}
	}
}

// configsToRepeat returns the labels of the configs that get another Ignition run: one for each open question.
func (s *ignitionStage) configsToRepeat(budgets map[string]budget) []string {
	var labels []string
	isAskedOfFinding := map[hypothesis]bool{}
	for _, v := range s.verdicts {
		label := v.comparison.label
		if v.isPending && !isAskedOfFinding[v.hypothesis] && budgets[label].allowsIgnition() {
			isAskedOfFinding[v.hypothesis] = true
			labels = append(labels, label)
		}
	}

	isAskedOfItem := map[diff.IgnitionItem]bool{}
	for _, config := range s.configs {
		if !budgets[config.label].allowsIgnition() {
			continue
		}
		if config.base.missedIgnition() || config.current.missedIgnition() {
			labels = append(labels, config.label)
		}
		for _, change := range config.files.Changes {
			item := change.IgnitionItem
			if !s.isConfirmed[item] && !s.isRandom[item] && !isAskedOfItem[item] {
				isAskedOfItem[item] = true
				labels = append(labels, config.label)
			}
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// allowsIgnition reports whether a config is rehearsed as far as Ignition, and may have another such run.
func (b budget) allowsIgnition() bool { return b.ignitionUsed > 0 && b.ignitionUsed < maxIgnitionRuns }

// missedIgnition reports whether the installer writes manifests, but happened to fail in each round that was to go on.
func (s *side) missedIgnition() bool {
	return len(s.series.Generations) > 0 && len(s.series.IgnitionRuns) == 0
}
