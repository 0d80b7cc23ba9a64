package implied

import (
	"github.com/manifestlint/manifestlint/lint/release"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// replicas adds up the replicas of some pools in the installer's copy of the config, where each pool has a count.
func (s *scope) replicas(pools string) (total int, why cause) {
	counts := inInstallersCopy(at(pools + ".replicas")).derive(s)
	for _, count := range counts.items {
		n, _ := count.Node.Int()
		total += n
	}
	return total, counts.cause
}

// hasWorkers is true if the compute pools have any replicas.
var hasWorkers condition = workerCount{}

type workerCount struct{}

func (workerCount) Paths() []string { return []string{"compute[].replicas"} }

func (workerCount) test(s *scope) (bool, cause) {
	count, why := s.replicas("compute[]")
	return count > 0, why
}

var (
	controlPlaneTopology = computed{
		settings: []string{"controlPlane.replicas", "arbiter.replicas"},
		compute:  expectedControlPlaneTopology,
	}
	infrastructureTopology = computed{
		settings: []string{"controlPlane.replicas", "compute[].replicas"},
		compute:  expectedInfrastructureTopology,
	}
)

func expectedControlPlaneTopology(s *scope) expectedValues {
	masters, why := s.replicas("controlPlane")
	arbiters, _ := s.replicas("arbiter")
	switch {
	case masters == 0:
		return expectedValues{mode: unchecked}
	case masters == 2 && !s.generation.Target.IsIn(release.Since("4.19")):
		return expectedValues{mode: unchecked}
	case masters == 1:
		return oneValue("SingleReplica", why)
	case arbiters > 0:
		return oneValue("HighlyAvailableArbiter", why)
	case masters == 2:
		return oneValue("DualReplica", why)
	default:
		return oneValue("HighlyAvailable", why)
	}
}

func expectedInfrastructureTopology(s *scope) expectedValues {
	workloadNodes, why := s.replicas("compute[]")
	if workloadNodes == 0 {
		workloadNodes, _ = s.replicas("controlPlane")
	}
	if workloadNodes == 1 {
		return oneValue("SingleReplica", why)
	}
	return oneValue("HighlyAvailable", why)
}

func oneValue(text string, why cause) expectedValues {
	return expectedValues{items: []selector.Item{selector.NewItem(text, nil)}, cause: why}
}
