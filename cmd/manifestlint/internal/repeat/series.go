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
)

// A Request asks for one series.
type Request struct {
	Label, Installer string
	// Source says where the install-config comes from, and Read gives its text.
	Source string
	Read   func() ([]byte, error)
	// Env is added to the user's environment. IsBuiltIn is set for a config of the matrix.
	Env       []string
	IsBuiltIn bool
	// Rounds is how many the report should say were asked for.
	Rounds int
}

// A Series is a request that is ready to run.
type Series struct {
	*checker.Series
	// ConfigFindings come from the rules that run before any round. ConfigChecked is false if those could not read everything.
	ConfigFindings []lint.Finding
	ConfigChecked  bool
	// InstallConfig and FailedLog are redacted. Read them only after [Runner.Wait].
	InstallConfig, FailedLog string

	IsBuiltIn bool

	job          *installer.Job
	firstFailure *installer.Failure
}

// Prepare reads and checks a request's config. If it cannot be run, the linter is told why, and the result is nil.
func (r *Runner) Prepare(request Request) *Series {
	run := &checker.Run{Installer: request.Installer, Config: request.Source, Requested: request.Rounds, Denied: []string{}, UnknownCalls: []string{}}
	if options := r.options.Offline; options != nil {
		run.Offline, run.Seed, run.Denied = true, &options.Seed, append(run.Denied, options.Denied...)
	}
	s := &Series{Series: r.options.Linter.StartSeries(request.Label, run), IsBuiltIn: request.IsBuiltIn}
	if err := r.prepare(s, request); err != nil {
		if r.ctx.Err() == nil {
			problem := manifest.ProblemOf(err)
			problem.Series, problem.File = s.ID, request.Source
			r.options.Linter.Fail(problem)
		}
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.series = append(r.series, s)
	return s
}

func (r *Runner) prepare(s *Series, request Request) error {
	data, err := parallel.Await(r.ctx, request.Read)
	if err != nil {
		return err
	}
	// A config that does not parse is not run: its secrets could not be found, and so not hidden.
	objects, err := manifest.Parse(request.Source, data)
	if err != nil {
		return err
	}
	binary, err := filepath.Abs(request.Installer)
	if err != nil {
		return err
	}
	added := r.options.EnvOf(request.Label)
	env := slices.Concat(r.options.Env, request.Env, added)
	secrets := slices.Concat(installer.SecretsIn(env), installer.UnpublishableValues(added))
	if len(objects) > 0 && objects[0].Kind == manifest.KindInstallConfig {
		s.InstallConfig = objects[0].Root.YAML()
		// A built-in config holds only made-up values, and may have settings that are newer than the list of safe ones.
		if !request.IsBuiltIn {
			s.InstallConfig = publishable(objects, installer.SecretsIn(env))
			secrets = append(secrets, manifest.UnpublishableValues(objects[0].Root)...)
		}
	}
	s.ConfigFindings, s.ConfigChecked = r.options.Linter.CheckConfig(s.Series, objects, installer.SecretsIn(env))
	s.job = &installer.Job{
		Label: filepath.Join(r.options.Folder, s.ID), Installer: binary, Config: data, RetriesRefusals: r.options.JudgesFailures,
		Surround: func(int) (installer.Surroundings, error) { return installer.Surroundings{Env: env}, nil },
		Redact:   manifest.NewRedactor(objects, secrets...),
		Done:     func(round installer.Round) bool { return r.checkRound(s, round) },
	}
	// Generating needs only a pull secret's form. One that is redacted comes from a run's evidence.
	if len(objects) > 0 && (s.Run.Offline && objects[0].Root.Key("pullSecret").IsEmpty() || hasRedactedPullSecret(data)) {
		s.job.Config, err = manifest.SetKey(data, "pullSecret", offline.PullSecret)
		if err != nil {
			return fmt.Errorf("cannot add a pull secret to the round's copy of the config: %w", err)
		}
	}
	if s.Run.Offline {
		return s.useStandIn(objects, *r.options.Offline, env)
	}
	if len(objects) == 0 || !writesToAccount(objects[0].Root) {
		return nil
	}
	if !r.options.AllowAccountWrites {
		return errors.New(accountWrites + "; use --offline, or add --allow-account-writes")
	}
	s.Run.Notes = append(s.Run.Notes, accountWrites)
	return nil
}

// publishable returns an install-config as the evidence keeps it.
func publishable(config []*manifest.Object, secrets []string) string {
	credentials := manifest.CredentialsIn(config)
	for _, secret := range secrets {
		credentials = append(credentials, manifest.CredentialOf(secret))
	}
	hidden := manifest.NewCopyFinder(credentials, nil).Hide(config)
	return manifest.PublishableConfig(hidden[0].Root)
}

const accountWrites = `with publish: Internal, "create manifests" writes to your PowerVS account: ` +
	"it creates a DNS resolver and a permitted network if they are missing"

// writesToAccount reports whether "create manifests" changes something in the cloud account for this config.
func writesToAccount(config *manifest.Node) bool {
	return config.Get("platform.powervs").IsSet() && config.Key("publish").Text() == "Internal"
}

func hasRedactedPullSecret(config []byte) bool {
	root, err := manifest.ParseSettings("", config)
	return err == nil && root.Key("pullSecret").Text() == manifest.Redacted
}

func (s *Series) useStandIn(config []*manifest.Object, options offline.Options, env []string) error {
	standIn, err := offline.New(config, options)
	if err != nil {
		return err
	}
	s.Run.Notes = standIn.Notes
	if len(standIn.Replacements) > 0 {
		if s.job.Config, err = manifest.ReplaceValues(s.job.Config, standIn.Replacements); err != nil {
			return fmt.Errorf("cannot change the round's copy of the config: %w", err)
		}
	}
	s.job.Surround = func(round int) (installer.Surroundings, error) { return startOffline(standIn, round, env) }
	return nil
}

// startOffline sets up one offline run of the installer: a private home, none of the user's credentials, and no way past the mock cloud.
func startOffline(standIn *offline.StandIn, round int, env []string) (installer.Surroundings, error) {
	proxy, err := standIn.Start(round)
	if err != nil {
		return installer.Surroundings{}, fmt.Errorf("cannot start the offline stand-in: %w", err)
	}
	leave := func() []string {
		_ = proxy.Close() // its files hold only dummies
		return proxy.UnknownCalls()
	}
	return installer.Surroundings{Env: proxy.Environment(env), Dir: proxy.Home, Leave: leave}, nil
}
