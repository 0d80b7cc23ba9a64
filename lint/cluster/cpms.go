package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

const cpmsTemplatePath = "spec.template.machines_v1beta1_machine_openshift_io"

// A CPMS is a ControlPlaneMachineSet.
type CPMS struct {
	Object *manifest.Object
	// Template is the machine from which replacements are made.
	Template *Machine
	// Domains are the failure domains, in file order.
	Domains []*FailureDomain
	// Unreadable says why the failure domains cannot be judged. It is empty if they can.
	Unreadable manifest.Reason
	// Active is set if the operator manages the masters.
	Active bool
	// Replaces is set if it also replaces a master without being asked.
	Replaces bool

	fields []platform.DomainField // those that at least one failure domain sets
}

// A FailureDomain is one entry of a CPMS.
type FailureDomain struct {
	platform.Placement
	// Key is what the operator compares: every field of the entry, as written. Its node is the entry.
	Key manifest.Value
	// Blank is set if the entry has no value at all.
	Blank bool
}

func (c *Cluster) newCPMS(object *manifest.Object) *CPMS {
	template := c.newMachine(object, nil, object.Root.Get(cpmsTemplatePath).Get(providerSpecPath))
	s := &CPMS{Object: object, Template: template, Unreadable: c.Unsupported}
	s.Template.Pool = poolMaster
	s.Active = object.Root.Get("spec.state").Text() == "Active"
	s.Replaces = s.Active && object.Root.Get("spec.strategy.type").Text() != "OnDelete"
	return s
}

// readDomains needs the template to have been placed.
func (s *CPMS) readDomains() {
	c, template := s.Template.cluster, s.Object.Root.Get(cpmsTemplatePath)
	if s.Template.Unreadable == manifest.WrongTypeReason {
		s.Unreadable = manifest.WrongTypeReason
	} else if !template.IsMap() {
		s.Unreadable = "the ControlPlaneMachineSet has no template, so nothing could be compared"
		s.Template.Unreadable = s.Unreadable
	}
	if s.Unreadable != "" || len(c.table.Domain) == 0 {
		return
	}
	list := template.Get("failureDomains").Key(c.table.Key)
	if list.IsUnknown() {
		s.Unreadable = manifest.PlaceholderReason
	}
	for _, field := range c.table.Domain {
		if slices.ContainsFunc(list.Items(), func(entry *manifest.Node) bool { return canonical(entry.Get(field.Path)).IsGiven() }) {
			s.fields = append(s.fields, field)
		}
	}
	for _, entry := range list.Items() {
		s.Domains = append(s.Domains, s.newDomain(entry))
	}
}

func (s *CPMS) newDomain(entry *manifest.Node) *FailureDomain {
	c := s.Template.cluster
	domain := &FailureDomain{Blank: true}
	var parts []manifest.Value
	for _, field := range s.fields {
		part := canonical(entry.Get(field.Path))
		if part.IsGiven() {
			domain.Blank = false
		} else if !c.table.NamesItsDomains {
			part = canonical(s.Template.Spec.Get(field.Owns[0])) // as the operator fills in blanks
		}
		parts = append(parts, part)
	}
	domain.Key = joinKey(parts, entry)
	if entry.IsUnknown() {
		domain.Key.Unknown = manifest.PlaceholderReason
	}
	if c.table.PlaceDomain != nil {
		domain.Placement = c.table.PlaceDomain(c.forTable, entry)
		return domain
	}
	domain.Zone = manifest.ValueOf(entry.Get(c.table.Domain[0].Path))
	if !domain.Zone.IsGiven() && !domain.Blank && s.Template.Zone.IsSet() {
		domain.Zone = s.Template.Zone // a failure domain may set only a subnet or a volume type
	}
	return domain
}

// DomainOf gives the key that the operator derives from a MAPI Machine, to compare with a [FailureDomain]'s.
func (s *CPMS) DomainOf(m *Machine) manifest.Value {
	switch {
	case m.Unreadable != "":
		return m.Zone
	case m.cluster.table.NamesItsDomains && m.Zone.Unknown == platform.OutsideDomains:
		return manifest.Value{Node: m.Zone.Node}
	case m.cluster.table.NamesItsDomains:
		return m.Zone
	}
	var parts []manifest.Value
	for _, field := range s.fields {
		parts = append(parts, canonical(m.Spec.Get(field.Owns[0])))
	}
	return joinKey(parts, m.Zone.Node)
}

// KeysItsDomains reports whether the API refuses a failure domain that is listed twice.
func (s *CPMS) KeysItsDomains() bool { return s.Template.cluster.table.NamesItsDomains }

// DomainAt is the failure domain that the installer pairs with a master, or nil.
func (s *CPMS) DomainAt(master *Master) *FailureDomain {
	if len(s.Domains) == 0 || master.Index < 0 {
		return nil
	}
	return s.Domains[master.Index%len(s.Domains)]
}

func joinKey(parts []manifest.Value, node *manifest.Node) manifest.Value {
	key := manifest.Value{Node: node}
	var texts []string
	for _, part := range parts {
		if part.Unknown != "" {
			key.Unknown = part.Unknown
		}
		texts = append(texts, part.String())
	}
	key.Text = secret.Plain(strings.Join(texts, " / "))
	return key
}

// canonical flattens a value so that the CPMS's and the Machine's spellings of it are equal.
// Only the CPMS has a "type" that tells the forms of a reference apart.
func canonical(node *manifest.Node) manifest.Value {
	if !node.IsMap() && !node.IsList() {
		return manifest.ValueOf(node)
	}
	flat := manifest.Value{Node: node}
	var texts []string
	for _, child := range node.Children() {
		if part := canonical(child); part.Unknown != "" {
			flat.Unknown = part.Unknown
			texts = append(texts, "?")
		} else if part.String() != "" && child.Name() != "type" {
			texts = append(texts, strings.TrimPrefix(child.Name()+"="+part.String(), "="))
		}
	}
	if node.IsMap() {
		slices.Sort(texts)
	}
	flat.Text = secret.Plain(strings.Join(texts, ","))
	return flat
}
