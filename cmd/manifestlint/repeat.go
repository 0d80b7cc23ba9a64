package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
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
  manifestlint repeat -c install-config.yaml --offline --offline-deny ec2:DescribeInstanceTypeOfferings`,
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "install-config", Aliases: []string{"c"}, KeepSpace: true, TakesFile: true,
				Usage: "generate from `FILE`, whose base name labels the series"},
			// Strings, since the library would read -n 010 as 8.
			&cli.StringFlag{Name: "count", Aliases: []string{"n"}, Value: "10", DefaultText: "10", Usage: "run `N` rounds for each config"},
			&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Value: strconv.Itoa(min(runtime.GOMAXPROCS(0), mostDefaultJobs)),
				DefaultText: "the CPUs allowed, at most 4", Usage: "run `N` rounds at once"},
			&cli.StringFlag{Name: "installer", Value: "openshift-install", TakesFile: true, Usage: "run the installer at `PATH`"},
			&cli.DurationFlag{Name: "timeout", Value: 5 * time.Minute, Usage: "end a round after this `DURATION`"},
			&cli.StringFlag{Name: "keep", TakesFile: true, Usage: "keep the rounds, which hold secrets, in `DIR`"},
			&cli.BoolFlag{Name: "offline", Usage: "answer the installer's AWS calls from a built-in stand-in", DisableDefaultText: true},
			&cli.StringSliceFlag{Name: "offline-deny", Usage: "have the stand-in refuse `ACTION`, as IAM would"},
		}, lintFlags()...),
	}
}

func runRepeat(c *cli.Context) (int, error) {
	s, err := readSettings(c)
	if err != nil {
		return 0, err
	}
	plan, err := readPlan(c)
	if err != nil {
		return 0, err
	}
	r := &repetition{linter: s.newLinter(), settings: s, plan: plan, series: map[*generate.Job]*lint.Series{}, attachments: map[string]*report.Attachments{}}
	if err := r.run(c); err != nil {
		return 0, err
	}
	return s.finish(c.Context, r.linter, r.attachments)
}

func (r *repetition) run(c *cli.Context) error {
	defer func() {
		for _, stop := range r.standIns {
			stop()
		}
	}()
	if err := r.addJobs(c); err != nil {
		return err
	}
	if err := r.plan.PrepareKeep(); err != nil {
		return err
	}
	// A closed pipe must not kill us while installers are running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	r.progress = report.NewProgress(os.Stderr, isTerminal(os.Stderr), len(r.plan.Jobs)*r.plan.Count)
	defer r.progress.Close()
	identity := r.plan.Run(c.Context, r.checkRound)
	for _, series := range r.series {
		series.Run.Version, series.Run.SHA256 = identity.Version, identity.SHA256
	}
	return nil
}

func readPlan(c *cli.Context) (*generate.Plan, error) {
	if c.Args().Present() {
		return nil, fmt.Errorf("repeat takes no arguments; to generate from %q, put -c before it", c.Args().First())
	}
	if len(c.StringSlice("install-config")) == 0 {
		return nil, errors.New("repeat needs an install-config: -c FILE")
	}
	plan := &generate.Plan{Timeout: c.Duration("timeout"), Keep: c.String("keep")}
	var err error
	if plan.Count, err = positive(c, "count"); err != nil {
		return nil, err
	}
	if plan.Parallel, err = positive(c, "jobs"); err != nil {
		return nil, err
	}
	if plan.Timeout <= 0 {
		return nil, errors.New("--timeout must be above zero, such as 90s or 5m")
	}
	if plan.Installer, err = exec.LookPath(c.String("installer")); err != nil {
		return nil, fmt.Errorf("cannot run the installer: %w; name it with --installer", err)
	}
	return plan, nil
}

func positive(c *cli.Context, flag string) (int, error) {
	number, err := strconv.ParseInt(c.String(flag), 10, 32)
	if err != nil || number < 1 {
		return 0, fmt.Errorf("--%s is %q; it must be a whole number from 1 up", flag, c.String(flag))
	}
	return int(number), nil
}

// A repetition ties the rounds of a plan to the linter.
type repetition struct {
	linter   *lint.Linter
	settings *settings
	plan     *generate.Plan
	series   map[*generate.Job]*lint.Series
	progress *report.Progress
	standIns []func() // each stops one

	mu          sync.Mutex
	attachments map[string]*report.Attachments // by label
}

func (r *repetition) checkRound(round generate.Round) (keep bool) {
	series, shownAs := r.series[round.Job], round.Name
	if round.Failure == nil {
		if r.plan.Keep != "" {
			shownAs = filepath.Join(r.plan.Keep, round.Name)
		}
		if findings, ok := r.linter.CheckRound(series, round.Dir, shownAs); ok {
			r.progress.Checked(round.Name, round.Took, findings)
			return true
		}
		round.Failure = &generate.Failure{Message: "the installer exited 0, but wrote no manifests"}
	}
	kind := lint.ProblemInstaller
	if round.Failure.TimedOut {
		kind = lint.ProblemTimeout
	}
	r.linter.Fail(lint.Problem{Kind: kind, Series: series.ID, Generation: round.Name, Message: round.Failure.Message})
	r.progress.Failed(round.Name, round.Took)

	r.mu.Lock()
	defer r.mu.Unlock()
	if attached := r.attachments[series.ID]; attached.FailedLog == "" {
		attached.FailedLog = round.Name + ": " + round.Failure.Message + "\n\n" + round.Job.Redact(round.Log)
	}
	return false
}
