package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/generate"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// deniedActions refuses an action that the stand-in does not know, since a rehearsal that denied
// nothing would pass.
func deniedActions(c *cli.Context) ([]string, error) {
	if c.IsSet("offline-deny") && !c.Bool("offline") {
		return nil, errors.New("--offline-deny needs --offline")
	}
	var actions []string
	for _, list := range c.StringSlice("offline-deny") {
		for name := range strings.SplitSeq(list, ",") {
			action, edits := manifest.Nearest(name, offline.Actions())
			if edits > 0 {
				return nil, fmt.Errorf("--offline-deny: the stand-in does not answer %q; the nearest is %q", name, action)
			}
			actions = append(actions, action)
		}
	}
	return actions, nil
}

// takeOffline points a job at a stand-in of its own. The function that it returns stops the
// stand-in, and records in run what it could not answer.
func takeOffline(job *generate.Job, config []*manifest.Object, run *lint.Run) (stop func(), err error) {
	account, err := offline.NewAccount(config)
	if err != nil {
		return nil, err
	}
	if config[0].Root.Key("pullSecret").IsEmpty() {
		if job.Config, err = manifest.SetKey(job.Config, "pullSecret", offline.PullSecret); err != nil {
			return nil, fmt.Errorf("cannot add a pull secret to the round's copy of the config: %w", err)
		}
	}
	proxy, err := offline.Start(account, run.Denied)
	if err != nil {
		return nil, fmt.Errorf("cannot start the offline stand-in: %w", err)
	}
	job.Env = proxy.Environment(job.Env)
	return func() {
		run.UnknownCalls = append(run.UnknownCalls, proxy.UnknownCalls()...)
		_ = proxy.Close() // its files hold only dummies
	}, nil
}
