package installer

import (
	"os"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestAPoolTakesMoreRoundsWhileItRuns(t *testing.T) {
	pool := NewPool(t.Context(), Limits{Parallel: 1, Timeout: time.Minute})
	var mu sync.Mutex
	var names, dirs []string
	done := func(round Round) bool {
		mu.Lock()
		defer mu.Unlock()
		names, dirs = append(names, round.Name), append(dirs, round.Dir)
		if round.Name == "a/02" {
			pool.Submit(round.Job, 2)
		}
		return true
	}
	pool.Submit(&Job{Surround: func(int) (Surroundings, error) { return Surroundings{}, nil }, Label: "a", Installer: "true", Done: done}, 2)
	pool.Submit(&Job{Surround: func(int) (Surroundings, error) { return Surroundings{}, nil }, Label: "b", Installer: "true", Done: done}, 1)
	pool.Wait()
	slices.Sort(names)
	if !slices.Equal(names, []string{"a/01", "a/02", "a/03", "a/04", "b/01"}) {
		t.Errorf("got the rounds %q", names)
	}
	for _, dir := range dirs {
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%s was left behind", dir)
		}
	}
}
