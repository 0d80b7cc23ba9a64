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
		return placeOnAWS(m.Environment, m.Spec)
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

// placeOnAWS reads a provider spec or a failure domain, which spell these two fields alike.
func placeOnAWS(c *Environment, holder *manifest.Node) Placement {
	stated := manifest.ValueOf(holder.Get("placement.availabilityZone"))
	p := Placement{Zone: stated, StatedZone: stated, Subnet: awsSubnet(c, holder.Key("subnet"))}
	if !stated.IsGiven() && p.Subnet.IsGiven() {
		p.Zone = zoneOfSubnet(p.Subnet)
	}
	return p
}

func zoneOfSubnet(subnet Subnet) manifest.Value {
	zone := manifest.Value{Text: secret.Plain(subnet.Zone), Node: subnet.Node, Unknown: subnet.Unknown}
	if subnet.IsSet() && subnet.Zone == "" {
		zone.Unknown = "no AWSCluster in the input lists a subnet, so its zone is unknown"
	}
	return zone
}

func awsSubnet(c *Environment, reference *manifest.Node) Subnet {
	subnet := Subnet{Value: manifest.Value{Node: reference}, Zonal: true}
	names := []*manifest.Node{reference.Key("id")}
	subnet.ByID = names[0].Text() != ""
	if !subnet.ByID {
		names = nil
		for _, filter := range reference.Key("filters").Items() {
			if filter.Key("name").Text() == "tag:Name" {
				names = filter.Key("values").Items()
			}
		}
	}
	// A filter with no values, as in a file that is cut short, names no subnet at all.
	other := slices.Concat(reference.All("arn"), reference.All("filters[].values[]"))
	if len(names) == 0 && (reference.IsUnknown() || slices.ContainsFunc(other, func(n *manifest.Node) bool { return !n.IsEmpty() })) {
		subnet.Unknown = "a subnet is chosen by something other than its id or its Name tag"
	}
	// For some months of 2024 a filter held both the old and the new name, as alternatives.
	for _, node := range slices.Backward(names) {
		name := manifest.ValueOf(node)
		if strings.ContainsAny(name.String(), "*?") {
			name.Unknown = "a subnet filter has a wildcard"
		}
		subnet.Alternatives = append(subnet.Alternatives, name.String())
		if zone := awsSubnetZone(c, name.String()); zone != "" || subnet.Zone == "" {
			if zone != "" && subnet.Zone != "" && zone != subnet.Zone {
				return Subnet{Value: manifest.Value{Node: node, Unknown: "a subnet filter matches subnets in several zones"}, Zonal: true}
			}
			subnet.Value, subnet.Zone = name, zone
		}
	}
	if subnet.Unknown != "" {
		subnet.Zone = ""
	}
	return subnet
}

// awsSubnetZone never looks for something shaped like a zone: us-gov-west-1a and
// us-east-1-wl1-bos-wlz-1 are zones too.
func awsSubnetZone(c *Environment, name string) string {
	if len(c.Subnets) > 0 {
		return c.subnetZones[name]
	}
	infraID := c.InfraID
	if infraID == "" {
		// Nothing else names the cluster, so only the installer's fuller spelling can be trusted.
		infraID = name[:max(0, strings.LastIndex(name, "-subnet-p"))]
	}
	for _, infix := range []string{"-subnet-private-", "-subnet-public-", "-private-", "-public-"} {
		if zone, found := strings.CutPrefix(name, infraID+infix); found {
			return zone
		}
	}
	return ""
}

// followOnAWS copies the subnet, which the layers spell alike, and writes the zone wherever one is stated.
func followOnAWS(m, other *View) Edits {
	way := Edits{edit.Set(m.Spec.Key("subnet"), edit.Copy(other.Spec.Key("subnet")))}
	if stated, zone := m.Place().StatedZone, other.Place().Zone; stated.IsSet() && zone.IsSet() {
		way = append(way, edit.Set(stated.Node, edit.Text(zone.String())))
	}
	return way
}

func formOfAWSReference(reference *manifest.Node) string {
	switch {
	case !reference.Key("id").IsEmpty():
		return "ID"
	case !reference.Key("arn").IsEmpty():
		return "ARN"
	}
	return "Filters"
}
