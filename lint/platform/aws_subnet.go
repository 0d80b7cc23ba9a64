package platform

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

func locateOnAWS(m *View) Placement {
	if !m.IsCAPI {
		return locateMAPIOnAWS(m.Environment, m.Spec)
	}
	// An AWSMachine has no zone field, and the installer leaves failureDomain off its Machine.
	p := Placement{Subnet: awsSubnet(m.Environment, m.Spec.Key("subnet"))}
	p.StatedZone.Node = p.Subnet.Node
	if m.OwnerSpec != nil {
		p.StatedZone = manifest.ValueOf(m.OwnerSpec.Key("failureDomain"))
	}
	p.Zone = zoneOfSubnet(p.Subnet)
	if !p.Zone.IsSet() && p.StatedZone.IsSet() {
		p.Zone = p.StatedZone
	}
	return p
}

// locateMAPIOnAWS reads a provider spec or a failure domain, which have the same two fields.
func locateMAPIOnAWS(e *Environment, spec *manifest.Node) Placement {
	stated := manifest.ValueOf(spec.Get("placement.availabilityZone"))
	p := Placement{Zone: stated, StatedZone: stated, Subnet: awsSubnet(e, spec.Key("subnet"))}
	if !stated.IsGiven() && p.Subnet.IsGiven() {
		p.Zone = zoneOfSubnet(p.Subnet)
	}
	return p
}

func zoneOfSubnet(subnet Subnet) manifest.Value {
	zone := manifest.Value{Text: secret.Plain(subnet.Zone), Node: subnet.Node, Unknown: subnet.Unknown}
	if subnet.IsSet() && subnet.Zone == "" {
		zone.Unknown = "a subnet's zone is unknown, because no AWSCluster in the input lists the subnet"
	}
	return zone
}

// awsSubnet reads a reference to a subnet, and looks up its zone.
func awsSubnet(e *Environment, reference *manifest.Node) Subnet {
	subnet := Subnet{Value: manifest.Value{Node: reference}, Zonal: true, ByID: reference.Key("id").Text() != ""}
	names := nameTagValues(reference)
	if subnet.ByID {
		names = []*manifest.Node{reference.Key("id")}
	}
	if len(names) == 0 && choosesSubnet(reference) {
		subnet.Unknown = "a subnet is selected by something other than its ID or Name tag"
	}

	// For some months of 2024 a filter held both the old and the new name, as alternatives. The first with a zone counts.
	for _, node := range slices.Backward(names) {
		name := manifest.ValueOf(node)
		if strings.ContainsAny(name.String(), "*?") {
			name.Unknown = "a subnet filter has a wildcard"
		}
		subnet.Alternatives = append(subnet.Alternatives, name.String())
		zone := awsSubnetZone(e, name.String())
		if subnet.Zone != "" && zone == "" {
			continue
		}
		if subnet.Zone != "" && zone != subnet.Zone {
			return Subnet{Value: manifest.Value{Node: node, Unknown: "a subnet filter matches subnets in several zones"}, Zonal: true}
		}
		subnet.Value = name
		subnet.Zone = zone
	}
	if !subnet.IsKnown() {
		subnet.Zone = ""
	}
	return subnet
}

// nameTagValues returns the values of a reference's last filter on the Name tag.
func nameTagValues(reference *manifest.Node) []*manifest.Node {
	var values []*manifest.Node
	for _, filter := range reference.Key("filters").Items() {
		if filter.Key("name").Text() == "tag:Name" {
			values = filter.Key("values").Items()
		}
	}
	return values
}

// choosesSubnet reports whether a reference has an ARN or any filter. One with no values, as in a file that is cut short, does not count.
func choosesSubnet(reference *manifest.Node) bool {
	for _, value := range reference.All("filters[].values[]") {
		if !value.IsEmpty() {
			return true
		}
	}
	return reference.IsUnknown() || !reference.Key("arn").IsEmpty()
}

// awsSubnetZone returns a subnet's zone from the AWSCluster or, without one, from the installer's pattern for names. It returns "" if
// neither tells. It never looks for something shaped like a zone: us-gov-west-1a and us-east-1-wl1-bos-wlz-1 are zones too.
func awsSubnetZone(e *Environment, name string) string {
	if len(e.Subnets) > 0 {
		return e.subnetZones[name]
	}
	infraID := e.InfraID
	if infraID == "" {
		// Nothing else names the cluster, so only the installer's longer pattern can be trusted.
		infraID = name[:max(0, strings.LastIndex(name, "-subnet-p"))]
	}
	for _, infix := range []string{"-subnet-private-", "-subnet-public-", "-private-", "-public-"} {
		if zone, found := strings.CutPrefix(name, infraID+infix); found {
			return zone
		}
	}
	return ""
}

// followOnAWS copies the subnet, which has one form in both layers, and writes the zone wherever one is stated.
func followOnAWS(m, other *View) Edits {
	edits := Edits{edit.Set(m.Spec.Key("subnet"), edit.Copy(other.Spec.Key("subnet")))}
	stated := m.Locate().StatedZone
	zone := other.Locate().Zone
	if stated.IsSet() && zone.IsSet() {
		edits = append(edits, edit.Set(stated.Node, edit.Text(zone.String())))
	}
	return edits
}

func typeOfAWSReference(reference *manifest.Node) string {
	switch {
	case !reference.Key("id").IsEmpty():
		return "ID"
	case !reference.Key("arn").IsEmpty():
		return "ARN"
	}
	return "Filters"
}
