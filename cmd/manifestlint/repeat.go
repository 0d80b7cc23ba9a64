package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rounds"
	"github.com/manifestlint/manifestlint/lint"
)

// More installers than this at once only slow each other down, at about 150 MB each.
const mostDefaultJobs = 4

func repeatCommand() *cli.Command {
	return &cli.Command{
		Name:  "repeat",
		Usage: "generate N times from each install-config, and check each series",
		Description: `Examples:
  manifestlint repeat -c install-config.yaml
  manifestlint repeat -c default.yaml -c byo-subnets.yaml -n 20 --keep rounds
  manifestlint repeat --offline --matrix all
  manifestlint repeat -c install-config.yaml --offline --offline-deny ec2:DescribeInstanceTypeOfferings`,
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "install-config", Aliases: []string{"c"}, KeepSpace: true, TakesFile: true,
				Usage: "generate from the file at `PATH`, whose base name labels the series, or from each in a directory"},
			&cli.StringSliceFlag{Name: "matrix", Usage: "generate from the built-in configs of `PLATFORM`, or of all; it needs --offline"},
			// Strings, since the library would read -n 010 as 8.
			&cli.StringFlag{Name: "count", Aliases: []string{"n"}, Value: "10", DefaultText: "10", Usage: "run `N` rounds for each config"},
			&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Value: strconv.Itoa(min(runtime.GOMAXPROCS(0), mostDefaultJobs)),
				DefaultText: "the CPUs allowed, at most 4", Usage: "run `N` rounds at once"},
			&cli.StringFlag{Name: "installer", Value: "openshift-install", TakesFile: true, Usage: "run the installer at `PATH`"},
			&cli.DurationFlag{Name: "timeout", Value: 5 * time.Minute, Usage: "end a round after this `DURATION`"},
			&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "keep the rounds, which hold secrets, in `DIR`"},
			&cli.BoolFlag{Name: "offline", Usage: "answer the installer's calls from a built-in stand-in for its cloud", DisableDefaultText: true},
			&cli.StringFlag{Name: "seed", DefaultText: "a random one", Usage: "order the stand-in's replies by the number `N`"},
			&cli.StringSliceFlag{Name: "offline-deny", Usage: "have the stand-in for AWS refuse `ACTION`, as IAM would"},
		}, lintFlags()...),
	}
}

func runRepeat(c *cli.Context) (int, error) {
	s, err := readSettings(c)
	if err != nil {
		return 0, err
	}
	requests, err := readRequests(c)
	if err != nil {
		return 0, err
	}
	options, err := readRoundOptions(c)
	if err != nil {
		return 0, err
	}
	// A closed pipe must not kill us while installers are running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	progress := report.NewProgress(os.Stderr, isTerminal(os.Stderr))
	options.Linter, options.Progress, options.EnvOf = s.newLinter(), progress, s.config.EnvOf
	if options.Offline != nil && !c.IsSet("seed") {
		s.chosenFlags = []string{fmt.Sprintf("--seed=%d", options.Offline.Seed)}
	}
	all := rounds.New(c.Context, options).Repeat(requests, s.mayRun)
	progress.Close()

	attachments := map[string]*report.Attachments{}
	for _, series := range all {
		attachments[series.ID] = &report.Attachments{InstallConfig: series.InstallConfig, FailedLog: series.FailedLog, IsBuiltIn: series.IsBuiltIn}
	}
	return s.finish(c.Context, options.Linter, attachments)
}

// mayRun holds back the rounds that would run without a permission that they need, and so prove nothing.
func (s *settings) mayRun(series *rounds.Series) bool {
	if series.Warning != "" {
		fmt.Fprintf(os.Stderr, "%s: warning: %s\n", report.Printable(series.ID), series.Warning)
	}
	if series.ConfigChecked && len(s.unreadable) == 0 && !series.ConfigReaches(max(s.failOn, lint.Error)) {
		return true
	}
	fmt.Fprintf(os.Stderr, "%s: no rounds were started, because of the installer's policy\n", report.Printable(series.ID))
	return false
}

func readRequests(c *cli.Context) ([]rounds.Request, error) {
	if c.Args().Present() {
		return nil, fmt.Errorf("repeat takes no arguments; to generate from %q, put -c before it", c.Args().First())
	}
	if len(c.StringSlice("install-config")) == 0 && !c.IsSet("matrix") {
		return nil, errors.New("repeat needs an install-config: -c FILE, or --offline --matrix all")
	}
	builtIn, err := matrix.Select(listFlag(c, "matrix"))
	if err != nil {
		return nil, fmt.Errorf("--matrix: %w", err)
	}
	count, err := positive(c, "count")
	if err != nil {
		return nil, err
	}
	installer, err := exec.LookPath(c.String("installer"))
	if err != nil {
		return nil, fmt.Errorf("cannot run the installer: %w; name it with --installer", err)
	}
	return rounds.RequestsFor(c.StringSlice("install-config"), builtIn, installer, count)
}

func readRoundOptions(c *cli.Context) (rounds.Options, error) {
	parallel, jobsErr := positive(c, "jobs")
	standIns, offlineErr := readOffline(c)
	options := rounds.Options{
		Limits: generate.Limits{Parallel: parallel, Timeout: c.Duration("timeout"), Keep: c.String("keep")},
		Env:    os.Environ(), Offline: standIns,
	}
	switch err := errors.Join(jobsErr, offlineErr); {
	case err != nil:
		return options, err
	case options.Timeout <= 0:
		return options, errors.New("--timeout must be above zero, such as 90s or 5m")
	case options.Keep != "":
		return options, generate.PrepareKeep(options.Keep)
	}
	return options, nil
}

func positive(c *cli.Context, flag string) (int, error) {
	number, err := strconv.ParseInt(c.String(flag), 10, 32)
	if err != nil || number < 1 {
		return 0, fmt.Errorf("--%s is %q; it must be a whole number from 1 up", flag, c.String(flag))
	}
	return int(number), nil
}
