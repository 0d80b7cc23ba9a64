package checker

import (
	"context"
	"time"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// CheckPaths checks files, directories and archives; the path "-" is stdin. Call it once, with all the paths.
// If ctx ends first, it returns with what has been checked.
func (c *Checker) CheckPaths(ctx context.Context, paths []string, options input.FindOptions) {
	// Every input needs these, so another CPU loads them while this one searches the paths.
	go func() {
		c.schemas()
		platform.All()
	}()
	sources, err := find(ctx, paths, options)
	if err != nil {
		return
	}
	c.mayFindNothing = options.SkipUnrelated
	directories := sources[:len(sources)-1]
	standaloneSource := sources[len(sources)-1]
	run := &pathsRun{
		checker:        c,
		hasSeveralDirs: len(directories) > 1,
		standalone:     input.Input{Kind: input.Standalone},
		joined:         map[*manifest.Object]bool{},
	}

	// The standalone files are read first, since some of them may belong to a generation.
	files, err := parallel.Await(ctx, func() (*input.Input, error) { return c.load(standaloneSource), nil })
	if err != nil {
		// A pipe that nobody writes to should not cost the report its generations.
		graceful, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		run.checkDirectories(graceful, directories)
		return
	}
	if len(directories) > 0 {
		run.shareWithGenerations(files)
	}
	run.checkDirectories(ctx, directories)
	if ctx.Err() == nil {
		run.standalone.Merge(files)
		run.checkConfigs(ctx)
		run.checkStandalone(ctx)
	}
}

// find is [input.Find], which it gives up on if ctx ends.
func find(ctx context.Context, paths []string, options input.FindOptions) ([]*input.Source, error) {
	return parallel.Await(ctx, func() ([]*input.Source, error) { return input.Find(paths, options), nil })
}

// A pathsRun is one call of [Checker.CheckPaths].
type pathsRun struct {
	checker        *Checker
	hasSeveralDirs bool

	// These come from the standalone files, and do not change once directories are being checked.
	additions             additions
	dump                  []*manifest.Object
	standaloneCredentials []manifest.Credential
	hasStandaloneObjects  bool

	// standalone gathers every source that turns out to hold only standalone files.
	standalone input.Input
	// joined are the extra objects that were checked with their generation.
	joined map[*manifest.Object]bool
	// otherCredentials are those of the generations and the configs. They may have been copied into a standalone file.
	otherCredentials []manifest.Credential
	// hasSuggestedFixes is set once that has been tried for one generation. The others of a series would get the same advice.
	hasSuggestedFixes bool
}

// shareWithGenerations picks what the standalone files can add to the check of a generation.
func (r *pathsRun) shareWithGenerations(files *input.Input) {
	r.additions = newAdditions(files.NamedExtras())
	r.standaloneCredentials = files.Credentials()
	r.hasStandaloneObjects = len(files.Objects) > 0
	for _, object := range files.Objects {
		if object.IsLive() {
			r.dump = append(r.dump, object)
		}
	}
}

// A loadedDir is a directory that has been read. checked is nil if it only holds standalone files.
type loadedDir struct {
	input   *input.Input
	checked *checkedInput
}

func (r *pathsRun) checkDirectories(ctx context.Context, sources []*input.Source) {
	for dir := range parallel.Map(ctx, sources, r.loadAndCheck) {
		if dir.checked == nil {
			r.standalone.Merge(dir.input)
		} else {
			r.addDirectory(dir)
		}
	}
}

// loadAndCheck runs on several goroutines at once.
func (r *pathsRun) loadAndCheck(source *input.Source) loadedDir {
	in := r.checker.load(source)
	if in.Kind == input.Standalone {
		return loadedDir{input: in}
	}
	checked := r.checker.checkInput(job{
		input:         in,
		needsSnapshot: r.hasSeveralDirs && in.Kind.IsGeneration(),
		additions:     r.additions,
		dump:          r.dump,
		credentials:   r.standaloneCredentials,
	})
	return loadedDir{input: in, checked: checked}
}

func (r *pathsRun) addDirectory(dir loadedDir) {
	if r.hasStandaloneObjects {
		for _, credential := range dir.input.Credentials() {
			r.otherCredentials = append(r.otherCredentials, credential.Detached())
		}
	}
	extras := r.additions.extrasFor(dir.checked.summary.InfraID)
	for _, extra := range extras {
		for _, object := range extra.Objects {
			r.joined[object] = true
		}
	}
	// "fix" takes only a directory, so it would not see the extra objects.
	canBeFixed := dir.input.IsEditable() && len(extras) == 0
	if canBeFixed && !r.hasSuggestedFixes && r.checker.hasFixableFindings(dir.checked) {
		r.checker.suggestFixes(dir.checked)
		r.hasSuggestedFixes = true
	}
	r.checker.add(dir.input, dir.checked)
}

func (r *pathsRun) checkStandalone(ctx context.Context) {
	in := r.standalone
	in.Objects = nil
	for _, object := range r.standalone.Objects {
		if !r.joined[object] {
			in.Objects = append(in.Objects, object)
		}
	}
	j := job{input: &in, credentials: r.otherCredentials}
	checked, err := parallel.Await(ctx, func() (*checkedInput, error) { return r.checker.checkInput(j), nil })
	if err == nil {
		r.checker.add(&in, checked)
	}
}
