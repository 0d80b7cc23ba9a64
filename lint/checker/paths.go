package checker

import (
	"context"
	"time"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/parallel"
)

// CheckPaths checks files, directories and archives; the path "-" is stdin. Call it once, with all the paths.
// If ctx ends first, it returns with what has been checked.
func (c *Checker) CheckPaths(ctx context.Context, paths []string, options input.FindOptions) {
	sources, err := find(ctx, paths, options)
	if err != nil {
		return
	}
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
	extraObjects          map[string][]*manifest.Object
	dump                  []*manifest.Object
	standaloneCredentials []manifest.Credential
	hasStandaloneObjects  bool

	// standalone gathers every source that turns out to hold only standalone files.
	standalone input.Input
	// joined are the extra objects that were checked with their generation.
	joined map[*manifest.Object]bool
	// generationCredentials may have been copied into a standalone file.
	generationCredentials []manifest.Credential
	// hasSuggestedFixes is set once that has been tried for one generation. The others of a series would get the same advice.
	hasSuggestedFixes bool
}

// shareWithGenerations picks what the standalone files can add to the check of a generation.
func (r *pathsRun) shareWithGenerations(files *input.Input) {
	r.extraObjects = groupByInfraID(files.Named)
	r.standaloneCredentials = files.Credentials()
	r.hasStandaloneObjects = len(files.Objects) > 0
	for _, object := range files.Objects {
		if object.IsLive() {
			r.dump = append(r.dump, object)
		}
	}
}

// groupByInfraID sorts machine objects by the cluster that they name. Each cluster also gets the Secrets
// that its machines may refer to. A live object is a dump of the cluster, and no addition to it.
func groupByInfraID(objects []*manifest.Object) map[string][]*manifest.Object {
	additions := &input.Input{Kind: input.Standalone}
	for _, object := range objects {
		if !object.IsLive() {
			additions.Objects = append(additions.Objects, object)
		}
	}
	infraIDs := map[*manifest.Object]string{}
	for _, c := range cluster.New(additions, cluster.Options{}).Clusters {
		for _, m := range c.MachinesAndTemplate() {
			infraIDs[m.Object] = c.InfraID
			infraIDs[m.Owner] = c.InfraID
		}
	}
	groups := map[string][]*manifest.Object{}
	var secrets []*manifest.Object
	for _, object := range additions.Objects {
		if infraID := infraIDs[object]; infraID != "" {
			groups[infraID] = append(groups[infraID], object)
		} else if object.Is("", "Secret") && object.Namespace == "openshift-machine-api" {
			secrets = append(secrets, object)
		}
	}
	for infraID := range groups {
		groups[infraID] = append(groups[infraID], secrets...)
	}
	return groups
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
		extraObjects:  r.extraObjects,
		dump:          r.dump,
		credentials:   r.standaloneCredentials,
	})
	return loadedDir{input: in, checked: checked}
}

func (r *pathsRun) addDirectory(dir loadedDir) {
	if r.hasStandaloneObjects {
		for _, credential := range dir.input.Credentials() {
			r.generationCredentials = append(r.generationCredentials, credential.Detached())
		}
	}
	extraObjects := r.extraObjects[dir.checked.summary.InfraID]
	for _, object := range extraObjects {
		r.joined[object] = true
	}
	// "fix" takes only a directory, so it would not see the extra objects.
	canBeFixed := dir.input.IsEditable() && extraObjects == nil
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
	j := job{input: &in, credentials: r.generationCredentials}
	checked, err := parallel.Await(ctx, func() (*checkedInput, error) { return r.checker.checkInput(j), nil })
	if err == nil {
		r.checker.add(&in, checked)
	}
}
