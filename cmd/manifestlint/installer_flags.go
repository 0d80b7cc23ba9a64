package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
)

// maxDefaultJobs limits the default of --jobs. More installers at once only slow each other down, at about 150 MB each.
const maxDefaultJobs = 4

// configFlags returns the flags that say what to generate from, and how often.
// Numbers are strings, since the library would read -n 010 as 8.
func configFlags(count int, countUsage string, stage input.Stage) []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{
			Name:      "install-config",
			Aliases:   []string{"c"},
			KeepSpace: true,
			TakesFile: true,
			Usage:     "use the install-config at `PATH`, or each one in that directory; reports call it by its file or folder name",
		},
		&cli.StringSliceFlag{
			Name:  "matrix",
			Usage: "use the built-in install-configs of `PLATFORM`, of \"agent\", of \"all\", or one by name; needs --offline",
		},
		&cli.StringFlag{
			Name:        "count",
			Aliases:     []string{"n"},
			Value:       strconv.Itoa(count),
			DefaultText: strconv.Itoa(count),
			Usage:       countUsage,
		},
		&cli.StringFlag{Name: "stage", Value: string(stage), Usage: "run the installer as far as `STAGE`: manifests or ignition"},
		&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "keep the generated directories in `DIR`; they contain secrets"},
		&cli.BoolFlag{
			Name:               "offline",
			Usage:              "run the installer against a built-in mock cloud API, with no account",
			DisableDefaultText: true,
		},
		&cli.StringSliceFlag{Name: "offline-deny", Usage: "make the mock AWS API deny the IAM `ACTION`"},
		&cli.BoolFlag{
			Name:               "allow-account-writes",
			Usage:              "allow install-configs for which the installer creates resources in your real cloud account",
			DisableDefaultText: true,
		},
	}
}

// installerFlags returns the flags that say how to run the installer.
func installerFlags() []cli.Flag {
	path := &cli.StringFlag{Name: "installer", Value: "openshift-install", TakesFile: true, Usage: "`PATH` of the installer to test"}
	seed := &cli.StringFlag{Name: "seed", DefaultText: "random", Usage: "seed `N` for the order of the mock cloud's replies"}
	return slices.Concat([]cli.Flag{path}, limitFlags(), []cli.Flag{seed})
}

// limitFlags returns the flags that readLimits reads.
func limitFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name:        "jobs",
			Aliases:     []string{"j"},
			Value:       strconv.Itoa(min(runtime.GOMAXPROCS(0), maxDefaultJobs)),
			DefaultText: "the number of CPUs, at most 4",
			Usage:       "run `N` installers at once",
		},
		&cli.DurationFlag{Name: "timeout", Value: 5 * time.Minute, Usage: "stop an installer run after `DURATION`"},
	}
}

// mayRun reports whether a series' rounds are to be started, and says why if not.
// Rounds that lacked a permission that they need would prove nothing.
func (s *settings) mayRun(series *repeat.Series) bool {
	wasPolicyChecked := series.ConfigChecked && len(s.unreadable) == 0
	if wasPolicyChecked && !series.ConfigReaches(max(s.failOn, lint.Error)) {
		return true
	}
	fmt.Fprintf(os.Stderr, "%s: the installer was not run, because --installer-policy is unreadable or lacks a permission\n", report.Printable(series.ID))
	return false
}

// readRequests returns a request for each install-config of -c, and for each built-in one that matrixNames selects.
func readRequests(c *cli.Context, matrixNames []string) ([]repeat.Request, error) {
	if c.Args().Present() {
		return nil, fmt.Errorf("%s takes no arguments; to generate from %q, put -c before it", c.Command.Name, c.Args().First())
	}
	if err := checkKeepIsPrivate(c); err != nil {
		return nil, err
	}
	if len(c.StringSlice("install-config")) == 0 && len(matrixNames) == 0 {
		return nil, fmt.Errorf("%s needs an install-config: -c FILE, or --offline --matrix all", c.Command.Name)
	}
	builtIn, err := matrix.Select(matrixNames)
	if err != nil {
		return nil, fmt.Errorf("--matrix: %w", err)
	}
	count, err := readPositive(c, "count")
	if err != nil {
		return nil, err
	}
	installerPath, err := findInstaller(c, "installer")
	if err != nil {
		return nil, err
	}
	return repeat.RequestsFor(c.StringSlice("install-config"), builtIn, installerPath, count)
}

// checkKeepIsPrivate rejects a --keep directory that CI would publish. $ARTIFACT_DIR is published even if --artifact-dir names another.
func checkKeepIsPrivate(c *cli.Context) error {
	keep := c.String("keep")
	for _, published := range []string{c.String("artifact-dir"), os.Getenv("ARTIFACT_DIR")} {
		if report.IsWithin(keep, published) {
			return fmt.Errorf("--keep %s is inside the artifact directory %s, which CI publishes, "+
				"and the generated directories contain secrets; keep them somewhere else", keep, published)
		}
	}
	return nil
}

// matrixOf returns the names that --matrix lists.
func matrixOf(c *cli.Context) []string {
	return listFlag(c, "matrix")
}

// readStage reads --stage.
func readStage(c *cli.Context) (input.Stage, error) {
	stage, err := oneOf(c, "stage", string(input.StageManifests), string(input.StageIgnition))
	return input.Stage(stage), err
}

// findInstaller returns the path of the executable that a flag names.
func findInstaller(c *cli.Context, flag string) (string, error) {
	path, err := exec.LookPath(c.String(flag))
	if err != nil {
		return "", fmt.Errorf("cannot run the installer: %w; name it with --%s", err, flag)
	}
	return path, nil
}

// readRoundOptions reads how to run the installer, and creates the directory of --keep. The options have no progress display.
func (s *settings) readRoundOptions(c *cli.Context, isOffline bool) (repeat.Options, error) {
	limits, limitsErr := readLimits(c)
	mockOptions, offlineErr := readOffline(c, isOffline)
	var configErr error
	if !c.IsSet("config") {
		configErr = s.config.CheckUntrusted()
	}
	if err := errors.Join(limitsErr, offlineErr, configErr); err != nil {
		return repeat.Options{}, err
	}
	if limits.Keep != "" {
		if err := installer.PrepareKeep(limits.Keep); err != nil {
			return repeat.Options{}, err
		}
	}
	if isOffline && !c.IsSet("seed") {
		s.chosenFlags = []string{fmt.Sprintf("--seed=%d", mockOptions.Seed)}
	}
	return repeat.Options{
		Limits:             limits,
		Checker:            s.newChecker(),
		Env:                os.Environ(),
		EnvOf:              s.config.EnvOf,
		Offline:            mockOptions,
		AllowAccountWrites: c.Bool("allow-account-writes"),
	}, nil
}

// startProgress returns the progress display, which must be closed before the report is written.
func startProgress() *report.Progress {
	// Writing to a closed pipe must not kill this process while installers are running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return report.NewProgress(os.Stderr, isTerminal(os.Stderr))
}

func readLimits(c *cli.Context) (installer.Limits, error) {
	jobs, err := readPositive(c, "jobs")
	if err != nil {
		return installer.Limits{}, err
	}
	timeout := c.Duration("timeout")
	if timeout <= 0 {
		return installer.Limits{}, errors.New("--timeout must be above zero, such as 90s or 5m")
	}
	return installer.Limits{Parallel: jobs, Timeout: timeout, Keep: c.String("keep")}, nil
}
