package platform

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Trait is something that both a spec and a running instance have.
type Trait string

// The traits.
const (
	TraitZone   Trait = "zone"
	TraitRegion Trait = "region"
	TraitType   Trait = "instance type"
)

// traitLabels gives the label that a provider puts on a Machine, and those that the cloud puts on its Node, the newer first.
var traitLabels = map[Trait]struct {
	ofMachine string
	ofNode    []string
}{
	TraitZone:   {"machine.openshift.io/zone", []string{"topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"}},
	TraitRegion: {"machine.openshift.io/region", []string{"topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"}},
	TraitType:   {"machine.openshift.io/instance-type", []string{"node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"}},
}

// An InstanceLabels says what a platform's running machines tell of themselves.
type InstanceLabels struct {
	// Traits are those whose labels mean what the spec does.
	Traits []Trait
	// zoneInID captures the zone in a providerID. It may be nil.
	zoneInID *regexp.Regexp
	// zoneOf puts a zone label in the spec's terms, or gives "" if it names no zone. It may be nil.
	zoneOf func(m *View, label string) string
}

var allTraits = []Trait{TraitZone, TraitRegion, TraitType}

// Stated is what a MAPI machine's spec says of a trait.
func (m *View) Stated(trait Trait) manifest.Value {
	switch trait {
	case TraitZone:
		return m.Place().Zone
	case TraitRegion:
		return manifest.ValueOf(m.Spec.Get(m.Table.Region.MAPI))
	default:
		return m.Table.Rows[0].Read(m).Value
	}
}

// ObservedValues lists what a live Machine and then its Node say of a trait, in the spec's terms. The node may be nil.
func (m *View) ObservedValues(trait Trait, machine, node *manifest.Object) []manifest.Value {
	witnesses := m.observedIn(trait, machine, machine.Label(traitLabels[trait].ofMachine))
	if node == nil {
		return witnesses
	}
	label := node.Label(traitLabels[trait].ofNode[0])
	if !label.IsSet() {
		label = node.Label(traitLabels[trait].ofNode[1])
	}
	return append(witnesses, m.observedIn(trait, node, label)...)
}

func (m *View) observedIn(trait Trait, object *manifest.Object, label *manifest.Node) (witnesses []manifest.Value) {
	instance, labelled := &m.Table.Instance, manifest.ValueOf(label)
	if trait == TraitZone && labelled.IsSet() && instance.zoneOf != nil {
		labelled.Text = secret.Plain(instance.zoneOf(m, labelled.String()))
	}
	if labelled.IsSet() {
		witnesses = append(witnesses, labelled)
	}
	if id := manifest.ValueOf(object.Root.Get("spec.providerID")); trait == TraitZone && id.IsSet() && instance.zoneInID != nil {
		if found := instance.zoneInID.FindStringSubmatch(id.String()); found != nil {
			witnesses = append(witnesses, manifest.Value{Text: secret.Plain(found[1]), Node: id.Node})
		}
	}
	return witnesses
}

// SameAsLabel allows for a label's narrow alphabet, and for Azure's disregard of case and spaces.
func SameAsLabel(a, b string) bool {
	bare := func(text string) string {
		isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		return strings.Join(strings.FieldsFunc(text, isPunctuation), "")
	}
	return strings.EqualFold(bare(a), bare(b))
}

// zoneOnAzure reads a Node's "eastus-1". A bare number is the fault domain of a machine that asks for no zone.
func zoneOnAzure(m *View, label string) string {
	if _, zone, isZonal := strings.Cut(label, "-"); isZonal {
		return zone
	}
	return zoneIfStated(m, label)
}

// zoneIfStated is for a cloud that picks a zone for a machine that names none.
func zoneIfStated(m *View, label string) string {
	if !m.Stated(TraitZone).IsGiven() {
		return ""
	}
	return label
}

// domainOfZoneTag names the failure domain that has a vSphere zone tag, the machine's own first.
// A lone failure domain is one that the cluster made up, and its zone is no tag.
func domainOfZoneTag(m *View, tag string) string {
	if len(m.definedDomains()) == 1 {
		return ""
	}
	var names []string
	for _, domain := range m.definedDomains() {
		if domain.Key("zone").Text() == tag {
			names = append(names, domain.Key("name").Text())
		}
	}
	if own := m.Stated(TraitZone).String(); slices.Contains(names, own) {
		return own
	}
	return append(names, tag)[0]
}
