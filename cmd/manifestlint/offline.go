package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// readOffline returns the options for the mock clouds, or nil for a run against a real account.
func readOffline(c *cli.Context, isOffline bool) (*offline.Options, error) {
	if !isOffline {
		for _, flag := range []string{"offline-deny", "seed", "matrix"} {
			if c.IsSet(flag) {
				return nil, fmt.Errorf("--%s needs --offline", flag)
			}
		}
		return nil, nil
	}
	seed, err := readSeed(c)
	if err != nil {
		return nil, err
	}
	denied, err := readDeniedActions(c)
	if err != nil {
		return nil, err
	}
	return &offline.Options{Seed: seed, DeniedActions: denied, GOOS: runtime.GOOS}, nil
}

// readSeed reads --seed, or chooses one at random.
func readSeed(c *cli.Context) (uint64, error) {
	const (
		randomSeedLimit = 1_000_000 // short enough to type
		seedBits        = 53        // the most that every reader of JSON can hold
	)
	if !c.IsSet("seed") {
		return rand.Uint64N(randomSeedLimit), nil
	}
	seed, err := strconv.ParseUint(c.String("seed"), 10, seedBits)
	if err != nil {
		return 0, fmt.Errorf("--seed is %q; it must be a whole number of at most 15 digits", c.String("seed"))
	}
	return seed, nil
}

// readDeniedActions reads --offline-deny. It rejects an action that the mock cloud does not know,
// since a run that denied nothing would pass.
func readDeniedActions(c *cli.Context) ([]string, error) {
	var actions []string
	for _, name := range listFlag(c, "offline-deny") {
		action, distance := manifest.Nearest(name, offline.AWSActions())
		if distance > 0 {
			return nil, fmt.Errorf("--offline-deny: the mock AWS API has no action %q; did you mean %q?", name, action)
		}
		actions = append(actions, action)
	}
	return actions, nil
}
