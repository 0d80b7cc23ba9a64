package platform

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// PlacementRows are the zone and the subnet, as far as a machine simply states them.
func (m *View) PlacementRows() (rows []Row) {
	t := m.Table
	if t.follow != nil {
		return nil
	}
	zone := t.Zone
	if m.OwnerSpec != nil && !m.OwnerSpec.Key("failureDomain").IsEmpty() {
		zone.CAPI = ownersDomain()
	}
	if zone.MAPI.IsDefined() && !t.NamesItsDomains {
		rows = append(rows, Row{Name: "zone", Pair: zone})
	}
	if t.Subnet.MAPI.IsDefined() {
		rows = append(rows, Row{Name: "subnet", Pair: t.Subnet})
	}
	return rows
}

// Follow puts a machine where its other form stands, if that is not left to PlacementRows.
func (m *View) Follow(other *View) Edits {
	if m.Table.follow == nil {
		return nil
	}
	return m.Table.follow(m, other)
}

// MoveTo gives a machine all that a failure domain of the Infrastructure decides. It is nil if there is none of that name.
func (m *View) MoveTo(domainName string) Edits {
	for _, domain := range m.definedDomains() {
		if domain.Key("name").Text() == domainName {
			return m.Table.moveTo(m, domain)
		}
	}
	return nil
}

// IsDecidedBy reports whether a row's Machine API side is among some fields, or below one.
func (r *Row) IsDecidedBy(fields []string) bool {
	return CoverageOf(fields).Holds(r.MAPI.places[0].path)
}

// SubnetsLike lists a zone's subnets that are in the same list as another, and as public as it is.
func (c *Environment) SubnetsLike(name, zone string) (names []string) {
	list := c.Table.Subnets
	for _, infraCluster := range c.InfraClusters {
		for _, path := range list.Paths {
			subnets := infraCluster.All(path)
			at := slices.IndexFunc(subnets, func(subnet *manifest.Node) bool { return subnet.Get(list.Name).Text() == name })
			isPublic := func(subnet *manifest.Node) bool { return subnet.Key("isPublic").Text() == "true" }
			for _, subnet := range subnets {
				if at >= 0 && subnet.Get(list.Zone).Text() == zone && isPublic(subnet) == isPublic(subnets[at]) {
					names = append(names, subnet.Get(list.Name).Text())
				}
			}
		}
	}
	return names
}

// Into copies a failure domain's field from a provider spec.
func (f DomainField) Into(entry, spec *manifest.Node) Edits {
	value := spec.Get(f.Owns[0])
	way := Edits{edit.Set(entry.Get(f.Path), edit.Copy(value))}
	if f.formOf != nil && value.IsSet() {
		way = append(way, edit.Set(entry.Get(f.Path).Key("type"), edit.Text(f.formOf(value))))
	}
	return way
}

// OutOf copies a failure domain's field into a provider spec. A blank one is the template's.
func (f DomainField) OutOf(entry, template, spec *manifest.Node) Edits {
	value := entry.Get(f.Path)
	if value.IsEmpty() {
		value = template.Get(f.Owns[0])
	}
	return Edits{edit.Set(spec.Get(f.Owns[0]), edit.Copy(value).Without("type"))}
}
