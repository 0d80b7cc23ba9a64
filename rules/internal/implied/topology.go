package implied

// replicas adds up the installer's copy of some pools, in which each has a count.
func (f *facts) replicas(pools string) (total int, why cause) {
	counts := at(pools + ".replicas").defaulted().derive(f)
	for _, count := range counts.items {
		n, _ := count.node.Int()
		total += n
	}
	return total, counts.cause
}

var hasWorkers = condition{phrase{"there are workers"}, func(f *facts) (bool, cause) {
	count, why := f.replicas("compute[]")
	return count > 0, why
}}

func topology(name string, why cause) implication {
	return implication{items: []item{{text: name}}, cause: why}
}

var controlPlaneTopology = derivation{phrase{"what the numbers of masters and arbiters imply"}, func(f *facts) implication {
	masters, why := f.replicas("controlPlane")
	arbiters, _ := f.replicas("arbiter")
	switch {
	case masters == 0 || masters == 2 && !f.generation.Release.IsSince(4, 19):
		return implication{mode: notJudged}
	case masters == 1:
		return topology("SingleReplica", why)
	case arbiters > 0:
		return topology("HighlyAvailableArbiter", why)
	case masters == 2:
		return topology("DualReplica", why)
	}
	return topology("HighlyAvailable", why)
}}

var infrastructureTopology = derivation{phrase{"`SingleReplica` if one node runs the workloads; otherwise `HighlyAvailable`"}, func(f *facts) implication {
	masters, _ := f.replicas("controlPlane")
	workers, why := f.replicas("compute[]")
	if workers == 1 || workers == 0 && masters == 1 {
		return topology("SingleReplica", why)
	}
	return topology("HighlyAvailable", why)
}}
