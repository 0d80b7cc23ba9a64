package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// readOffline gives nil for a run against a real account.
func readOffline(c *cli.Context) (*offline.Options, error) {
	if !c.Bool("offline") && c.Command.Name != "hunt" {
		for _, flag := range []string{"offline-deny", "seed", "matrix"} {
			if c.IsSet(flag) {
				return nil, fmt.Errorf("--%s needs --offline", flag)
			}
		}
		return nil, nil
	}
	const shortEnoughToType = 1_000_000
	options := &offline.Options{Seed: rand.Uint64N(shortEnoughToType), System: runtime.GOOS}
	if c.IsSet("seed") {
		seed, err := strconv.ParseUint(c.String("seed"), 10, 53) // JSON's readers hold no more
		if err != nil {
			return nil, fmt.Errorf("--seed is %q; it must be a whole number from 0 up, of at most 15 digits", c.String("seed"))
		}
		options.Seed = seed
	}
	// An action that the stand-in does not know is refused, since a rehearsal that denied nothing would pass.
	for _, name := range listFlag(c, "offline-deny") {
		action, edits := manifest.Nearest(name, offline.Actions())
		if edits > 0 {
			return nil, fmt.Errorf("--offline-deny: the stand-in does not answer %q; the nearest is %q", name, action)
		}
		options.Denied = append(options.Denied, action)
	}
	return options, nil
}

// listFlag reads a flag that may be repeated, or hold several values with commas.
func listFlag(c *cli.Context, flag string) []string {
	var values []string
	for _, list := range c.StringSlice(flag) {
		for value := range strings.SplitSeq(list, ",") {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}
