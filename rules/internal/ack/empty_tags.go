package ack

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// EmptyTags is the rule ack-empty-tags.
var EmptyTags = lint.Rule{
	ID:       "ack-empty-tags",
	Severity: lint.Error,
	Summary:  "an ACK EC2 resource has no tags, and its controller has no valid default",
	Why:      "The controller then sends an empty tag specification, which AWS answers with a bare 400 InvalidRequest.",
	Fix:      "Give the resource one tag, or give the controller one key=value pair in ACK_RESOURCE_TAGS.",
	Notes: "It is info if no controller is in the input, and a warning if the controller's setting cannot be resolved. No " +
		"version of the controller is taken as fixed. Adopted and read-only resources are not created, and so not judged.",
	On: input.Manifests,
	Reads: []manifest.Filter{
		ec2Resources,
		{Group: "apps", Kind: "Deployment", Where: runsController},
		{Group: olmGroup, Kind: "ClusterServiceVersion", Where: runsController},
		{Group: olmGroup, Kind: "Subscription", Where: subscribesToController},
		{Group: "", Kind: "ConfigMap", Where: mayHoldSettings},
		{Group: "", Kind: "Secret", Where: mayHoldSettings},
	},
	Check: checkTags,
}

var taggedKinds = []string{
	"VPC", "Subnet", "SecurityGroup", "RouteTable", "InternetGateway", "NATGateway", "ElasticIPAddress", "TransitGateway",
	"VPCEndpoint", "DHCPOptions", "Instance", "FlowLog", "NetworkACL", "VPCPeeringConnection", "CapacityReservation", "LaunchTemplate",
	"TransitGatewayVPCAttachment", "VPCEndpointServiceConfiguration", "ManagedPrefixList", "EgressOnlyInternetGateway",
}

func checkTags(p *lint.Pass, g *cluster.Generation) {
	var settings []defaults
	for _, c := range controllersIn(g.Objects) {
		settings = append(settings, c.defaults())
	}
	severity, outlook, related := outlookOf(settings)
	if len(settings) > 0 && severity == 0 {
		p.Checked()
	}
	resources := resourcesToCreate(g)
	if len(settings) > 0 && severity != 0 && len(resources) == 0 {
		p.Skip(manifest.Reasonf("no EC2 resources were supplied, and an untagged one %s", outlook))
	}
	for _, resource := range resources {
		tags := resource.Root.Get("spec.tags")
		switch {
		case !slices.Contains(taggedKinds, resource.Kind) || resource.Root.Get("status.ackResourceMetadata.arn").IsSet():
		case severity == 0 || slices.ContainsFunc(tags.All("[].key"), func(key *manifest.Node) bool { return key.Text() != "" }):
			p.Checked()
		case tags.IsUnknown() || slices.ContainsFunc(tags.Items(), (*manifest.Node).IsUnknown):
			p.Skip("a resource's tags are a placeholder")
		default:
			p.Report(lint.Finding{
				Severity: severity, Subject: resource.String(), Predicate: "has no tags, and " + outlook,
				Location: lint.AtNode(tags), Related: related,
			})
		}
	}
}

// outlookOf says what awaits an untagged resource. The severity is 0 if it is safe.
func outlookOf(settings []defaults) (lint.Severity, string, []lint.Related) {
	if len(settings) == 0 {
		return lint.Info, "would be refused if its controller, which is not in the input, has no valid default tag", nil
	}
	byVerdict := func(a, b defaults) int { return int(a.verdict - b.verdict) }
	best, worst := slices.MinFunc(settings, byVerdict), slices.MaxFunc(settings, byVerdict)
	if best.verdict == hasDefaults && worst.verdict != noDefaults {
		return 0, "", nil
	}
	related := []lint.Related{{Location: lint.At(manifest.Value{Node: worst.at}), Message: "the controller's default tags"}}
	switch {
	case best.verdict == noDefaults:
		return lint.Error, "will be refused, since the controller has no valid default: " + worst.reason, related
	case worst.verdict == noDefaults:
		return lint.Warning, "would be refused by one of the controllers in the input: " + worst.reason, related
	}
	return lint.Warning, "would be refused if the controller has no valid default, which cannot be told: " + worst.reason, related
}
