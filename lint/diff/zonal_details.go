package diff

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

const zoneMark = "<zone>"

// zonalDetails copies the values that move with a machine, such as its subnet, in two forms that stay the same
// wherever it lands: filed under their zone, and with the zone's name masked.
func zonalDetails(c *cluster.Cluster, m *masker) []entry {
	var details []entry
	for _, machine := range c.MachinesAndTemplate() {
		if machine.Zone.IsSet() {
			details = append(details, machineDetails(machine, m)...)
		}
	}
	if c.CPMS == nil {
		return details
	}
	// A failure domain's place in the list moves too.
	anyDomain := c.CPMS.DomainList().Path().Child(fieldpath.Step{Kind: fieldpath.Every})
	for _, domain := range c.CPMS.Domains {
		if !domain.Zone.IsSet() {
			continue
		}
		detail := newZonalDetail(m, domain.Key.Node, domain.Zone.String(), ControlPlanePlacement)
		detail.path = anyDomain.String()
		details = append(details, withZoneMasked(m, detail, domain.Key.Node)...)
		details = append(details, detail)
	}
	return details
}

func machineDetails(machine *cluster.Machine, m *masker) []entry {
	zone := machine.Zone.String()
	var details []entry
	for _, node := range zonalFields(machine) {
		if !node.IsSet() || node.Text() == zone {
			continue
		}
		detail := newZonalDetail(m, node, zone, placementOf(machine))
		details = append(details, withZoneMasked(m, detail, node)...)
		if machine.Pool != "" { // any machine of the pool may be the one in this zone
			detail.object.Name = platform.InfraIDMark + "-" + machine.Pool
		}
		details = append(details, detail)
	}
	return details
}

// newZonalDetail files a value under its zone, so that it is compared only with others of that zone.
func newZonalDetail(m *masker, node *manifest.Node, zone, placement string) entry {
	object := manifest.IdentityOf(node)
	object.Name = m.mask(object.Name)
	return entry{entryID: entryID{object: object, path: node.Path().String(), zone: zone, detailOf: placement}, root: m.copy(node)}
}

// withZoneMasked returns a form of a detail that can be compared across zones, or nothing if the value does not hold its zone's name.
func withZoneMasked(m *masker, detail entry, node *manifest.Node) []entry {
	zoneMasker := masker{masks: append(slices.Clip(m.masks), platform.Mask{Text: detail.zone, With: zoneMark})}
	masked := zoneMasker.copy(node)
	if masked.digest == detail.root.digest {
		return nil
	}
	detail.zone = ""
	detail.root = masked
	return []entry{detail}
}
