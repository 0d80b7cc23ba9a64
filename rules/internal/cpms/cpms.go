// Package cpms holds the rules on the ControlPlaneMachineSet.
package cpms

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
)

// onEachSet makes a rule's check from one for a cluster that has a ControlPlaneMachineSet.
func onEachSet(check func(*lint.Pass, *cluster.Cluster)) func(*lint.Pass, *cluster.Generation) {
	return func(p *lint.Pass, g *cluster.Generation) {
		for _, c := range g.Clusters {
			if c.CPMS != nil {
				check(p, c)
			}
		}
	}
}
