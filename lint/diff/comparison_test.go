package diff

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
)

// A sample is a generation that has been read once, to be dealt out many times.
type sample struct {
	name     string
	snapshot *Snapshot
}

func readSamples(t *testing.T, dir string) []sample {
	t.Helper()
	var loader input.Loader
	var samples []sample
	for _, source := range input.Find([]string{dir}, input.FindOptions{}) {
		in := loader.Load(source, "", input.KeepAll)
		if !in.Kind.IsGeneration() {
			continue
		}
		g := cluster.New(in, cluster.Options{})
		if len(in.Problems)+len(g.Problems) > 0 {
			t.Fatalf("%s: %v %v", in.Dir, in.Problems, g.Problems)
		}
		samples = append(samples, sample{name: in.Dir, snapshot: TakeSnapshot(g, true)})
	}
	if len(samples) == 0 {
		t.Skipf("%s is absent", dir)
	}
	return samples
}

func seriesOf(samples []sample) *Series {
	series := NewSeries(Store{})
	for _, s := range samples {
		series.Add(s.name, s.snapshot)
	}
	return series
}

func changesBetween(before, after []sample) []Change {
	c := CompareSeries(seriesOf(before), seriesOf(after))
	return slices.Concat(c.Changed, c.StartedVarying, c.StoppedVarying)
}

func TestAnInstallerRarelyDiffersFromItself(t *testing.T) {
	const faulty, twoZones = "../../fixtures/series/faulty", "../../../shared/offline/generations/aws/two-zones"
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
	changes := changesBetween(readSamples(t, "../../fixtures/series/faulty"), readSamples(t, "../../fixtures/series/fixed"))
	if len(changes) != 1 || changes[0].Field != ControlPlanePlacement {
		t.Errorf("got %+v", changes)
	}
}
