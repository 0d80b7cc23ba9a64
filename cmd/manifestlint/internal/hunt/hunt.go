// Package hunt tries each of an installer's settings in turn, and looks at where it lands.
// docs/hunt.md gives the method.
package hunt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Plan is what to hunt.
type Plan struct {
	Installer string
	// Platforms is empty for all that the installer has.
	Platforms []string
	Examples  Examples
	// Options have the linter of the report, and Lint is what that was made from.
	Options repeat.Options
	Lint    checker.Options
	// Step is told of each run of the installer, from several goroutines.
	Step func(number int64, what, outcome string)
}

func (p Plan) ruleIndex(id string) int {
	return slices.IndexFunc(p.Lint.Rules, func(rule lint.Rule) bool { return rule.ID == id })
}

func (p Plan) reports(rule string) bool { return p.ruleIndex(rule) >= 0 }

// A hunter goes through the platforms.
type hunter struct {
	ctx    context.Context
	plan   Plan
	runner *repeat.Runner
	schema schema
	runs   atomic.Int64
	Haul
}

// Run hunts until every setting has been tried, or ctx ends.
func Run(ctx context.Context, plan Plan) *Haul {
	h := &hunter{ctx: ctx, plan: plan, runner: repeat.New(ctx, plan.Options), Haul: Haul{Settings: []Row{}, Findings: []Finding{}, Unconfirmed: []Finding{}}}
	slots := semaphore.NewWeighted(int64(plan.Options.Parallel))
	h.schema.explain = func(path string) (string, error) {
		if err := slots.Acquire(ctx, 1); err != nil {
			return "", err
		}
		defer slots.Release(1)
		defer plan.Step(h.runs.Add(1), "explain "+path, "read")
		binary, err := filepath.Abs(plan.Installer)
		if err != nil {
			return "", err
		}
		program := installer.Program{Path: binary, Env: plan.Options.Env, Cloud: offline.WithoutCloud()}
		return program.Output(ctx, plan.Options.Timeout, "explain", path)
	}
	if err := h.huntAll(); err != nil {
		h.fail("", err)
	}
	h.runner.Wait()
	if ctx.Err() != nil {
		plan.Options.Checker.Fail(checker.Interrupted)
	}
	h.conclude()
	return &h.Haul
}

func (h *hunter) fail(platform string, err error) {
	if h.ctx.Err() == nil {
		h.plan.Options.Checker.Fail(manifest.Problem{Kind: manifest.ProblemInstaller, Series: platform, Message: installer.Redact(h.plan.Options.Env, err.Error())})
	}
}

func (h *hunter) huntAll() error {
	known, platformsErr := h.schema.read(".platform", nothing)
	pools, poolsErr := h.schema.read(".controlPlane.platform", nothing)
	if err := cmp.Or(platformsErr, poolsErr); err != nil {
		return err
	}
	platforms := h.plan.Platforms
	if len(platforms) == 0 {
		platforms = slices.DeleteFunc(matrix.Platforms(), func(name string) bool { return !hasField(known, name) })
		for _, f := range known {
			if !slices.Contains(platforms, f.name) {
				h.skip(f.name, "there is no plain config for this platform")
			}
		}
	}
	for i, platform := range platforms {
		switch {
		case h.ctx.Err() != nil:
			h.skip(platform, "the run was interrupted")
		case !hasField(known, platform):
			h.fail(platform, fmt.Errorf("the installer has no platform %s", platform))
		default:
			if err := h.hunt(platform, hasField(pools, platform), i == 0); err != nil {
				h.fail(platform, fmt.Errorf("%s: %w", platform, err))
				h.skip(platform, "its plain config or its settings could not be had")
			}
		}
	}
	return nil
}

// skip stands one row for a whole platform.
func (h *hunter) skip(platform, reason string) {
	h.Settings = append(h.Settings, Row{Platform: platform, Setting: "*", Place: InPlatform, Outcome: Untried, Reached: []cluster.Layer{}, Reason: reason})
}

// hunt tries on the first platform alone what is the same on all.
func (h *hunter) hunt(platform string, hasPool, isFirst bool) error {
	plain, err := matrix.Select([]string{platform + "-plain"})
	if err != nil {
		return err
	}
	l := &lab{ctx: h.ctx, plan: h.plan, runner: h.runner, runs: &h.runs, platform: platform, plain: plain[0].Text, trials: map[string]func() *trial{}}
	if failed := l.warmUp(); failed != nil {
		return errors.New("the plain config gave no generation: " + failed.reason)
	}
	// The report's own series has the plain config, so that its findings are said once.
	request := l.request([]byte(l.steadying.text(l.plain)))
	request.Rounds = 1
	series := h.runner.Prepare(request)
	if series == nil {
		return nil
	}
	h.runner.Queue(series, 1)
	h.runs.Add(1)
	h.Series = append(h.Series, series)

	sections, err := h.sectionsOf(platform, hasPool, isFirst)
	if err != nil {
		return err
	}
	rows, catches := l.search(sections)
	h.Settings = append(h.Settings, rows...)
	h.report(series, l.try(nil).shown, catches)
	return nil
}

func (h *hunter) sectionsOf(platform string, hasPool, isFirst bool) (sections []section, err error) {
	own := []string{platform}
	if hasPool {
		fields, err := h.schema.read(".controlPlane.platform."+platform, everything)
		if err != nil {
			return nil, err
		}
		sections = append(sections, section{bothPools, fields, tableOf(h.plan.Examples, own, ScopePool)})
	}

	examples := tableOf(h.plan.Examples, own, ScopePlatform)
	isDefaultPool := func(name string) bool { return name == string(DefaultPool) }
	fields, err := h.schema.read(".platform."+platform, func(below string) bool { return !isDefaultPool(below) && !examples.skipsWhole(below) })
	if err != nil {
		return nil, err
	}
	sections = append(sections, section{[]Place{InPlatform}, slices.DeleteFunc(fields, func(f *field) bool { return isDefaultPool(f.name) }), examples})

	if isFirst {
		own = []string{AnyPlatform, platform}
	}
	top, err := h.topSection(tableOf(h.plan.Examples, own, ScopeConfig), isFirst)
	return append(sections, top), err
}

// topSection has the settings with examples. On the first platform, it also has the others, to list them as untried.
func (h *hunter) topSection(examples table, listsOthers bool) (section, error) {
	top := section{home: []Place{InConfig}, examples: examples}
	if !listsOthers && len(examples) == 0 {
		return top, nil
	}
	fields, err := h.schema.read("", examples.mentions)
	var prune func(fields []*field, above []*field) []*field
	prune = func(fields []*field, above []*field) []*field {
		return slices.DeleteFunc(fields, func(f *field) bool {
			chain := append(slices.Clone(above), f)
			f.fields = prune(f.fields, chain)
			if examples.mentions(pathOf(chain)) {
				return false
			}
			examples[strings.ToLower(pathOf(chain))] = Example{Skip: "it has no example"}
			return !listsOthers || f.name == "platform"
		})
	}
	top.fields = prune(fields, nil)
	return top, err
}
