package checker

import (
	"context"
	"slices"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

// A Folder is an install-config or an agent-config that has been checked, with its extra manifests.
type Folder struct {
	Input *input.Input

	series  *Series
	checked *checkedInput
	// credentials are those of all the files that were given with it.
	credentials []manifest.Credential
}

// Folders returns the configs that [Checker.CheckPaths] found.
func (c *Checker) Folders() []*Folder { return c.folders }

// checkConfigs takes each config out of the standalone files, and checks it as a series of its own.
func (r *pathsRun) checkConfigs(ctx context.Context) {
	configs := r.standalone.SplitConfigs()
	if len(configs) == 0 {
		return
	}
	// A credential in one folder may have been copied into another, or into a standalone file.
	for _, in := range configs {
		r.otherCredentials = append(r.otherCredentials, in.Credentials()...)
	}
	credentials := slices.Concat(r.otherCredentials, r.standalone.Credentials())
	check := func(in *input.Input) *Folder {
		checked := r.checker.checkInput(job{input: in, seriesName: in.Name(), credentials: credentials})
		return &Folder{Input: in, checked: checked, credentials: credentials}
	}
	for folder := range parallel.Map(ctx, configs, check) {
		r.checker.addFolder(folder)
	}
}

func (c *Checker) addFolder(folder *Folder) {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder.series = c.newSeries(c.unusedSeriesID(folder.Input.Dir), folder.Input.Name())
	folder.series.add(folder.checked)
	c.folders = append(c.folders, folder)
}
