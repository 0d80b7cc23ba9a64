package drift

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// FromTemplate compares a master's MAPI Machine, as Have, with the template of its cluster's CPMS, as the operator does:
// field by field of Machine API's type, with the order of lists, once the template has its defaults and its
// failure domain's values. A Difference's name is a path in the provider spec.
func FromTemplate(m *cluster.Machine) Comparison {
	set := m.Cluster.CPMS
	comparer := newSpecComparer(m, set.Template)
	if !comparer.canCompare(m.Unreadable, set.Unreadable, set.Template.Unreadable) {
		return comparer.Comparison
	}
	comparer.skipped = set.SuppliedFields()
	comparer.wantIsTemplate = true
	comparer.compareSpecs()
	comparer.compareDefaults()
	comparer.findEmptyValuesOfDomain()
	comparer.compareHeader()

	// A master outside the listed failure domains is reported by cpms-rebalance.
	if m.Cluster.Table.NamesItsDomains && m.Zone.IsSet() && listsZone(set, m.Zone) {
		matches := m.View.CompareWithDomain(set.Template.View, m.Zone.String())
		for i := range matches {
			if difference := comparer.add(&matches[i]); difference != nil {
				difference.ByDomain = manifest.IdentityOf(difference.Want.Node).Kind != set.Object.Kind
			}
		}
	}
	return comparer.Comparison
}

func listsZone(set *cluster.CPMS, zone manifest.Value) bool {
	for _, domain := range set.Domains {
		if domain.Zone.Text.Equal(zone.Text) {
			return true
		}
	}
	return false
}
