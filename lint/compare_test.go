package lint

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
)

// A sample is a generation that has been read once, to be dealt out many times.
type sample struct {
	name     string
	snapshot []diff.Object
}

func readSamples(t *testing.T, dir string) []sample {
	t.Helper()
	var linter Linter
	var samples []sample
	for _, source := range input.Find([]string{dir}, nil) {
		if set := linter.loader.Load(source, "", input.KeepAll); set.Dir != "" {
			in := linter.inspect(job{set: set})
			if len(in.problems) > 0 {
				t.Fatalf("%s: %+v", set.Dir, in.problems)
			}
			samples = append(samples, sample{set.Dir, in.snapshot})
		}
	}
	if len(samples) == 0 {
		t.Skipf("%s is absent", dir)
	}
	return samples
}

func changesBetween(before, after []sample) []Change {
	store, number := diff.Store{}, 0
	fold := func(samples []sample) []*labelledSeries {
		series := &labelledSeries{fold: diff.NewVariantSet(store), names: map[int]string{}}
		for _, s := range samples {
			number++
			series.fold.Add(number, s.snapshot)
			series.names[number] = s.name
		}
		return []*labelledSeries{series}
	}
	var c Comparison
	c.compare(pair{before: fold(before), after: fold(after)}, store, nil)
	return slices.Concat(c.Changed, c.StartedVarying, c.StoppedVarying)
}

func TestAnInstallerRarelyDiffersFromItself(t *testing.T) {
	const faulty, twoZones = "../fixtures/series/faulty", "../../shared/offline/generations/aws/two-zones"
	for _, c := range []struct {
		dir          string
		size, splits int
	}{{faulty, 3, 200}, {faulty, 5, 2000}, {twoZones, 3, 200}, {twoZones, 5, 200}, {twoZones, 10, 200}} {
		t.Run(fmt.Sprint(filepath.Base(c.dir), "/", c.size), func(t *testing.T) {
			t.Parallel()
			samples := readSamples(t, c.dir)
			random := rand.New(rand.NewPCG(11, 12))
			// Ten rounds split five a side in only 252 ways.
			known := map[string][]Change{}
			alarms := map[string]int{}
			total := 0
			for range c.splits {
				random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
				before, after := samples[:c.size], samples[c.size:2*c.size]
				split := namesOf(before) + "/" + namesOf(after)
				if _, seen := known[split]; !seen {
					known[split] = changesBetween(before, after)
				}
				if changes := known[split]; len(changes) > 0 {
					alarms[changes[0].Field]++
					total++
				}
			}
			t.Logf("%d of %d splits show a change: %v", total, c.splits, alarms)
			if total > c.splits/100 {
				t.Error("that is more than 1 in 100")
			}
		})
	}
}

func namesOf(samples []sample) string {
	var names []string
	for _, s := range samples {
		names = append(names, s.name)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestTheZoneFixIsSeenAtTenAgainstFive(t *testing.T) {
	changes := changesBetween(readSamples(t, "../fixtures/series/faulty"), readSamples(t, "../fixtures/series/fixed"))
	if len(changes) != 1 || changes[0].Field != diff.ControlPlanePlacement {
		t.Errorf("got %+v", changes)
	}
}
