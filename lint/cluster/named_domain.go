package cluster

import "github.com/manifestlint/manifestlint/lint/manifest"

const outsideDomains = "a machine matches none of the Infrastructure's failure domains"

// definedDomains lists the failure domains that the Infrastructure defines.
func (c *Cluster) definedDomains() []*manifest.Node {
	if c.infrastructure == nil {
		return nil
	}
	return c.infrastructure.Root.Get("spec.platformSpec").Key(c.platform.key).Key("failureDomains").Items()
}

func (c *Cluster) domainNames() []string {
	var names []string
	for _, domain := range c.definedDomains() {
		names = append(names, domain.Key("name").Text())
	}
	return names
}

// domainAmong names a machine's failure domain, given those that fit it. The operator takes the
// first. A CAPI machine says less about itself, so it gets its twin's if that fits too.
func domainAmong(m *Machine, fitting []*manifest.Node, at *manifest.Node) Value {
	switch {
	case len(m.cluster.definedDomains()) == 0:
		return Value{Node: at, Unknown: "no Infrastructure in the input defines the failure domains"}
	case at.IsUnknown():
		return valueOf(at)
	case len(fitting) == 0:
		return Value{Node: at, Unknown: outsideDomains}
	}
	if twin := m.cluster.mastersByName[m.Name]; m.IsCAPI() && twin != nil && twin.MAPI != nil {
		for _, domain := range fitting {
			if domain.Key("name").Text() == twin.MAPI.Zone.Text {
				return Value{Text: twin.MAPI.Zone.Text, Node: at}
			}
		}
	}
	return Value{Text: fitting[0].Key("name").Text(), Node: at}
}
