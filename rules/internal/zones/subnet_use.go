package zones

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A subnetUse is the zone and the subnet that one machine, set or failure domain names.
type subnetUse struct {
	subject string
	platform.Placement
	// zonesDiffer is set where zone-mismatch already reports the cause.
	zonesDiffer bool
	isMaster    bool
}

// subnetUses lists the placement of each machine and failure domain. Without failure domains, the CPMS's template has one.
func subnetUses(c *cluster.Cluster) []subnetUse {
	var uses []subnetUse
	for _, m := range c.Machines() {
		uses = append(uses, subnetUse{subject: m.Name, Placement: m.Placement, zonesDiffer: hasZoneMismatch(m), isMaster: m.Master != nil})
	}
	if c.CPMS == nil {
		return uses
	}
	template := c.CPMS.Template
	if template.IsReadable() && len(c.CPMS.Domains) == 0 {
		uses = append(uses, subnetUse{subject: template.Name, Placement: template.Placement})
	}
	for i, domain := range c.CPMS.Domains {
		uses = append(uses, subnetUse{subject: fmt.Sprintf("failure domain %d", i), Placement: domain.Placement})
	}
	return uses
}

// hasZoneMismatch reports whether the machine describes a master that zone-mismatch reports.
func hasZoneMismatch(m *cluster.Machine) bool { return m.Master != nil && m.Master.ZonesDiffer() }
