package live

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/rules/internal/driftreport"
)

// compareWithManifests compares each running master with the Machine of the same index in the install directory.
func compareWithManifests(p *lint.Pass, c *cluster.Cluster) {
	running, hasDump := drift.DumpedMasters(c)
	if !hasDump {
		return
	}
	if len(running) == 0 {
		p.Skip("the live masters and the install directory belong to different clusters, so they were not compared")
		return
	}

	isRunning := map[int]bool{}
	for _, instance := range running {
		isRunning[instance.Master.Index] = true
	}
	installedByIndex := map[int]*cluster.Master{}
	for _, installed := range c.MAPIMasters() {
		if !isRunning[installed.Index] {
			p.Skip("a master in the install directory has no live Machine")
		}
		if installedByIndex[installed.Index] == nil {
			installedByIndex[installed.Index] = installed
		}
	}

	for _, instance := range running {
		installed := installedByIndex[instance.Master.Index]
		if installed == nil {
			p.Skip("a live master has no Machine in the install directory")
			continue
		}
		for _, d := range driftreport.Differences(p, instance.FromManifests(installed)) {
			finding := lint.Finding{
				Subject:   instance.Name,
				Predicate: driftreport.Contrast(d, "the live Machine", "its manifest"),
				Location:  lint.At(d.Have.Value),
				Related:   []lint.Related{{Location: lint.At(d.Want.Value), Message: "the value in the manifest"}},
				Fix:       "If the cluster was changed on purpose, make the same change in your manifests. Otherwise revert it.",
			}
			if instance.Name != installed.Name {
				finding.Severity = lint.Warning // the master has been replaced since the install
			}
			p.Report(finding)
		}
	}
}
