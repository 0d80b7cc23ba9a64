package platform

import (
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A DomainField is one field of a CPMS failure domain.
type DomainField struct {
	// Path starts at the failure domain.
	Path string
	// Owns lists the fields of the provider spec that it fills in.
	Owns []string
	// typeOf returns the "type" by which a failure domain tells the forms of a reference apart. It may be nil.
	typeOf func(*manifest.Node) string
}

// CopyToDomain returns the edits that copy the field from a provider spec to a failure domain.
func (f DomainField) CopyToDomain(domain, spec *manifest.Node) Edits {
	value := spec.Get(f.Owns[0])
	edits := Edits{edit.Set(domain.Get(f.Path), edit.Copy(value))}
	if f.typeOf != nil && value.IsSet() {
		edits = append(edits, edit.Set(domain.Get(f.Path).Key("type"), edit.Text(f.typeOf(value))))
	}
	return edits
}

// CopyFromDomain returns the edits that copy the field from a failure domain to a provider spec. If it is blank, the template's is used.
func (f DomainField) CopyFromDomain(domain, template, spec *manifest.Node) Edits {
	value := domain.Get(f.Path)
	if value.IsEmpty() {
		value = template.Get(f.Owns[0])
	}
	return Edits{edit.Set(spec.Get(f.Owns[0]), edit.Copy(value).Without("type"))}
}

// The rest of this file is for tables with NamesItsDomains, whose failure domains the Infrastructure defines.

// OutsideDomains is why a machine that fits none of them has no zone.
const OutsideDomains = "a machine matches none of the Infrastructure's failure domains"

// definedDomains returns the failure domains that the Infrastructure defines.
func (e *Environment) definedDomains() []*manifest.Node {
	return e.Infrastructure.Get("spec.platformSpec").Key(e.Table.Key).Key("failureDomains").Items()
}

// DomainNames returns the names of the failure domains that the Infrastructure defines.
func (e *Environment) DomainNames() []string {
	var names []string
	for _, domain := range e.definedDomains() {
		names = append(names, domain.Key("name").Text())
	}
	return names
}

// chooseDomain returns the name of a machine's failure domain, given those that fit it and the field to report it at.
// The operator takes the first. A CAPI machine says less about itself, so it gets its MAPI Machine's if that fits too.
func chooseDomain(m *View, fitting []*manifest.Node, field *manifest.Node) manifest.Value {
	switch {
	case len(m.definedDomains()) == 0:
		return manifest.Value{Node: field, Unknown: "no Infrastructure in the input defines the failure domains"}
	case field.IsUnknown():
		return manifest.ValueOf(field)
	case len(fitting) == 0:
		return manifest.Value{Node: field, Unknown: OutsideDomains}
	case m.MAPIZone != nil && firstWith(fitting, "name", m.MAPIZone.String()) != nil:
		return manifest.Value{Text: m.MAPIZone.Text, Node: field}
	default:
		return manifest.Value{Text: secret.Plain(fitting[0].Key("name").Text()), Node: field}
	}
}

// EditsToMove returns the edits that give a machine all that a failure domain decides. It returns nil if there is none of that name.
func (m *View) EditsToMove(domainName string) Edits {
	domain := firstWith(m.definedDomains(), "name", domainName)
	if domain == nil {
		return nil
	}
	return m.Table.moveTo(m, domain)
}

// CompareWithDomain compares a MAPI master, as Have, with what the operator takes from a failure domain.
// It returns nil if there is none of that name.
func (m *View) CompareWithDomain(template *View, domainName string) []Match {
	domain := firstWith(m.definedDomains(), "name", domainName)
	if domain == nil {
		return nil
	}
	return m.Table.Operator.compareWithDomain(m, template, domain)
}

// compareDomainField compares one field of a machine with its failure domain's value.
func compareDomainField(m *View, domain *manifest.Node, inMachine, inDomain Source) Match {
	return compare(inMachine.firstPath(), inMachine.Read(m), inDomain.Read(m.within(domain)))
}
