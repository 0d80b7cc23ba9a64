package checker

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Evidence is the machine manifests of one generation, redacted and fit to attach to a public bug.
type Evidence struct {
	Generation string
	// Files are by path within the generation.
	Files map[string]string
	// InstallConfig is empty if the generation holds none.
	InstallConfig string
}

// EvidenceOf returns the first generation that has the same problem as a finding, or nil.
// It needs [Options.KeepEvidence] and [Options.Comparable].
func (s *Series) EvidenceOf(f lint.Finding) *Evidence { return s.evidenceByFinding[f.Key().AnyKind()] }

// keepEvidence keeps the first generation with an error, and the first without. Until there is an error,
// it also keeps one that shows what varies, since that takes two. Rounds may arrive in any order.
func (s *Series) keepEvidence(checked *checkedInput) {
	path := checked.summary.Path
	evidence := sync.OnceValue(func() *Evidence { return evidenceOf(checked.model, path) })
	findings := checked.findings()
	for _, finding := range findings {
		key := finding.Key().AnyKind()
		if s.isComparable && comesBefore(path, s.evidenceByFinding[key]) {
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

// evidenceOf returns the redacted machine manifests of a generation. Its directory is empty for standalone files.
func evidenceOf(g *cluster.Generation, dir string) *Evidence {
	documents := map[string][]string{}
	for _, object := range g.MachineObjects() {
		// What is incomplete by design would read as cut short, away from what completes it.
		if object.IsPartial {
			continue
		}
		path := evidencePath(dir, object.Root.Position().File, len(documents))
		documents[path] = append(documents[path], object.PublishableYAML())
	}
	evidence := &Evidence{Generation: dir, Files: map[string]string{}}
	for path, texts := range documents {
		evidence.Files[path] = strings.Join(texts, "---\n")
	}
	if g.Kind.IsGeneration() && g.Clusters[0].Config != nil {
		evidence.InstallConfig = manifest.PublishableConfig(g.Clusters[0].Config.Root)
	}
	return evidence
}

// evidencePath returns a file's path within the evidence. A file from outside the generation gets a number instead.
func evidencePath(dir, file string, number int) string {
	if dir == "" {
		return "machines.yaml"
	}
	path, err := filepath.Rel(dir, file)
	if err == nil && filepath.IsLocal(path) && strings.Contains(path, "/") {
		return path
	}
	return fmt.Sprintf("openshift/named-beside-%d.yaml", number)
}
