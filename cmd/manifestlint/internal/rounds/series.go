package rounds

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/interrupt"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Request asks for one series.
type Request struct {
	Label, Installer string
	// Source says where the install-config comes from, and Read gives its text.
	Source string
	Read   func() ([]byte, error)
	// Rounds is how many the report should say were asked for.
	Rounds int
}

// A Series is a request that is ready to run.
type Series struct {
	*lint.Series
	// ConfigFindings come from the rules that run before any round. ConfigChecked is false if those could not read everything.
	ConfigFindings []lint.Finding
	ConfigChecked  bool
	// InstallConfig and FailedLog are redacted. Read them only after [Runner.Wait].
	InstallConfig, FailedLog string

	job   *generate.Job
	proxy *offline.Proxy // nil unless offline
}

// Prepare reads and checks a request's config. If it cannot be run, the linter is told why, and the result is nil.
func (r *Runner) Prepare(request Request) *Series {
	s := &Series{Series: r.options.Linter.StartSeries(request.Label, &lint.Run{
		Installer: request.Installer, Config: request.Source, Requested: request.Rounds,
		Offline: r.options.Offline, Denied: append([]string{}, r.options.Denied...), UnknownCalls: []string{},
	})}
	if err := r.prepare(s, request); err != nil {
		if r.ctx.Err() == nil {
			problem := lint.ProblemOf(err)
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
	data, err := interrupt.Await(r.ctx, request.Read)
	if err != nil {
		return err
	}
	// A config that does not parse is not run: its secrets could not be found, and so not hidden.
	objects, err := manifest.Parse(request.Source, data)
	if err != nil {
		return err
	}
	if len(objects) > 0 && objects[0].Kind == manifest.KindInstallConfig {
		s.InstallConfig = objects[0].Root.YAML()
	}
	s.ConfigFindings, s.ConfigChecked = r.options.Linter.CheckConfig(s.Series, objects)
	s.job = &generate.Job{
		Label: s.ID, Installer: request.Installer, Config: data, Env: r.options.Env,
		Redact: manifest.NewRedactor(objects, secretsIn(r.options.Env)...),
		Done:   func(round generate.Round) bool { return r.checkRound(s, round) },
	}
	// Generating needs only a pull secret's form. One that is redacted comes from a run's evidence.
	if len(objects) > 0 && (r.options.Offline && objects[0].Root.Key("pullSecret").IsEmpty() || hasRedactedPullSecret(data)) {
		s.job.Config, err = manifest.SetKey(data, "pullSecret", offline.PullSecret)
		if err != nil {
			return fmt.Errorf("cannot add a pull secret to the round's copy of the config: %w", err)
		}
	}
	if r.options.Offline {
		return s.startStandIn(objects)
	}
	return nil
}

func hasRedactedPullSecret(config []byte) bool {
	root, err := manifest.ParseSettings("", config)
	return err == nil && root.Key("pullSecret").Text() == "<redacted>"
}

func (s *Series) startStandIn(config []*manifest.Object) error {
	account, err := offline.NewAccount(config)
	if err != nil {
		return err
	}
	s.proxy, err = offline.Start(account, s.Run.Denied)
	if err != nil {
		return fmt.Errorf("cannot start the offline stand-in: %w", err)
	}
	s.job.Env = s.proxy.Environment(s.job.Env)
	return nil
}

// stopStandIn also records the calls that it had no answer to.
func (s *Series) stopStandIn() {
	if s.proxy != nil {
		s.Run.UnknownCalls = append(s.Run.UnknownCalls, s.proxy.UnknownCalls()...)
		_ = s.proxy.Close() // its files hold only dummies
	}
}

// versionLine is not parsed, since a development build prints no version.
func (r *Runner) versionLine(printed string) string {
	for _, s := range r.series {
		printed = s.job.Redact(printed)
	}
	line, _, _ := strings.Cut(strings.TrimSpace(printed), "\n")
	return fmt.Sprintf("%.200s", line)
}
