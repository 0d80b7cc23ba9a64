package checker

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Evidence is a part of one generation, redacted and fit to attach to a public bug: its machines,
// the objects that state its release, and each object that a finding refers to.
type Evidence struct {
	Generation string
	// HasError is set if a rule found an error in the generation.
	HasError bool
	// Files are by path within the generation.
	Files map[string]string
	// InstallConfig is empty if the generation holds none, and for a config, which is among the Files.
	InstallConfig string

	// spare has the generation's other files, by the path that a finding would have. What varies is known only later.
	spare map[string]evidenceFile
}

type evidenceFile struct{ path, text string }

// EvidenceOf returns the first generation that has the same problem as a finding, or nil.
// It needs [Options.KeepEvidence].
func (s *Series) EvidenceOf(f lint.Finding) *Evidence { return s.evidenceByFinding[f.Key().AnyKind()] }

// keepEvidence keeps the first generation with an error, and the first without. Until there is an error,
// it also keeps one that shows what varies, since that takes two. Rounds may arrive in any order.
func (s *Series) keepEvidence(checked *checkedInput) {
	path := checked.summary.Path
	findings := checked.findings()
	evidence := sync.OnceValue(func() *Evidence { return evidenceOf(checked.model, findings) })
	for _, finding := range findings {
		key := finding.Key().AnyKind()
		if comesBefore(path, s.evidenceByFinding[key]) {
			s.evidenceByFinding[key] = evidence()
		}
	}
	if hasErrorFinding(findings) {
		if comesBefore(path, s.Failing) {
			s.Failing = evidence()
			s.Differing = nil
		}
		return
	}
	if len(checked.problems) > 0 {
		return
	}

	var digest uint64
	if checked.snapshot != nil {
		digest = checked.snapshot.MachinesDigest()
	}
	differs := s.Passing != nil && s.Failing == nil && digest != s.passingDigest
	switch {
	case comesBefore(path, s.Passing):
		if differs {
			s.Differing = s.Passing
		}
		s.Passing = evidence()
		s.passingDigest = digest
	case differs && comesBefore(path, s.Differing):
		s.Differing = evidence()
	}
}

// comesBefore reports whether a generation should replace the evidence that was kept so far, which may be nil.
func comesBefore(path string, kept *Evidence) bool {
	return kept == nil || diff.CompareNames(path, kept.Generation) <= 0
}

// addToEvidence adds the files that some findings on the whole series refer to, to each generation that was kept.
func (s *Series) addToEvidence(findings []lint.Finding) {
	kept := []*Evidence{s.Failing, s.Passing, s.Differing}
	for _, location := range locationsOf(findings) {
		for _, evidence := range kept {
			if evidence != nil {
				evidence.include(s.samePathIn(evidence.Generation, location.File))
			}
		}
	}
}

// samePathIn returns the path that a file of one of the series' generations has in another.
func (s *Series) samePathIn(generation, file string) string {
	for _, other := range s.Generations {
		if name, isInside := strings.CutPrefix(file, other+"/"); isInside {
			return filepath.Join(generation, name)
		}
	}
	return file
}

func (e *Evidence) include(file string) {
	if spare, found := e.spare[file]; found {
		e.Files[spare.path] = spare.text
	}
}

// locationsOf returns every place that some findings refer to.
func locationsOf(findings []lint.Finding) []manifest.Location {
	var locations []manifest.Location
	for _, finding := range findings {
		locations = append(locations, finding.Location)
		for _, related := range finding.Related {
			locations = append(locations, related.Location)
		}
	}
	return locations
}

// evidenceOf returns the evidence of a generation. It keeps files whole, since the installer reads only a file's first object.
func evidenceOf(g *cluster.Generation, findings []lint.Finding) *Evidence {
	evidence := &Evidence{
		Generation: g.Input.Dir,
		HasError:   hasErrorFinding(findings),
		Files:      map[string]string{},
		spare:      map[string]evidenceFile{},
	}
	objects := slices.Clone(g.Objects)
	for _, file := range g.Files {
		objects = append(objects, file.NotInstalled...)
	}
	isAdded := map[manifest.Position]bool{} // an extra manifest is among the objects even if it will not be installed
	for _, object := range objects {
		if isAdded[object.Root.Position()] {
			continue
		}
		isAdded[object.Root.Position()] = true
		shownPath := object.Root.Position().File
		file, isKnown := evidence.spare[shownPath]
		if isKnown {
			file.text += "---\n"
		} else {
			file.path = evidencePath(g.Input, shownPath, len(evidence.spare))
		}
		file.text += object.PublishableYAML(g.UnvettedFields(object))
		evidence.spare[shownPath] = file
	}

	for _, object := range slices.Concat(g.MachineObjects(), g.ReleaseObjects()) {
		evidence.include(object.Root.Position().File)
	}
	for _, location := range locationsOf(findings) {
		evidence.include(location.File)
	}
	if g.Kind == input.Config {
		for _, object := range g.Objects {
			if object.IsConfig() {
				evidence.include(object.Root.Position().File)
			}
		}
	} else if config := g.Clusters[0].Config; config != nil {
		evidence.InstallConfig = manifest.PublishableConfig(config.Root)
	}
	return evidence
}

// evidencePath returns a file's path within the evidence. A file from outside the generation gets a number instead.
func evidencePath(in *input.Input, file string, number int) string {
	if in.InstallConfig != nil && file == in.InstallConfig.Path() {
		return "install-config.yaml"
	}
	if in.AgentConfig != nil && file == in.AgentConfig.Path() {
		return "agent-config.yaml"
	}
	// A manifest from inside bootstrap.ign or the state file goes back where the installer first wrote it.
	for _, known := range in.Files {
		if known.Path == file && filepath.IsLocal(known.Name) {
			return known.Name
		}
	}
	if _, name, isPacked := strings.Cut(file, ".ign/etc/assisted/manifests/"); isPacked {
		return filepath.Join("cluster-manifests", name)
	}
	path, err := filepath.Rel(in.Dir, file)
	if err == nil && filepath.IsLocal(path) {
		return path
	}
	return fmt.Sprintf("openshift/named-beside-%d.yaml", number)
}

// standaloneEvidenceOf returns the machines among some standalone objects, and the objects that the findings refer to, as YAML.
func standaloneEvidenceOf(g *cluster.Generation, findings []lint.Finding) string {
	type objectInFile struct {
		identity manifest.Identity
		file     string
	}
	isReferredTo := map[objectInFile]bool{}
	for _, location := range locationsOf(findings) {
		isReferredTo[objectInFile{identity: location.Object, file: location.File}] = true
	}
	isWholeMachine := map[*manifest.Object]bool{}
	for _, object := range g.MachineObjects() {
		// What is incomplete by design would read as cut short, away from what completes it.
		isWholeMachine[object] = !object.IsPartial
	}

	releaseObjects := g.ReleaseObjects()

	var documents []string
	for _, object := range g.Objects {
		key := objectInFile{identity: object.Identity, file: object.Root.Position().File}
		if isWholeMachine[object] || isReferredTo[key] || slices.Contains(releaseObjects, object) {
			documents = append(documents, object.PublishableYAML(g.UnvettedFields(object)))
		}
	}
	return strings.Join(documents, "---\n")
}
