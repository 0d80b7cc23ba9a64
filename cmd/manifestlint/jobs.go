package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// addJobs reads each install-config once. One that cannot be read is reported, and the others still run.
func (r *repetition) addJobs(c *cli.Context) error {
	paths := c.StringSlice("install-config")
	labels, err := labelsOf(paths)
	if err != nil {
		return err
	}
	denied, err := deniedActions(c)
	if err != nil {
		return err
	}
	for i, path := range paths {
		series := r.linter.StartSeries(labels[i], &lint.Run{
			Installer: r.plan.Installer, Config: path, Requested: r.plan.Count,
			Offline: c.Bool("offline"), Denied: append([]string{}, denied...), UnknownCalls: []string{},
		})
		if err := r.addJob(series); err != nil {
			problem := lint.ProblemOf(err)
			problem.Series, problem.File = series.ID, path
			r.linter.Fail(problem)
		}
	}
	return nil
}

func (r *repetition) addJob(series *lint.Series) error {
	// A config that does not parse is not run: its secrets could not be found, and so not hidden.
	data, objects, err := readObjects(series.Run.Config)
	if err != nil {
		return err
	}
	r.attachments[series.ID] = &report.Attachments{}
	if len(objects) > 0 && objects[0].Kind == manifest.KindInstallConfig {
		r.attachments[series.ID].InstallConfig = objects[0].Root.YAML()
	}
	// Rounds run without a permission that they need would prove nothing.
	findings, readable := r.linter.CheckConfig(series, objects)
	if !readable || len(r.settings.unreadable) > 0 || reaches(findings, max(r.settings.failOn, lint.Error)) {
		fmt.Fprintf(os.Stderr, "%s: no rounds were started, because of the installer's policy\n", report.Printable(series.ID))
		return nil
	}
	job := &generate.Job{Label: series.ID, Config: data, Env: os.Environ(), Redact: manifest.NewRedactor(objects, secretsInEnvironment()...)}
	if series.Run.Offline {
		stop, err := takeOffline(job, objects, series.Run)
		if err != nil {
			return err
		}
		r.standIns = append(r.standIns, stop)
	}
	r.plan.Jobs, r.series[job] = append(r.plan.Jobs, job), series
	return nil
}

func readObjects(path string) ([]byte, []*manifest.Object, error) {
	data, err := manifest.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	objects, err := manifest.Parse(path, data)
	return data, objects, err
}

func labelsOf(paths []string) ([]string, error) {
	var labels []string
	for _, path := range paths {
		// A leading dot would hide the kept rounds from a later check.
		label := strings.TrimLeft(filepath.Base(path), "."+string(filepath.Separator))
		if label = strings.TrimSuffix(label, filepath.Ext(label)); label == "" {
			return nil, fmt.Errorf("-c %q does not name a file", path)
		}
		if earlier := slices.Index(labels, label); earlier >= 0 {
			return nil, fmt.Errorf("%s and %s would both label the series %q; rename one", paths[earlier], path, label)
		}
		labels = append(labels, label)
	}
	return labels, nil
}

func secretsInEnvironment() []string {
	var secrets []string
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if slices.ContainsFunc([]string{"SECRET", "TOKEN", "PASSWORD", "_KEY", "_KEY_ID"}, func(ending string) bool {
			return strings.HasSuffix(strings.ToUpper(name), ending)
		}) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
