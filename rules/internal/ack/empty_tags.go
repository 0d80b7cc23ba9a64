package ack

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// EmptyTags is the rule ack-empty-tags.
var EmptyTags = lint.Rule{
	ID:       "ack-empty-tags",
	Severity: lint.Error,
	Summary:  "an EC2 resource of AWS Controllers for Kubernetes (ACK) has no tags, and its controller has no valid default tag",
	Why:      "The controller sends an empty tag specification, and AWS rejects the request with only \"400 InvalidRequest\".",
	Fix:      "Add a tag to the resource's spec.tags, or set at least one key=value pair in the controller's ACK_RESOURCE_TAGS.",
	Notes: "The finding is info if the controller is not in the input, and a warning if its default tags cannot be determined. " +
		"Every version of the controller is assumed to have the problem. Adopted and read-only resources are not checked, because " +
		"the controller does not create them.",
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
	controllers := controllersIn(g.Objects)
	risk := riskWithoutTags(controllers)
	resources := resourcesToCreate(g)
	if risk == nil {
		p.Checked() // a resource needs no tag of its own
		return
	}
	if len(controllers) > 0 && len(resources) == 0 {
		p.Skip(manifest.Reasonf("the input has no EC2 resources; if a resource has no tags, %s", risk.outcome))
	}

	for _, resource := range resources {
		isCreated := resource.Root.Get("status.ackResourceMetadata.arn").IsSet()
		if isCreated || !slices.Contains(taggedKinds, resource.Kind) {
			continue
		}
		tags := resource.Root.Get("spec.tags")
		switch {
		case hasTag(tags):
			p.Checked()
		case tags.IsUnknown() || lookup.AnyUnknown(tags.Items()):
			p.Skip("a resource's tags are a placeholder")
		default:
			p.Report(lint.Finding{
				Severity:  risk.severity,
				Subject:   resource.String(),
				Predicate: "has no tags, so " + risk.outcome,
				Location:  lint.AtNode(tags),
				Related:   risk.related,
			})
		}
	}
}

func hasTag(tags *manifest.Node) bool {
	for _, key := range tags.All("[].key") {
		if key.Text() != "" {
			return true
		}
	}
	return false
}

// A risk is what would happen to a resource that has no tags.
type risk struct {
	severity lint.Severity
	outcome  string
	related  []lint.Related
}

// riskWithoutTags returns what the controllers would do with an untagged resource, or nil if they would add a tag.
func riskWithoutTags(controllers []controller) *risk {
	if len(controllers) == 0 {
		return &risk{severity: lint.Info, outcome: "AWS will reject it unless its controller (not in the input) has a valid default tag"}
	}
	var defaults []defaultTags
	for _, c := range controllers {
		defaults = append(defaults, c.defaultTags())
	}
	best, worst := bestAndWorst(defaults)
	if best.state == hasDefaults && worst.state != noDefaults {
		return nil
	}

	result := &risk{
		severity: lint.Warning,
		related:  []lint.Related{{Location: lint.At(manifest.Value{Node: worst.at}), Message: "the controller's default tags"}},
	}
	switch {
	case best.state == noDefaults:
		result.severity = lint.Error
		result.outcome = "AWS will reject it, because the controller has no valid default tag: " + worst.reason
	case worst.state == noDefaults:
		result.outcome = "AWS may reject it, because one of the controllers has no valid default tag: " + worst.reason
	default:
		result.outcome = "AWS may reject it; the controller's default tags cannot be determined: " + worst.reason
	}
	return result
}
