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

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
)

// More installers than this at once only slow each other down, at about 150 MB each.
const mostDefaultJobs = 4

// configFlags say what to generate from, and how often. Numbers are strings, since the library would read -n 010 as 8.
func configFlags(count int, countUsage string) []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "install-config", Aliases: []string{"c"}, KeepSpace: true, TakesFile: true,
			Usage: "generate from the file at `PATH`, whose base name labels the series, or from each in a directory"},
		&cli.StringSliceFlag{Name: "matrix", Usage: "generate from the built-in configs of `PLATFORM`, or of all, or from one by name; it needs --offline"},
		&cli.StringFlag{Name: "count", Aliases: []string{"n"}, Value: strconv.Itoa(count), DefaultText: strconv.Itoa(count), Usage: countUsage},
		&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "keep the rounds, which hold secrets, in `DIR`"},
		&cli.BoolFlag{Name: "offline", Usage: "answer the installer's calls from a built-in stand-in for its cloud", DisableDefaultText: true},
		&cli.StringSliceFlag{Name: "offline-deny", Usage: "have the stand-in for AWS refuse `ACTION`, as IAM would"},
		&cli.BoolFlag{Name: "allow-account-writes", Usage: "run a config for which the installer writes to the real cloud account", DisableDefaultText: true},
	}
}

// installerFlags say how to run the installer.
func installerFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "installer", Value: "openshift-install", TakesFile: true, Usage: "run the installer at `PATH`"},
		&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Value: strconv.Itoa(min(runtime.GOMAXPROCS(0), mostDefaultJobs)),
			DefaultText: "the CPUs allowed, at most 4", Usage: "run `N` rounds at once"},
		&cli.DurationFlag{Name: "timeout", Value: 5 * time.Minute, Usage: "end a round after this `DURATION`"},
		&cli.StringFlag{Name: "seed", DefaultText: "a random one", Usage: "order the stand-in's replies by the number `N`"},
	}
}

// mayRun holds back the rounds that would run without a permission that they need, and so prove nothing.
func (s *settings) mayRun(series *repeat.Series) bool {
	if series.ConfigChecked && len(s.unreadable) == 0 && !series.ConfigReaches(max(s.failOn, lint.Error)) {
		return true
	}
	fmt.Fprintf(os.Stderr, "%s: no rounds were started, because of the installer's policy\n", report.Printable(series.ID))
	return false
}

func readRequests(c *cli.Context) ([]repeat.Request, error) {
	if c.Args().Present() {
		return nil, fmt.Errorf("%s takes no arguments; to generate from %q, put -c before it", c.Command.Name, c.Args().First())
	}
	if err := checkKeepIsPrivate(c); err != nil {
		return nil, err
	}
	if len(c.StringSlice("install-config")) == 0 && len(matrixOf(c)) == 0 {
		return nil, fmt.Errorf("%s needs an install-config: -c FILE, or --offline --matrix all", c.Command.Name)
	}
	builtIn, err := matrix.Select(matrixOf(c))
	if err != nil {
		return nil, fmt.Errorf("--matrix: %w", err)
	}
	count, err := positive(c, "count")
	if err != nil {
		return nil, err
	}
	installer, err := findInstaller(c, "installer")
	if err != nil {
		return nil, err
	}
	return repeat.RequestsFor(c.StringSlice("install-config"), builtIn, installer, count)
}

// checkKeepIsPrivate rejects a --keep directory that CI would publish. $ARTIFACT_DIR is published even if --artifact-dir names another.
func checkKeepIsPrivate(c *cli.Context) error {
	keep := c.String("keep")
	for _, published := range []string{c.String("artifact-dir"), os.Getenv("ARTIFACT_DIR")} {
		if report.IsWithin(keep, published) {
			return fmt.Errorf("--keep %s is inside the artifact directory %s, which CI publishes, and the rounds hold secrets; keep them somewhere else", keep, published)
		}
	}
	return nil
}

// matrixOf gives the whole matrix to an offline rehearsal that names no config.
func matrixOf(c *cli.Context) []string {
	if c.Command.Name == "rehearse" && c.Bool("offline") && !c.IsSet("matrix") && !c.IsSet("install-config") {
		return []string{"all"}
	}
	return listFlag(c, "matrix")
}

func findInstaller(c *cli.Context, flag string) (string, error) {
	path, err := exec.LookPath(c.String(flag))
	if err != nil {
		return "", fmt.Errorf("cannot run the installer: %w; name it with --%s", err, flag)
	}
	return path, nil
}

// readRoundOptions also gives the progress display, which is to be closed before the report.
func (s *settings) readRoundOptions(c *cli.Context) (repeat.Options, *report.Progress, error) {
	limits, limitsErr := readLimits(c)
	standIns, offlineErr := readOffline(c)
	err := errors.Join(limitsErr, offlineErr)
	if !c.IsSet("config") {
		err = errors.Join(err, s.config.CheckUntrusted())
	}
	if limits.Keep = c.String("keep"); err == nil && limits.Keep != "" {
		err = installer.PrepareKeep(limits.Keep)
	}
	if err != nil {
		return repeat.Options{}, nil, err
	}
	if standIns != nil && !c.IsSet("seed") {
		s.chosenFlags = []string{fmt.Sprintf("--seed=%d", standIns.Seed)}
	}
	// A closed pipe must not kill us while installers are running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	progress := report.NewProgress(os.Stderr, isTerminal(os.Stderr))
	options := repeat.Options{
		Limits: limits, Checker: s.newLinter(), Env: os.Environ(), EnvOf: s.config.EnvOf, Offline: standIns, Progress: progress,
		AllowAccountWrites: c.Bool("allow-account-writes"),
	}
	return options, progress, nil
}

func readLimits(c *cli.Context) (installer.Limits, error) {
	parallel, err := positive(c, "jobs")
	if err == nil && c.Duration("timeout") <= 0 {
		err = errors.New("--timeout must be above zero, such as 90s or 5m")
	}
	return installer.Limits{Parallel: parallel, Timeout: c.Duration("timeout")}, err
}

func positive(c *cli.Context, flag string) (int, error) {
	number, err := strconv.ParseInt(c.String(flag), 10, 32)
	if err != nil || number < 1 {
		return 0, fmt.Errorf("--%s is %q; it must be a whole number from 1 up", flag, c.String(flag))
	}
	return int(number), nil
}
