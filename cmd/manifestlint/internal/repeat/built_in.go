package repeat

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file fits the built-in configs to the installer at hand, and skips those that it is too old for.

// installers identifies each installer once. It is safe for concurrent use.
type installers struct {
	mu     sync.Mutex
	byPath map[string]*installer.Identification
}

func (i *installers) identify(ctx context.Context, job *installer.Job) *installer.Identification {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.byPath == nil {
		i.byPath = map[string]*installer.Identification{}
	}
	if i.byPath[job.Path] == nil {
		i.byPath[job.Path] = installer.Identify(ctx, job)
	}
	return i.byPath[job.Path]
}

// buildOf runs an installer's "version" command offline, unless it has been run, and returns what it says.
func (r *Runner) buildOf(path string) installer.Build {
	absolute, _ := filepath.Abs(path) // without a working directory, the rounds fail and say so
	job := &installer.Job{
		Program: installer.Program{Path: absolute, Env: r.options.Env, Cloud: offline.EmptyCloud()},
		Secrets: installer.SecretsIn(r.options.Env),
	}
	return r.installers.identify(r.ctx, job).Build(r.options.Timeout)
}

// TextFor returns a config of the matrix in the form that an installer takes.
func (r *Runner) TextFor(config *matrix.Config, installerPath string) ([]byte, error) {
	return config.TextFor(r.oldestOf(Request{Installer: installerPath}))
}

// oldestOf describes the oldest of the installers that must be able to run a request's config.
func (r *Runner) oldestOf(request Request) matrix.Installer {
	oldest := matrix.Installer{Release: request.OtherRelease}
	for _, path := range []string{request.Installer, request.OtherInstaller} {
		if path == "" {
			continue
		}
		build := r.buildOf(path)
		version := build.Target.First
		if !oldest.Release.IsKnown() || version.IsKnown() && version.IsBefore(oldest.Release) {
			oldest.Release = version
		}
		oldest.DefaultArchitecture = cmp.Or(oldest.DefaultArchitecture, build.DefaultArchitecture)
	}
	return oldest
}

// envForArchitecture returns the variables with which an installer accepts a built-in config of any architecture.
//
// A released installer rejects architectures that its payload lacks, unless the payload is overridden.
// Overriding it with itself changes nothing else, and "create manifests" never pulls it.
func envForArchitecture(build installer.Build, config *manifest.Node) []string {
	if build.OnlyArchitecture == "" {
		return nil
	}
	for _, path := range []string{"controlPlane.architecture", "compute[].architecture"} {
		for _, architecture := range config.All(path) {
			if architecture.Text() != build.OnlyArchitecture {
				return []string{installer.VariablePrefix + "RELEASE_IMAGE_OVERRIDE=" + cmp.Or(build.ReleaseImage, "release.invalid/release")}
			}
		}
	}
	return nil
}

// whyTooNew returns the reason why the installer is too old for a built-in config, or "" if this run does not show that.
func (s *Series) whyTooNew(run *installer.Run) string {
	// With the key dropped, the config would not test what its name says.
	if key := unknownKey(run); key != "" {
		return fmt.Sprintf("the installer does not know the install-config key %q", key)
	}
	target := s.build.Target
	if run.Failure == nil || !target.HasRelease() || target.IsIn(s.releases) {
		return ""
	}
	if run.Failure.Cause != installer.Rejected && run.Failure.Cause != installer.Failed {
		return ""
	}
	return fmt.Sprintf("the config is for OpenShift %s, and the installer is of %s", s.releases, target.First)
}

// skipSeries ends the series of a built-in config that is too new for the installer.
func (r *Runner) skipSeries(s *Series, run *installer.Run, reason string) {
	r.options.Checker.SkipSeries(s.Series, reason)
	if r.options.FailuresAreFindings {
		// The caller compares failures: if only the new installer cannot run the config, that is a regression.
		r.recordFailure(s, run, &installer.Failure{Cause: installer.Rejected, Message: reason})
		return
	}
	r.remember(s, run, false, &installer.Failure{Cause: installer.Rejected, Message: reason})
	s.job.Stop()
	if r.options.Progress != nil {
		r.options.Progress.Skipped(run.Name, run.Took)
	}
}
