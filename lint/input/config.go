package input

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file is the reader for the files that people write. Only its contents show that a file is an install-config,
// so it works on standalone files that have been loaded.

// A ConfigFile is an install-config or an agent-config.
type ConfigFile struct {
	Object *manifest.Object
	file   *loadedFile
}

// Path returns the name under which reports show the file.
func (c *ConfigFile) Path() string { return c.file.shownPath }

// Read returns the text of the file, with its secrets.
func (c *ConfigFile) Read() ([]byte, error) {
	if c.file.isStream {
		return c.file.streamed, nil
	}
	data, problem := c.file.job.source.read(c.file.sourceFile)
	if problem != nil {
		problem.File = c.Path()
		return nil, problem
	}
	return data, nil
}

// hasInstallersName reports whether this is the file that the installer would read in its directory.
func (c *ConfigFile) hasInstallersName() bool {
	return manifest.ConfigKindOfFile(c.Path()) == c.Object.Kind
}

func (c *ConfigFile) dir() string { return c.file.dir() }

// dir returns a key that is equal for the files of one directory. A stream is in none.
func (f *loadedFile) dir() string {
	if f.isStream {
		return ""
	}
	// The file itself may be a link into a directory that several clusters share.
	absolute, _ := filepath.Abs(f.path)
	return filepath.Dir(absolute)
}

// Name returns what the config file calls the cluster of a [Config]: its folder's name, or its file's if that is not the usual one.
func (in *Input) Name() string {
	config := cmp.Or(in.InstallConfig, in.AgentConfig)
	if config.hasInstallersName() && config.dir() != "" {
		return filepath.Base(config.dir())
	}
	name := filepath.Base(config.Path())
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func isConfig(object *manifest.Object) bool { return object.IsConfig() }

// SplitConfigs takes each config out of standalone files, with the extra manifests of its folder, and returns a [Config] input for each.
func (in *Input) SplitConfigs() []*Input {
	configs := pairConfigs(in.findConfigFiles())
	owners := ownersByDir(configs)
	moved := map[*manifest.Object]bool{}
	for _, config := range configs {
		for _, object := range config.Objects {
			moved[object] = true
		}
		if config.InstallConfig != nil {
			in.ConfigsCheckedApart = append(in.ConfigsCheckedApart, config.InstallConfig.Object)
		}
	}
	for i := range in.loaded {
		file := &in.loaded[i]
		owner, name := ownerOf(file, owners)
		if owner == nil || !owner.addExtraFile(file, name) {
			continue
		}
		for _, object := range file.objects {
			moved[object] = true
		}
		in.forget(file)
	}
	in.Objects = slices.DeleteFunc(slices.Clone(in.Objects), func(object *manifest.Object) bool { return moved[object] })
	return configs
}

// findConfigFiles leaves out what only has some keys in common with a config, such as a Helm chart's values.
func (in *Input) findConfigFiles() []*ConfigFile {
	var configs []*ConfigFile
	for i := range in.loaded {
		file := &in.loaded[i]
		for _, object := range file.objects {
			config := &ConfigFile{Object: object, file: file}
			if object.IsConfig() && !file.isBesideItsManifests() && (object.Root.Has("apiVersion") || file.named || config.hasInstallersName()) {
				configs = append(configs, config)
			}
		}
	}
	slices.SortStableFunc(configs, func(a, b *ConfigFile) int { return strings.Compare(a.Path(), b.Path()) })
	return configs
}

// isBesideItsManifests reports whether a search found the file at the top of a generation, whose own check says more than one of the config would.
func (f *loadedFile) isBesideItsManifests() bool {
	if f.named || f.isStream {
		return false
	}
	dir := f.child("..")
	return (&Source{Dir: dir.path, dir: dir}).isCertainlyInstallDir()
}

// pairConfigs makes an input of each install-config, with its agent-config, and of each agent-config that is left over.
func pairConfigs(files []*ConfigFile) []*Input {
	var inputs []*Input
	for _, file := range files {
		if file.Object.Kind == manifest.KindInstallConfig {
			inputs = append(inputs, &Input{Kind: Config, Stage: StageConfig, Dir: file.Path(), InstallConfig: file, Objects: []*manifest.Object{file.Object}})
		}
	}
	for _, file := range files {
		if file.Object.Kind != manifest.KindAgentConfig {
			continue
		}
		partner := partnerOf(file, files, inputs)
		if partner == nil {
			partner = &Input{Kind: Config, Stage: StageConfig, Dir: file.Path()}
			inputs = append(inputs, partner)
		}
		partner.AgentConfig = file
		partner.Objects = append(partner.Objects, file.Object)
	}
	return inputs
}

// partnerOf returns the input with the install-config that an agent-config goes with, or nil. The two are in one
// directory, and either have the same name but for the first word, or are the only ones there.
func partnerOf(agent *ConfigFile, files []*ConfigFile, inputs []*Input) *Input {
	inDir := 0
	for _, file := range files {
		if file.dir() == agent.dir() {
			inDir++
		}
	}
	wanted := strings.Replace(filepath.Base(agent.Path()), "agent", "install", 1)
	for _, in := range inputs {
		if in.InstallConfig == nil || in.AgentConfig != nil || in.InstallConfig.dir() != agent.dir() {
			continue
		}
		if inDir == 2 || filepath.Base(in.InstallConfig.Path()) == wanted {
			return in
		}
	}
	return nil
}

// ownersByDir says whose extra manifests each directory has. They go with the config that has the installer's name,
// or else with the only one. The value is nil for a directory with several others.
func ownersByDir(configs []*Input) map[string]*Input {
	owners := map[string]*Input{}
	for _, config := range configs {
		dir := cmp.Or(config.InstallConfig, config.AgentConfig).dir()
		if _, isTaken := owners[dir]; isTaken {
			owners[dir] = nil
		} else {
			owners[dir] = config
		}
	}
	for _, config := range configs {
		if config.InstallConfig != nil && config.InstallConfig.hasInstallersName() {
			owners[config.InstallConfig.dir()] = config
		}
	}
	delete(owners, "")
	return owners
}

// ownerOf returns the config that a file may be an extra manifest for, or nil, and the file's path within that folder.
func ownerOf(file *loadedFile, owners map[string]*Input) (*Input, string) {
	if len(owners) == 0 {
		return nil, ""
	}
	name := file.name()
	for dir := file.dir(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if owner, isFolder := owners[dir]; isFolder {
			top, _, isBelow := strings.Cut(name, "/")
			if isBelow && !isExtrasDirName(top) {
				return nil, ""
			}
			return owner, name
		}
		name = filepath.Base(dir) + "/" + name
	}
	return nil, ""
}

// addExtraFile adds the objects of a file to a [Config], unless some of them are not for the cluster. It reports whether it did.
func (in *Input) addExtraFile(file *loadedFile, name string) bool {
	if file.problem != nil {
		in.addBrokenFile(file, name)
		return false
	}
	whole := file.withAllObjects()
	if !whole.holdsExtraManifests() {
		return false
	}
	in.Objects = append(in.Objects, whole.objects...)
	if file.kustomize.inTree {
		return true // kustomize decides what the installer gets
	}
	extra := File{Name: name, Path: file.shownPath, Fate: in.fateOfExtra(&whole, name)}
	switch extra.Fate {
	case Installed:
	case FirstDocumentOnly:
		extra.NotInstalled = whole.objects[1:]
	default:
		extra.NotInstalled = whole.objects
	}
	in.Files = append(in.Files, extra)
	return true
}

// addBrokenFile fails a [Config] for a file that does not parse, if that is where the installer reads manifests.
func (in *Input) addBrokenFile(file *loadedFile, name string) {
	if file.problem.Ignorable && !file.problem.IsUnrenderedTemplate() && isManifestDir(path.Dir(name)) {
		problem := *file.problem
		problem.Ignorable = false
		in.Problems = append(in.Problems, problem)
	}
}

// fateOfExtra says what becomes of a file in a config's folder. It is [Installed] where that depends on what the user will do with it.
func (in *Input) fateOfExtra(file *loadedFile, name string) Fate {
	dir := path.Dir(name)
	if in.AgentConfig == nil {
		if !isManifestDir(dir) {
			return Installed
		}
		return file.fateWhenAdded()
	}
	switch {
	case dir == ".":
		return InTopDirectory
	case dir != "openshift" || !slices.Contains([]string{".yaml", ".yml"}, path.Ext(name)):
		return NotReadByAgent
	default:
		return Installed // it splits a file with several documents itself
	}
}

// forget drops the count of a file's objects that were not kept, since another input has them all.
func (in *Input) forget(file *loadedFile) {
	for kind, count := range file.dropped.kinds {
		in.Dropped.add(kind, -count)
		if in.Dropped[kind] == 0 {
			delete(in.Dropped, kind)
		}
	}
}
