package repeat

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file records how kept rounds were made, and checks them again later in place of running their installer.

// recordName is the file in which a directory of kept series has its [Kept]. It is hidden, so that "check" passes over it.
const recordName = ".manifestlint-rounds.json"

// keptVersion is the version of that file's format.
const keptVersion = 1

// Kept describes the rounds in a directory of --keep.
type Kept struct {
	FormatVersion int `json:"formatVersion"`
	// Seed is nil if the rounds were made with a real account.
	Seed   *uint64  `json:"seed"`
	Denied []string `json:"denied"`
	// Version and SHA256 identify the installer. Release is the one whose form the built-in configs had, or empty.
	Version string `json:"version"`
	SHA256  string `json:"sha256"`
	Release string `json:"release"`
	// Series are by label.
	Series map[string]keptSeries `json:"series"`

	// Dir is the directory that has the series.
	Dir string `json:"-"`
}

type keptSeries struct {
	// Config is a digest of the install-config, and of the agent-config.
	Config     string      `json:"config"`
	SkipReason string      `json:"skipReason,omitempty"`
	Rounds     []keptRound `json:"rounds"`
}

// A keptRound is how one round ended. Only one that has manifests has a directory.
type keptRound struct {
	Name string `json:"name"`
	// Subject and Message are those of its failure, if it had one.
	Subject string `json:"subject,omitempty"`
	Message string `json:"message,omitempty"`
	// HasManifests and WithIgnition say how far it got. With both, a failure is that of the Ignition stage.
	HasManifests bool `json:"hasManifests"`
	WithIgnition bool `json:"withIgnition,omitempty"`
}

// remember adds a round to the record of its series. It leaves out one that failed for a reason other than the installer.
func (r *Runner) remember(s *Series, run *installer.Run, hasManifests bool, failure *installer.Failure) {
	round := keptRound{Name: filepath.Base(run.Name), HasManifests: hasManifests, WithIgnition: hasManifests && run.WithIgnition}
	if failure != nil {
		round.Subject = subjectByCause[failure.Cause]
		round.Message = failure.Message
	}
	if failure != nil && round.Subject == "" {
		round.WithIgnition = false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if hasManifests || round.Subject != "" {
		s.rounds = append(s.rounds, round)
	}
}

func (s *Series) configDigest() string {
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(s.job.Config, s.job.AgentConfig)))
}

// WriteRecord describes the rounds that the runner has kept, so that a rehearsal can use them as its base. Call it after [Runner.Wait].
func (r *Runner) WriteRecord() error {
	if r.options.Keep == "" {
		return nil
	}
	kept := Kept{FormatVersion: keptVersion, Denied: []string{}, Series: map[string]keptSeries{}}
	for _, s := range r.series {
		if len(s.rounds) == 0 && s.SkipReason == "" {
			continue
		}
		slices.SortFunc(s.rounds, func(a, b keptRound) int { return diff.CompareNames(a.Name, b.Name) })
		kept.Series[s.ID] = keptSeries{Config: s.configDigest(), SkipReason: s.SkipReason, Rounds: s.rounds}
		kept.Seed = s.Run.Seed
		kept.Denied = s.Run.Denied
		kept.Version = s.Run.Version
		kept.SHA256 = s.Run.SHA256
		kept.Release = cmp.Or(s.configRelease.String(), kept.Release)
	}
	if len(kept.Series) == 0 {
		return nil
	}
	dir := filepath.Join(r.options.Keep, r.options.Folder)
	data, _ := json.MarshalIndent(kept, "", "  ") // it has only strings and numbers
	return errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, recordName), data, 0o600))
}

// ReadKept reads the record of a directory of --keep. Of a rehearsal's directory, it takes the base.
func ReadKept(dir string) (*Kept, error) {
	if _, err := os.Stat(filepath.Join(dir, "base", recordName)); err == nil {
		dir = filepath.Join(dir, "base")
	}
	path := filepath.Join(dir, recordName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no record of the configs and the seed that its rounds were made with; "+
			"name the whole directory that --keep wrote, or keep the rounds again with this version", dir)
	}
	if err != nil {
		return nil, err
	}
	kept := &Kept{Dir: dir}
	if err := json.Unmarshal(data, kept); err != nil || kept.FormatVersion != keptVersion {
		return nil, fmt.Errorf("%s is damaged, or is from a newer manifestlint; keep the rounds again", path)
	}
	return kept, nil
}

// HasIgnition reports whether some round went on to create Ignition configs.
func (k *Kept) HasIgnition() bool {
	for _, series := range k.Series {
		for _, round := range series.Rounds {
			if round.WithIgnition {
				return true
			}
		}
	}
	return false
}

// ConfigRelease returns the release whose form the built-in configs had. It is zero if that is not known.
func (k *Kept) ConfigRelease() release.Version {
	version, _ := release.Parse(k.Release)
	return version
}

// Verify returns an error unless there are kept rounds of the same config as a series has.
func (k *Kept) Verify(s *Series) error {
	series, found := k.Series[s.ID]
	switch {
	case !found:
		return fmt.Errorf("%s has no rounds of the config %s", k.Dir, s.ID)
	case series.Config != s.configDigest():
		return fmt.Errorf("the rounds in %s were made from another install-config than this run's", filepath.Join(k.Dir, s.ID))
	default:
		return nil
	}
}

// Replay checks the kept rounds of a series, as if they had just been run.
func (r *Runner) Replay(s *Series, kept *Kept) {
	series := kept.Series[s.ID]
	s.Run.Installer = kept.Dir
	s.Run.Version = kept.Version
	s.Run.SHA256 = kept.SHA256
	s.Run.Requested = len(series.Rounds)
	if series.SkipReason != "" {
		r.options.Checker.SkipSeries(s.Series, series.SkipReason)
	}
	parallel.ForEach(len(series.Rounds), func(i int) {
		if r.ctx.Err() == nil {
			r.replayRound(s, series.Rounds[i], filepath.Join(kept.Dir, s.ID, filepath.Base(series.Rounds[i].Name)))
		}
	})
}

func (r *Runner) replayRound(s *Series, kept keptRound, dir string) {
	run := &installer.Run{Round: installer.Round{Name: dir}, Dir: dir}
	var failure *installer.Failure
	if kept.Subject != "" {
		failure = &installer.Failure{Cause: causeBySubject[kept.Subject], Message: kept.Message}
	}
	if !kept.HasManifests && failure != nil {
		r.recordFailure(s, run, failure)
		return
	}
	round := r.options.Checker.LoadRound(dir, dir, "")
	if round == nil {
		r.recordFailureProblem(s, run, &installer.Failure{Cause: installer.NoOutput, Message: "the manifests of this kept round are gone"})
		return
	}
	if !kept.WithIgnition || r.options.Stage != input.StageIgnition {
		r.checkRound(s, run, round, nil)
		return
	}
	if err := r.options.Checker.LoadIgnition(round); err != nil && failure == nil {
		failure = &installer.Failure{Cause: installer.NoOutput, Message: err.Error()}
	}
	if failure != nil {
		round.RecordIgnitionFailure(failure.Message, false)
	}
	r.checkRound(s, run, round, failure)
}
