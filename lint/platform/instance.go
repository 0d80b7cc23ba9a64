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

// labelKeys are the keys of the labels that give one trait.
type labelKeys struct {
	// onMachine is set by Machine API's provider, and the others by the cloud.
	onMachine, onNode, onOlderNode string
}

var traitLabels = map[Trait]labelKeys{
	TraitZone: {
		onMachine:   "machine.openshift.io/zone",
		onNode:      "topology.kubernetes.io/zone",
		onOlderNode: "failure-domain.beta.kubernetes.io/zone",
	},
	TraitRegion: {
		onMachine:   "machine.openshift.io/region",
		onNode:      "topology.kubernetes.io/region",
		onOlderNode: "failure-domain.beta.kubernetes.io/region",
	},
	TraitType: {
		onMachine:   "machine.openshift.io/instance-type",
		onNode:      "node.kubernetes.io/instance-type",
		onOlderNode: "beta.kubernetes.io/instance-type",
	},
}

// An InstanceLabels says what a platform's running machines tell of themselves.
type InstanceLabels struct {
	// Traits are those whose labels mean what the spec does.
	Traits []Trait
	// zoneInID captures the zone in a providerID. It may be nil.
	zoneInID *regexp.Regexp
	// zoneOf puts a zone label in the spec's terms, or returns "" if it names no zone. It may be nil.
	zoneOf func(m *View, label string) string
}

var allTraits = []Trait{TraitZone, TraitRegion, TraitType}

// SpecValue returns what a MAPI machine's spec says of a trait.
func (m *View) SpecValue(trait Trait) manifest.Value {
	switch trait {
	case TraitZone:
		return m.Locate().Zone
	case TraitRegion:
		return manifest.ValueOf(m.Spec.Get(m.Table.Region.MAPI))
	default:
		return m.Table.Rows[0].Read(m).Value
	}
}

// ObservedValues lists what a live Machine and then its Node say of a trait, in the spec's terms. The node may be nil.
func (m *View) ObservedValues(trait Trait, machine, node *manifest.Object) []manifest.Value {
	keys := traitLabels[trait]
	values := m.observedIn(trait, machine, machine.Label(keys.onMachine))
	if node == nil {
		return values
	}
	label := node.Label(keys.onNode)
	if !label.IsSet() {
		label = node.Label(keys.onOlderNode)
	}
	return append(values, m.observedIn(trait, node, label)...)
}

// observedIn returns what one object says of a trait in a label and, for the zone, in its providerID.
func (m *View) observedIn(trait Trait, object *manifest.Object, label *manifest.Node) []manifest.Value {
	instance := &m.Table.Instance
	inLabel := manifest.ValueOf(label)
	if trait == TraitZone && inLabel.IsSet() && instance.zoneOf != nil {
		inLabel.Text = secret.Plain(instance.zoneOf(m, inLabel.String()))
	}
	var values []manifest.Value
	if inLabel.IsSet() {
		values = append(values, inLabel)
	}
	if trait != TraitZone || instance.zoneInID == nil {
		return values
	}
	providerID := manifest.ValueOf(object.Root.Get("spec.providerID"))
	if match := instance.zoneInID.FindStringSubmatch(providerID.String()); match != nil {
		values = append(values, manifest.Value{Text: secret.Plain(match[1]), Node: providerID.Node})
	}
	return values
}

// SameAsLabel reports whether two texts have the same letters and digits, in any case.
// That allows for a label's narrow alphabet, and for Azure's disregard of case and spaces.
func SameAsLabel(a, b string) bool {
	return strings.EqualFold(strings.Map(letterOrDigit, a), strings.Map(letterOrDigit, b))
}

func letterOrDigit(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return r
	}
	return -1
}

// zoneOnAzure reads a Node's "eastus-1". A bare number is the fault domain of a machine that asks for no zone.
func zoneOnAzure(m *View, label string) string {
	if _, zone, isZonal := strings.Cut(label, "-"); isZonal {
		return zone
	}
	return zoneIfStated(m, label)
}

// zoneIfStated returns the label only if the machine names a zone. It is for a cloud that otherwise picks one.
func zoneIfStated(m *View, label string) string {
	if !m.SpecValue(TraitZone).IsGiven() {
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
	if own := m.SpecValue(TraitZone).String(); slices.Contains(names, own) {
		return own
	}
	if len(names) > 0 {
		return names[0]
	}
	return tag
}
