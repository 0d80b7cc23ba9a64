package lint

import (
	"path/filepath"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// Evidence is the machine manifests of one generation, redacted and fit to attach to a public bug.
type Evidence struct {
	Generation string
	// Files are by path within the generation.
	Files map[string]string
	// InstallConfig is empty if the generation holds none.
	InstallConfig string
}

// keepEvidence holds on to the first generation with an error, and to the first without.
func (s *Series) keepEvidence(in *inspection, g *cluster.Generation) {
	kept := &s.Passing
	if in.hasError() {
		kept = &s.Failing
	} else if len(in.problems) > 0 {
		return
	}
	if *kept != nil && byName((*kept).Generation, in.summary.Path) < 0 {
		return
	}
	evidence := &Evidence{Generation: in.summary.Path, Files: map[string]string{}}
	for _, object := range g.MachineObjects() {
		if path, err := filepath.Rel(in.summary.Path, object.Root.Position().File); err == nil && filepath.IsLocal(path) {
			if evidence.Files[path] != "" {
				evidence.Files[path] += "---\n"
			}
			evidence.Files[path] += object.Root.YAML()
		}
	}
	if config := g.Clusters[0].Config; config != nil {
		evidence.InstallConfig = config.Root.YAML()
	}
	*kept = evidence
}
