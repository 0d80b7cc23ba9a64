// Package dryrun runs the installer once on each config that check has found, offline and in a temporary directory.
package dryrun

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Runner runs one installer.
type Runner struct {
	// shownPath is the installer's path as the user gave it.
	shownPath      string
	program        installer.Program
	limits         installer.Limits
	identification *installer.Identification
}

// New returns a runner for the installer at a path. The installer's environment is based on env.
func New(ctx context.Context, path string, env []string, limits installer.Limits) (*Runner, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	program := installer.Program{Path: absolute, Env: env, Cloud: offline.EmptyCloud()}
	identification := installer.Identify(ctx, &installer.Job{Program: program, Secrets: installer.SecretsIn(env)})
	return &Runner{shownPath: path, program: program, limits: limits, identification: identification}, nil
}

// Target returns the release that the installer says it is of.
func (r *Runner) Target() release.Target { return r.identification.Build(r.limits.Timeout).Target }

// Run runs the installer on each of the checker's folders, and adds the results to it. It returns when all have ended.
func (r *Runner) Run(ctx context.Context, c *checker.Checker) {
	pool := installer.NewPool(r.limits)
	var work sync.WaitGroup
	for _, folder := range c.Folders() {
		work.Go(func() {
			if err := r.runFolder(ctx, pool, c, folder); err != nil && ctx.Err() == nil {
				c.AddFolderProblem(folder, manifest.ProblemOf(err))
			}
		})
	}
	work.Wait()
}

func (r *Runner) runFolder(ctx context.Context, pool *installer.Pool, c *checker.Checker, folder *checker.Folder) error {
	if folder.Input.InstallConfig == nil {
		c.StartDryRun(folder, &checker.DryRun{Installer: r.shownPath, Skipped: "there is no install-config beside this agent-config"})
		return nil
	}
	job, notes, err := r.newJob(folder.Input)
	if err != nil && folder.HasError(nil) {
		// No mock cloud can be made for a config with no platform, and that is a finding already.
		c.StartDryRun(folder, &checker.DryRun{Installer: r.shownPath, Skipped: "fix the errors first"})
		return nil
	}
	if err != nil {
		return err
	}
	run, err := pool.Run(ctx, job, installer.Round{Name: "dry-run", Number: 1})
	if err != nil {
		return err
	}
	defer run.Close()
	c.StartDryRun(folder, &checker.DryRun{Installer: r.shownPath, Version: r.identification.Wait().Version, Notes: notes})
	if run.Failure != nil {
		return recordFailure(c, folder, run.Failure, withUsersValues(job.ErrorText(run), job.Cloud.Replacements))
	}
	if !c.CheckDryRun(folder, run.Dir, run.Log) {
		return &manifest.Problem{Kind: manifest.ProblemInstaller, Message: "the installer exited with status 0, but wrote no manifests"}
	}
	c.RecordDryRun(folder, repeat.CrashRule)
	c.RecordDryRun(folder, repeat.FailureRule)
	return nil
}

// recordFailure records findings if the config is to blame for a failure, and otherwise returns it as an error.
func recordFailure(c *checker.Checker, folder *checker.Folder, failure *installer.Failure, text string) error {
	if failure.Cause == installer.Crashed {
		c.RecordDryRun(folder, repeat.CrashRule, lint.Finding{
			Subject:    repeat.SubjectPanic,
			Message:    failure.Message,
			Location:   lint.AtSetting(folder.Input.InstallConfig.Object.Root),
			FixInRound: "This is a bug in the installer. The function in the message often shows which setting it cannot handle.",
		})
		return nil
	}
	if !isAboutConfig(failure, text) {
		return &manifest.Problem{Kind: repeat.ProblemKindOf(failure.Cause), Message: failure.Message}
	}
	var findings []lint.Finding
	for _, candidates := range findingsIn(text, folder.Input) {
		isReported := slices.ContainsFunc(candidates, func(finding lint.Finding) bool { return folder.HasError(&finding.Location) })
		if !isReported {
			findings = append(findings, candidates[0])
		}
	}
	if len(findings) > 0 {
		c.RecordDryRun(folder, repeat.FailureRule, findings...)
	}
	return nil
}

// withUsersValues undoes, in the installer's words, the replacements that the mock cloud needed in its copy of the config.
func withUsersValues(text string, replacements map[string]string) string {
	for _, original := range slices.Sorted(maps.Keys(replacements)) {
		pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(replacements[original]) + `\b`)
		text = pattern.ReplaceAllLiteralString(text, original)
	}
	return text
}
