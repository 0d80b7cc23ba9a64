package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// OutsideDomains is why a machine has no zone, where failure domains are defined in the Infrastructure.
const OutsideDomains = "a machine matches none of the Infrastructure's failure domains"

// definedDomains lists the failure domains that the Infrastructure defines.
func (c *Environment) definedDomains() []*manifest.Node {
	return c.Infrastructure.Get("spec.platformSpec").Key(c.Table.Key).Key("failureDomains").Items()
}

// DomainNames lists the names of the failure domains that the Infrastructure defines.
func (c *Environment) DomainNames() []string {
	var names []string
	for _, domain := range c.definedDomains() {
		names = append(names, domain.Key("name").Text())
	}
	return names
}

// domainAmong names a machine's failure domain, given those that fit it. The operator takes the
// first. A CAPI machine says less about itself, so it gets its twin's if that fits too.
func domainAmong(m *View, fitting []*manifest.Node, at *manifest.Node) manifest.Value {
	switch {
	case len(m.definedDomains()) == 0:
		return manifest.Value{Node: at, Unknown: "no Infrastructure in the input defines the failure domains"}
	case at.IsUnknown():
		return manifest.ValueOf(at)
	case len(fitting) == 0:
		return manifest.Value{Node: at, Unknown: OutsideDomains}
	}
	for _, domain := range fitting {
		if m.TwinZone != nil && domain.Key("name").Text() == m.TwinZone.String() {
			return manifest.Value{Text: m.TwinZone.Text, Node: at}
		}
	}
	return manifest.Value{Text: secret.Plain(fitting[0].Key("name").Text()), Node: at}
}

// Supplied holds a MAPI master, as Have, against what the operator takes from its failure domain.
func (m *View) Supplied(template *View, domainName string) []Match {
	for _, domain := range m.definedDomains() {
		if domain.Key("name").Text() == domainName {
			return m.Table.Operator.supplied(m, template, domain)
		}
	}
	return nil
}

// suppliedBy compares one field of a machine with its failure domain's value.
func suppliedBy(m *View, domain *manifest.Node, inMachine, inDomain Source) Match {
	return MatchOf(inMachine.places[0].path, inMachine.Read(m), inDomain.Read(m.within(domain)))
}
