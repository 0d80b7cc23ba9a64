package lint

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Check lints files, directories and archives; the path "-" is stdin. If ctx ends first, it
// returns with what has been checked.
func (l *Linter) Check(ctx context.Context, paths []string, stdin io.Reader) {
	run := checkRun{Linter: l, loose: &input.Input{}, joined: map[*manifest.Object]bool{}}
	var sources []*input.Source
	unlessEnded(ctx, func() []*input.Source { return input.Find(paths, stdin) }, func(found []*input.Source) { sources = found })
	if sources == nil {
		return
	}
	installs, looseSource := sources[:len(sources)-1], sources[len(sources)-1]
	unlessEnded(ctx, func() *input.Input { return l.loader.Load(looseSource, "", l.someRuleReads) }, func(set *input.Input) { run.looseFiles = set })
	if run.looseFiles == nil {
		// A pipe that nobody writes to should not cost the report its generations.
		moment, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		inOrder(moment, installs, run.load, run.add)
		return
	}
	if len(installs) > 0 && len(run.looseFiles.Named) > 0 {
		run.guests = byInfraID(run.looseFiles.Named)
	}
	run.dump = slices.DeleteFunc(slices.Clone(run.looseFiles.Objects), func(o *manifest.Object) bool { return !o.IsLive() })
	run.looseCredentials = run.looseFiles.Credentials()
	inOrder(ctx, sources, run.load, run.add)
	run.loose.Objects = slices.DeleteFunc(run.loose.Objects, func(o *manifest.Object) bool { return run.joined[o] })
	unlessEnded(ctx, func() *inspection { return l.inspect(job{set: run.loose, credentials: run.credentials}) }, func(in *inspection) { l.addLoose(run.loose, in) })
}

// A checkRun is one call of Check.
type checkRun struct {
	*Linter
	// looseFiles are read before any generation, since some may belong to one. guests has those, by infraID, and dump the live ones.
	looseFiles *input.Input
	guests     map[string][]*manifest.Object
	dump       []*manifest.Object
	// A credential of the loose files may have been copied into a generation, or the reverse.
	looseCredentials []manifest.Credential
	credentials      []manifest.Credential // of the generations

	loose  *input.Input // gathers every source that is no generation
	joined map[*manifest.Object]bool
	// hasMends is set once repairs have been tried, which costs too much to do for every generation.
	hasMends bool
}

// A loadedSource is a generation that has been checked, or else objects that are loose.
type loadedSource struct {
	generation *inspection
	loose      *input.Input
	// credentials are those of the generation. They are gathered only if there are loose objects to hide them in.
	credentials []manifest.Credential
}

func (l *Linter) someRuleReads(object *manifest.Object) bool {
	return slices.ContainsFunc(l.options.Rules, func(rule Rule) bool {
		return rule.Check != nil && (rule.Reads == nil || rule.Reads(object))
	}) || l.options.Schemas.Judges(object)
}

// byInfraID sorts machine objects by the cluster that they name. Each cluster also gets the Secrets
// that its machines may refer to. A live object is a dump of the cluster, and no addition to it.
func byInfraID(named []*manifest.Object) map[string][]*manifest.Object {
	named = slices.DeleteFunc(slices.Clone(named), (*manifest.Object).IsLive)
	home := map[*manifest.Object]string{}
	for _, c := range cluster.New(&input.Input{Objects: named}).Clusters {
		for _, m := range c.Machines() {
			home[m.Object], home[m.Owner] = c.InfraID, c.InfraID
		}
		if c.CPMS != nil {
			home[c.CPMS.Object] = c.InfraID
		}
	}
	guests := map[string][]*manifest.Object{}
	var secrets []*manifest.Object
	for _, object := range named {
		if infraID := home[object]; infraID != "" {
			guests[infraID] = append(guests[infraID], object)
		} else if object.Is("", "Secret") && object.Namespace == "openshift-machine-api" {
			secrets = append(secrets, object)
		}
	}
	for infraID := range guests {
		guests[infraID] = append(guests[infraID], secrets...)
	}
	return guests
}

func (r *checkRun) load(source *input.Source) loadedSource {
	if source.Dir == "" {
		return loadedSource{loose: r.looseFiles}
	}
	set := r.loader.Load(source, "", r.someRuleReads)
	if set.Dir == "" {
		return loadedSource{loose: set}
	}
	loaded := loadedSource{generation: r.inspect(job{set: set, guests: r.guests, dump: r.dump, credentials: r.looseCredentials})}
	if len(r.looseFiles.Objects) > 0 {
		for _, credential := range set.Credentials() {
			loaded.credentials = append(loaded.credentials, credential.Detached())
		}
	}
	return loaded
}

func (r *checkRun) add(source loadedSource) {
	if source.generation == nil {
		r.loose.Merge(source.loose)
		return
	}
	r.credentials = append(r.credentials, source.credentials...)
	for _, guest := range r.guests[source.generation.summary.InfraID] {
		r.joined[guest] = true
	}
	r.hasMends = r.hasMends || r.guests[source.generation.summary.InfraID] == nil && r.findMends(source.generation)
	r.addToItsSeries(source.generation)
}

func (l *Linter) addLoose(loose *input.Input, in *inspection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.looseInspections = append(l.looseInspections, in)
	l.objects += len(loose.Objects) + loose.Dropped
	l.ignored = append(l.ignored, problemsOf(loose, true)...)
	if in.evidence != nil {
		l.looseEvidence = evidenceOf(in.evidence, "")
		in.evidence = nil
	}
}
