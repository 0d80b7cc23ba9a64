package lint

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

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

type findingKey struct {
	rule, subject, field string
	severity             Severity
}

func keyOf(f Finding) findingKey { return findingKey{f.Rule, f.Subject, f.Field, f.Severity} }

// EvidenceOf gives the first generation that has a finding like this one, or nil. It needs
// [Options.KeepEvidence] and [Options.Comparable].
func (s *Series) EvidenceOf(f Finding) *Evidence { return s.firstShowing[keyOf(f)] }

// keepEvidence holds on to the first generation with an error, and to the first without. Until there
// is an error, it also keeps one that shows what varies, since that takes two.
func (s *Series) keepEvidence(in *inspection, g *cluster.Generation) {
	comesBefore := func(kept *Evidence) bool { return kept == nil || byName(in.summary.Path, kept.Generation) <= 0 }
	evidence := sync.OnceValue(func() *Evidence { return evidenceOf(g, in.summary.Path) })
	for _, finding := range in.findings {
		if key := keyOf(finding); s.isComparable && comesBefore(s.firstShowing[key]) {
			s.firstShowing[key] = evidence()
		}
	}
	if in.hasError() {
		if comesBefore(s.Failing) {
			s.Failing, s.Differing = evidence(), nil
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
		s.Passing, s.passingDigest = evidence(), digest
	case differs && comesBefore(s.Differing):
		s.Differing = evidence()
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
		if !object.IsPartial {
			path := evidencePath(dir, object.Root.Position().File, len(documents))
			documents[path] = append(documents[path], object.PublishableYAML())
		}
	}
	for path, texts := range documents {
		evidence.Files[path] = strings.Join(texts, "---\n")
	}
	if !g.Loose && g.Clusters[0].Config != nil {
		evidence.InstallConfig = manifest.PublishableConfig(g.Clusters[0].Config.Root)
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
