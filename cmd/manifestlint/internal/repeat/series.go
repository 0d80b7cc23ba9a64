package repeat

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Series is a request that is ready to run.
type Series struct {
	*checker.Series
	// ConfigFindings come from the rules that run before any round.
	ConfigFindings []lint.Finding
	// ConfigChecked is false if those rules could not read everything.
	ConfigChecked bool
	// InstallConfig is the config as the evidence keeps it, redacted.
	InstallConfig string
	// FailedLog is the redacted log of the first round that failed. Read it only after [Runner.Wait].
	FailedLog string
	IsBuiltIn bool

	// request is what was asked for, and configText is its config before any change for the mock cloud.
	request    Request
	configText []byte
	job        *installer.Job
	// identification is nil until a round is queued.
	identification *installer.Identification
	// build is known only for a built-in config, and releases are those that accept that.
	build    installer.Build
	releases release.Range
	// configRelease is the release whose form a config of the matrix has, and rounds say how each round ended. Both are for [Kept].
	configRelease release.Version
	rounds        []keptRound
	// queued counts the rounds that have been queued.
	queued       int
	firstFailure *installer.Failure
}

// ConfigReaches reports whether the config has a finding of this severity, or a higher one.
func (s *Series) ConfigReaches(severity lint.Severity) bool {
	for _, finding := range s.ConfigFindings {
		if finding.Severity >= severity {
			return true
		}
	}
	return false
}

// ConfigText returns the install-config as it was given, with its secrets. It is nil for a config of the agent-based installer.
func (s *Series) ConfigText() []byte {
	if s.job.AgentConfig != nil {
		return nil
	}
	return s.configText
}

// RequestWith returns a request like that of the series, for another install-config.
func (s *Series) RequestWith(text []byte) Request {
	request := s.request
	request.Matrix = nil
	request.Read = func() ([]byte, error) { return text, nil }
	return request
}

// Prepare reads and checks a request's config. If that cannot be run, it tells the checker why, and returns nil.
func (r *Runner) Prepare(request Request) *Series {
	s := &Series{
		Series:    r.options.Checker.StartSeries(request.Label, r.describeRun(request)),
		IsBuiltIn: request.IsBuiltIn,
	}
	if err := r.prepare(s, request); err != nil {
		if r.ctx.Err() == nil {
			problem := manifest.ProblemOf(err)
			problem.Series = s.ID
			problem.File = request.ConfigPath
			r.options.Checker.AddProblem(problem)
		}
		return nil
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.series = append(r.series, s)
	return s
}

// describeRun returns what the report says about how a series was generated, as far as that is known before it runs.
func (r *Runner) describeRun(request Request) *checker.SeriesRun {
	run := &checker.SeriesRun{
		Installer:    request.Installer,
		Config:       request.ConfigPath,
		Requested:    request.Rounds,
		Denied:       []string{},
		UnknownCalls: []string{},
	}
	if mock := r.options.Offline; mock != nil {
		run.Offline = true
		run.Seed = &mock.Seed
		run.Denied = append(run.Denied, mock.DeniedActions...)
	}
	return run
}

func (r *Runner) prepare(s *Series, request Request) error {
	job, err := r.newJob(request)
	if err != nil {
		return err
	}
	s.job = job
	s.request = request
	s.configText = job.Config
	if request.IsBuiltIn {
		s.build = r.buildOf(request.Installer)
		// The user's own variables come later, and so win.
		job.Env = append(envForArchitecture(s.build, job.ConfigObjects[0].Root), job.Env...)
	}
	if request.Matrix != nil {
		s.releases = request.Matrix.Releases
		s.configRelease = r.oldestOf(request).Release
		job.AgentConfig = request.Matrix.AgentConfig
	}
	envSecrets := installer.SecretsIn(job.Env)
	s.prepareEvidence(envSecrets)
	s.ConfigFindings, s.ConfigChecked = r.options.Checker.CheckConfig(s.Series, job.ConfigObjects, envSecrets)

	if s.needsDummyPullSecret() {
		job.Config, err = manifest.SetKey(job.Config, "pullSecret", offline.PullSecret)
		if err != nil {
			return fmt.Errorf("cannot add a dummy pull secret to the temporary copy of the install-config: %w", err)
		}
	}
	if r.options.Offline == nil {
		return s.checkAccountWrites(r.options.AllowAccountWrites)
	}
	if err := job.UseMockCloud(*r.options.Offline); err != nil {
		return err
	}
	s.Run.Notes = job.Cloud.Notes
	return nil
}

// newJob reads a request's config, and builds the installer's environment.
func (r *Runner) newJob(request Request) (*installer.Job, error) {
	text, err := r.readConfig(request)
	if err != nil {
		return nil, err
	}
	// A config that does not parse is not run: its secrets could not be found, and so not hidden.
	objects, err := manifest.Parse(request.ConfigPath, text)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(request.Installer)
	if err != nil {
		return nil, err
	}
	addedEnv := r.options.EnvOf(request.Label)
	env := slices.Concat(r.options.Env, request.Env, addedEnv)
	return &installer.Job{
		Program:       installer.Program{Path: path, Env: env},
		Config:        text,
		ConfigObjects: objects,
		Secrets:       slices.Concat(installer.SecretsIn(env), installer.UnpublishableValues(addedEnv)),
		RetryRejected: r.options.FailuresAreFindings,
	}, nil
}

func (r *Runner) readConfig(request Request) ([]byte, error) {
	if request.Matrix != nil {
		return request.Matrix.TextFor(r.oldestOf(request))
	}
	return parallel.Await(r.ctx, request.Read)
}

// prepareEvidence sets InstallConfig, and has the job's logs hide the values that are left out of it.
func (s *Series) prepareEvidence(envSecrets []string) {
	objects := s.job.ConfigObjects
	if len(objects) == 0 || objects[0].Kind != manifest.KindInstallConfig {
		return
	}
	// A built-in config holds only made-up values, and may have settings that are newer than the list of safe ones.
	if s.IsBuiltIn {
		s.InstallConfig = objects[0].Root.YAML()
		return
	}
	credentials := manifest.CredentialsIn(objects)
	for _, value := range envSecrets {
		credentials = append(credentials, manifest.CredentialOf(value))
	}
	hidden := manifest.NewCopyFinder(credentials, nil).Hide(objects)
	s.InstallConfig = manifest.PublishableConfig(hidden[0].Root)
	s.job.Secrets = append(s.job.Secrets, manifest.UnpublishableValues(objects[0].Root)...)
}

// needsDummyPullSecret reports whether the config is run offline with no pull secret or a placeholder, or has a redacted one,
// as a config from a run's evidence does. A dummy is enough, since generating needs only a pull secret's form.
func (s *Series) needsDummyPullSecret() bool {
	objects := s.job.ConfigObjects
	if len(objects) == 0 {
		return false
	}
	if given := objects[0].Root.Key("pullSecret"); s.Run.Offline && (given.IsEmpty() || given.IsMasked()) {
		return true
	}
	// In the objects every pull secret reads as redacted, so only the text can tell.
	root, err := manifest.ParseSettings("", s.job.Config)
	return err == nil && root.Key("pullSecret").Text() == manifest.Redacted
}

const accountWritesNote = `with publish: Internal, "create manifests" writes to your PowerVS account: ` +
	"it creates a DNS resolver and a permitted network if they are missing"

// checkAccountWrites returns an error if the config would change the real account without permission.
// With permission, it adds a note to the report.
func (s *Series) checkAccountWrites(isAllowed bool) error {
	objects := s.job.ConfigObjects
	if len(objects) == 0 || !writesToAccount(objects[0].Root) {
		return nil
	}
	if !isAllowed {
		return errors.New(accountWritesNote + "; use --offline, or add --allow-account-writes")
	}
	s.Run.Notes = append(s.Run.Notes, accountWritesNote)
	return nil
}

// writesToAccount reports whether "create manifests" changes something in the cloud account for this config.
func writesToAccount(config *manifest.Node) bool {
	return config.Get("platform.powervs").IsSet() && config.Key("publish").Text() == "Internal"
}
