// Package hunt looks for installer bugs by trying each of the installer's settings, offline.
//
// It asks "openshift-install explain" for the settings of a platform. For each setting it generates manifests from
// two configs that differ only in that setting, and compares them to see which layers the setting reaches. It then
// tries a pool's settings in each pool alone and in the default pool, and leaves parts of objects out.
//
// A setting that misses a layer, a panic, and a rule's finding that the plain config lacks each become a candidate.
// A candidate is run a second time to confirm it, and its config is then shrunk to the smallest that still shows it.
// One run of the installer on one config is a trial, and a symptom is a way in which a setting can fail to be applied.
// docs/hunt.md has the details.
package hunt

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Plan says what to hunt.
type Plan struct {
	// Installer is the path of the binary.
	Installer string
	// Platforms is empty for all that the installer has.
	Platforms []string
	// Settings limits the hunt to the settings at or below some paths. It is empty for all.
	Settings []string
	// Base is the path of another installer, or "". It limits the hunt to the settings that that one lacks, or describes differently.
	Base string
	// Examples are the user's own, which replace the built-in ones.
	Examples Examples
	// Options have the checker for the report.
	Options repeat.Options
	// CheckerOptions are those from which that checker was made.
	CheckerOptions checker.Options
	// Progress is told about each run of the installer.
	Progress Progress
}

// Progress shows the runs of the installer. It is called from several goroutines.
type Progress interface {
	Step(number int64, what, outcome string)
}

// ruleIndex returns the position of an enabled rule, or -1.
func (p *Plan) ruleIndex(id string) int {
	for i := range p.CheckerOptions.Rules {
		if p.CheckerOptions.Rules[i].ID == id {
			return i
		}
	}
	return -1
}

func (p *Plan) isEnabled(rule string) bool {
	return p.ruleIndex(rule) >= 0
}

// A hunter goes through the platforms, one at a time.
type hunter struct {
	ctx    context.Context
	plan   *Plan
	rounds *repeat.Runner
	// baseSchema is that of [Plan.Base].
	schema, baseSchema schema
	// explainSlots limits how many "explain" commands run at once.
	explainSlots *semaphore.Weighted
	// runs counts the runs of the installer, on all platforms.
	runs atomic.Int64

	result *Result
	// findingsByPlatform has what each search found, before severities and ignores are applied.
	findingsByPlatform map[string]platformFindings
	// matchedSettings has those of [Plan.Settings] that select some setting.
	matchedSettings map[string]bool
	// usedNames has the names of the findings so far.
	usedNames map[string]bool
}

// Run hunts until every setting has been tried, or ctx ends.
func Run(ctx context.Context, plan Plan) *Result {
	h := &hunter{
		ctx:                ctx,
		plan:               &plan,
		rounds:             repeat.New(ctx, plan.Options),
		explainSlots:       semaphore.NewWeighted(int64(plan.Options.Parallel)),
		result:             &Result{Settings: []Row{}, Findings: []Finding{}, Unconfirmed: []Finding{}},
		findingsByPlatform: map[string]platformFindings{},
		matchedSettings:    map[string]bool{},
		usedNames:          map[string]bool{},
	}
	h.schema = h.schemaOf(plan.Installer)
	h.baseSchema = h.schemaOf(plan.Base)

	if err := h.huntAll(); err != nil {
		h.fail("", err)
	}
	h.rounds.Wait()
	if ctx.Err() != nil {
		plan.Options.Checker.AddProblem(checker.Interrupted)
	}
	h.completeResult()
	return h.result
}

// schemaOf returns a schema that asks an installer about each object only once.
func (h *hunter) schemaOf(installerPath string) schema {
	var answers sync.Map
	return schema{explain: func(path string) (string, error) {
		ask := sync.OnceValues(func() (string, error) { return h.explain(installerPath, path) })
		stored, _ := answers.LoadOrStore(path, ask)
		return stored.(func() (string, error))()
	}}
}

// explain runs "openshift-install explain", in the same private environment as an offline round.
func (h *hunter) explain(installerPath, path string) (string, error) {
	binary, err := filepath.Abs(installerPath)
	if err != nil {
		return "", err
	}
	if err := h.explainSlots.Acquire(h.ctx, 1); err != nil {
		return "", err
	}
	defer h.explainSlots.Release(1)

	number := h.runs.Add(1)
	program := installer.Program{Path: binary, Env: h.plan.Options.Env, Cloud: offline.EmptyCloud()}
	text, err := program.Output(h.ctx, h.plan.Options.Timeout, "explain", path)
	h.plan.Progress.Step(number, "explain "+path, "done")
	return text, err
}

// fail records an error of the run, unless an interruption caused it.
func (h *hunter) fail(platform string, err error) {
	if h.ctx.Err() != nil {
		return
	}
	message := installer.Redact(h.plan.Options.Env, err.Error())
	h.plan.Options.Checker.AddProblem(manifest.Problem{Kind: manifest.ProblemInstaller, Series: platform, Message: message})
}

// skipPlatform adds one row that lists all of a platform's settings as untried.
func (h *hunter) skipPlatform(platform, reason string) {
	row := newRow(platform, "*", InPlatform)
	row.Reason = reason
	h.result.Settings = append(h.result.Settings, row)
}

func (h *hunter) huntAll() error {
	known, platformsErr := h.schema.read(".platform", noObject)
	withPools, poolsErr := h.schema.read(".controlPlane.platform", noObject)
	if err := cmp.Or(platformsErr, poolsErr); err != nil {
		return err
	}

	platforms := h.plan.Platforms
	if len(platforms) == 0 {
		platforms = h.defaultPlatforms(known)
	}
	for i, name := range platforms {
		if h.ctx.Err() != nil {
			h.skipPlatform(name, interruptedReason)
			continue
		}
		if !hasField(known, name) && h.plan.Base != "" {
			continue // the rehearsal reports that itself
		}
		if !hasField(known, name) {
			h.fail(name, fmt.Errorf("the installer does not support the platform %s", name))
			continue
		}
		err := h.huntPlatform(target{platform: name, hasPools: hasField(withPools, name), isFirst: i == 0})
		if err != nil {
			h.fail(name, fmt.Errorf("%s: %w", name, err))
			h.skipPlatform(name, "the installer failed on the minimal install-config, or could not list its settings")
		}
	}
	return nil
}

// defaultPlatforms returns the installer's platforms that have a plain config. It lists the others as untried.
func (h *hunter) defaultPlatforms(known []*field) []string {
	var platforms []string
	for _, name := range matrix.Platforms() {
		if hasField(known, name) {
			platforms = append(platforms, name)
		}
	}
	for _, f := range known {
		if !slices.Contains(platforms, f.name) && len(h.plan.Settings) == 0 {
			h.skipPlatform(f.name, "manifestlint has no built-in install-config for this platform")
		}
	}
	return platforms
}

// A target is a platform that is to be hunted.
type target struct {
	platform string
	// hasPools is set if the platform has settings for machine pools.
	hasPools bool
	// isFirst is set for the one platform on which the settings that all platforms share are tried.
	isFirst bool
}

func (h *hunter) huntPlatform(t target) error {
	sections, err := h.readSections(t)
	if err != nil {
		return err
	}
	if h.plan.isSelective() && !anyHasSettings(sections) {
		return nil
	}
	plain, err := matrix.Select([]string{t.platform + "-plain"})
	if err != nil {
		return err
	}
	text, err := h.rounds.TextFor(&plain[0], h.plan.Installer)
	if err != nil {
		return err
	}
	r := newRunner(h, t.platform, text)
	if err := r.runBaseline(); err != nil {
		return err
	}

	// The report's own series has the plain config, so that the findings of that are reported once.
	request := r.request(r.render(r.stabilizers))
	request.Rounds = 1
	series := h.rounds.Prepare(request)
	if series == nil {
		return nil // the checker has been told why
	}
	h.rounds.Queue(series, 1, input.StageManifests)
	h.runs.Add(1)
	h.result.Series = append(h.result.Series, series)

	rows, confirmations := r.search(sections)
	h.result.Settings = append(h.result.Settings, rows...)
	h.keepFindings(series, r.try(nil).configText, confirmations)
	return nil
}
