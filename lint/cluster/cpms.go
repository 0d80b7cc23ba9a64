package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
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
	// DomainFields are those of the platform's failure domain fields that at least one entry sets.
	DomainFields []platform.DomainField
	// Unreadable says why the failure domains cannot be checked. It is empty if they can.
	Unreadable manifest.Reason
	// Active is set if the operator manages the masters.
	Active bool
	// Replaces is set if it also replaces a master without being asked.
	Replaces bool

	cluster *Cluster
}

// A FailureDomain is one entry of a CPMS's list.
type FailureDomain struct {
	platform.Placement
	// Key is what the operator compares: every field of the entry, as written. Its node is the entry.
	Key manifest.Value
	// Blank is set if the entry has no value at all.
	Blank bool
}

func (c *Cluster) newCPMS(object *manifest.Object) *CPMS {
	template := c.newMachine(object, nil, object.Root.Get(cpmsTemplatePath).Get(providerSpecPath))
	template.Name = "CPMS"
	template.Role = RoleTemplate
	template.Pool = poolMaster

	s := &CPMS{Object: object, Template: template, Unreadable: c.Unsupported, cluster: c}
	s.Active = object.Root.Get("spec.state").Text() == "Active"
	s.Replaces = s.Active && object.Root.Get("spec.strategy.type").Text() != "OnDelete"
	return s
}

// DomainList returns the list of failure domains. It is not set if there is none.
func (s *CPMS) DomainList() *manifest.Node {
	return s.Object.Root.Get(cpmsTemplatePath).Key("failureDomains").Key(s.cluster.Table.Key)
}

// readDomains fills in Domains. The template must have been placed.
func (s *CPMS) readDomains() {
	switch {
	case s.Template.Unreadable == manifest.WrongTypeReason:
		s.Unreadable = manifest.WrongTypeReason
	case !s.Object.Root.Get(cpmsTemplatePath).IsMap():
		s.Unreadable = "the ControlPlaneMachineSet has no template, so nothing could be compared"
		s.Template.Unreadable = s.Unreadable
	}
	if s.Unreadable != "" || len(s.cluster.Table.Domain) == 0 {
		return
	}
	list := s.DomainList()
	if list.IsUnknown() {
		s.Unreadable = manifest.PlaceholderReason
	}
	for _, field := range s.cluster.Table.Domain {
		if anyEntrySets(list, field) {
			s.DomainFields = append(s.DomainFields, field)
		}
	}
	for _, entry := range list.Items() {
		s.Domains = append(s.Domains, s.newDomain(entry))
	}
}

func anyEntrySets(list *manifest.Node, field platform.DomainField) bool {
	for _, entry := range list.Items() {
		if flatten(entry.Get(field.Path)).IsGiven() {
			return true
		}
	}
	return false
}

func (s *CPMS) newDomain(entry *manifest.Node) *FailureDomain {
	table := s.cluster.Table
	domain := &FailureDomain{Blank: true}
	var parts []manifest.Value
	for _, field := range s.DomainFields {
		part := flatten(entry.Get(field.Path))
		if part.IsGiven() {
			domain.Blank = false
		} else if !table.NamesItsDomains {
			part = flatten(s.Template.Spec.Get(field.Owns[0])) // the operator fills in blanks from the template
		}
		parts = append(parts, part)
	}
	domain.Key = joinKey(parts, entry)
	if entry.IsUnknown() {
		domain.Key.Unknown = manifest.PlaceholderReason
	}
	if table.LocateDomain != nil {
		domain.Placement = table.LocateDomain(s.cluster.Environment, entry)
		return domain
	}
	domain.Zone = manifest.ValueOf(entry.Get(table.Domain[0].Path))
	if !domain.Zone.IsGiven() && !domain.Blank && s.Template.Zone.IsSet() {
		domain.Zone = s.Template.Zone // a failure domain may set only a subnet or a volume type
	}
	return domain
}

// DomainOf returns the key that the operator derives from a MAPI Machine, to compare with a [FailureDomain]'s.
func (s *CPMS) DomainOf(m *Machine) manifest.Value {
	if !m.IsReadable() {
		return m.Zone
	}
	if s.cluster.Table.NamesItsDomains {
		if m.Zone.Unknown == platform.OutsideDomains {
			return manifest.Value{Node: m.Zone.Node}
		}
		return m.Zone
	}
	var parts []manifest.Value
	for _, field := range s.DomainFields {
		parts = append(parts, flatten(m.Spec.Get(field.Owns[0])))
	}
	return joinKey(parts, m.Zone.Node)
}

// DomainAt returns the failure domain that the installer pairs with a master, or nil.
func (s *CPMS) DomainAt(master *Master) *FailureDomain {
	if len(s.Domains) == 0 || master.Index < 0 {
		return nil
	}
	return s.Domains[master.Index%len(s.Domains)]
}

// RejectsDuplicateDomains reports whether the API rejects a failure domain that is listed twice.
func (s *CPMS) RejectsDuplicateDomains() bool { return s.cluster.Table.NamesItsDomains }

// SuppliedFields lists the paths in the provider spec that the failure domains fill in.
func (s *CPMS) SuppliedFields() []string {
	var paths []string
	for _, field := range s.DomainFields {
		paths = append(paths, field.Owns...)
	}
	return paths
}

// IgnoresField reports whether a path in the provider spec is the boot image, and the operator may be one that does not compare it.
func (s *CPMS) IgnoresField(path string) bool {
	image := s.cluster.Table.Operator.BootImage
	return image != "" && fieldpath.IsWithin(path, image) && s.cluster.generation.Target.MayBeIn(platform.IgnoresBootImage)
}

// Overruled lists the template's values that the failure domains should supply.
// The API rejects the first kind, and ignores the second.
func (s *CPMS) Overruled() (rejected, ignored []*manifest.Node) {
	if len(s.DomainFields) == 0 || !s.Template.IsReadable() {
		return nil, nil
	}
	operator := &s.cluster.Table.Operator
	return s.templateValuesAt(operator.Pinned), s.templateValuesAt(operator.Overridden)
}

func (s *CPMS) templateValuesAt(paths []string) []*manifest.Node {
	var values []*manifest.Node
	for _, path := range paths {
		for _, node := range s.Template.Spec.All(path) {
			if !node.IsEmpty() {
				values = append(values, node)
			}
		}
	}
	return values
}

func joinKey(parts []manifest.Value, node *manifest.Node) manifest.Value {
	key := manifest.Value{Node: node}
	var texts []string
	for _, part := range parts {
		if !part.IsKnown() {
			key.Unknown = part.Unknown
		}
		texts = append(texts, part.String())
	}
	key.Text = secret.Plain(strings.Join(texts, " / "))
	return key
}

// flatten writes a value on one line, so that the CPMS's form of it equals the Machine's.
// It leaves out "type", which only the CPMS has, to tell the forms of a reference apart.
func flatten(node *manifest.Node) manifest.Value {
	if !node.IsMap() && !node.IsList() {
		return manifest.ValueOf(node)
	}
	flat := manifest.Value{Node: node}
	var texts []string
	for _, child := range node.Children() {
		part := flatten(child)
		switch {
		case !part.IsKnown():
			flat.Unknown = part.Unknown
			texts = append(texts, "?")
		case !part.IsSet() || child.Name() == "type":
			continue
		case node.IsList():
			texts = append(texts, part.String())
		default:
			texts = append(texts, child.Name()+"="+part.String())
		}
	}
	if node.IsMap() {
		slices.Sort(texts)
	}
	flat.Text = secret.Plain(strings.Join(texts, ","))
	return flat
}
