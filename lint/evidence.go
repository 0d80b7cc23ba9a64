package lint

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/internal/diff"
)

// Evidence is the machine manifests of one generation, redacted and fit to attach to a public bug.
type Evidence struct {
	Generation string
	// Files are by path within the generation.
	Files map[string]string
	// InstallConfig is empty if the generation holds none.
	InstallConfig string
}

// keepEvidence holds on to the first generation with an error, and to the first without. Until there
// is an error, it also keeps one that shows what varies, since that takes two.
func (s *Series) keepEvidence(in *inspection, g *cluster.Generation) {
	comesBefore := func(kept *Evidence) bool { return kept == nil || byName(in.summary.Path, kept.Generation) <= 0 }
	if in.hasError() {
		if comesBefore(s.Failing) {
			s.Failing, s.Differing = evidenceOf(g, in.summary.Path), nil
		}
		return
	}
	if len(in.problems) > 0 {
		return
	}
	digest := machinesDigest(in.snapshot)
	differs := s.Passing != nil && s.Failing == nil && digest != s.passingDigest
	switch {
	case comesBefore(s.Passing):
		if differs {
			s.Differing = s.Passing
		}
		s.Passing, s.passingDigest = evidenceOf(g, in.summary.Path), digest
	case differs && comesBefore(s.Differing):
		s.Differing = evidenceOf(g, in.summary.Path)
	}
}

func machinesDigest(snapshot []diff.Object) (digest uint64) {
	for _, object := range snapshot {
		if object.Role != diff.Other {
			digest += object.Root.Digest()
		}
	}
	return digest
}

// evidenceOf takes the generation's directory, which is empty for loose input.
func evidenceOf(g *cluster.Generation, dir string) *Evidence {
	evidence := &Evidence{Generation: dir, Files: map[string]string{}}
	documents := map[string][]string{}
	for _, object := range g.MachineObjects() {
		// What is incomplete by design would read as cut short, away from what completes it.
		if !object.IsPartial() {
			path := evidencePath(dir, object.Root.Position().File, len(documents))
			documents[path] = append(documents[path], object.Root.YAML())
		}
	}
	for path, texts := range documents {
		evidence.Files[path] = strings.Join(texts, "---\n")
	}
	if !g.Loose && g.Clusters[0].Config != nil {
		evidence.InstallConfig = g.Clusters[0].Config.Root.YAML()
	}
	return evidence
}

func evidencePath(dir, file string, earlier int) string {
	if dir == "" {
		return "machines.yaml"
	}
	if path, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(path) && strings.Contains(path, "/") {
		return path
	}
	return fmt.Sprintf("openshift/named-beside-%d.yaml", earlier)
}
