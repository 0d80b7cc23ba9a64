package ack

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// InvalidReference is the rule ack-invalid-reference.
var InvalidReference = lint.Rule{
	ID:       "ack-invalid-reference",
	Severity: lint.Error,
	Summary:  "an ACK EC2 resource has both an id and its reference, or neither where one is needed, or a reference that holds an AWS id",
	Why:      "The API accepts the resource, but the controller never creates it.",
	Fix:      "Use the id field for something that exists in AWS, or the reference for a Kubernetes object's name, and not both.",
	Notes:    "A reference to an object that is not in the input is accepted, since it may exist in the cluster.",
	On:       input.Manifests,
	Reads:    []manifest.Filter{ec2Resources},
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, resource := range resourcesToCreate(g) {
			p.Checked()
			r := references{p, g, resource}
			spec := resource.Root.Key("spec")
			for _, needed := range neededPairs {
				isMissing := spec.Key(needed.id).IsEmpty() && spec.Key(needed.reference).IsEmpty() && !spec.IsUnknown()
				if isMissing && slices.Contains(needed.kinds, resource.Kind) && !resource.IsPartial {
					r.report(spec.Key(needed.id), fmt.Sprintf("needs %s or %s, and has neither", needed.id, needed.reference))
				}
			}
			r.walk(spec)
		}
	},
}

// neededPairs are the fields of which some kinds must have the id or its reference.
var neededPairs = []struct {
	id, reference string
	kinds         []string
}{
	{"vpcID", "vpcRef", []string{
		"Subnet", "SecurityGroup", "RouteTable", "NetworkACL", "VPCEndpoint", "VPCPeeringConnection", "TransitGatewayVPCAttachment", "EgressOnlyInternetGateway",
	}},
	{"subnetIDs", "subnetRefs", []string{"TransitGatewayVPCAttachment"}},
	{"transitGatewayID", "transitGatewayRef", []string{"TransitGatewayVPCAttachment"}},
}

// The id fields that are not simply xID beside xRef, or xIDs beside xRefs.
var otherIDFields = map[string]string{
	"vpcRef":                   "vpc",
	"vpcRefs":                  "vpc",
	"routeTableRefs":           "routeTables",
	"logGroupRef":              "logGroupName",
	"deliverLogsPermissionRef": "deliverLogsPermissionARN",
	"serviceRef":               "serviceName",
	"networkLoadBalancerRefs":  "networkLoadBalancerARNs",
	"gatewayLoadBalancerRefs":  "gatewayLoadBalancerARNs",
}

var awsID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(vpc|subnet|sg|rtb|igw|eigw|nat|eipalloc|tgw|vpce|pcx|acl|dopt|lt|pl)-([0-9a-f]{8}|[0-9a-f]{17})$`)
})

type references struct {
	pass     *lint.Pass
	g        *cluster.Generation
	resource *manifest.Object
}

func (r references) report(at *manifest.Node, message string, related ...lint.Related) {
	r.pass.Report(lint.Finding{Subject: r.resource.String(), Predicate: message, Location: lint.AtNode(at), Related: related})
}

func (r references) walk(holder *manifest.Node) {
	for _, field := range holder.Children() {
		stem, suffix, _ := strings.Cut(field.Name(), "Ref")
		if stem == field.Name() || suffix != "" && suffix != "s" || field.IsEmpty() {
			r.walk(field)
			continue
		}
		for _, key := range []string{stem + "ID" + suffix, otherIDFields[field.Name()]} {
			// A template's parameter may well be left empty.
			if id := holder.Key(key); key != "" && !id.IsEmpty() && !id.IsUnknown() && !field.IsUnknown() {
				r.report(field, fmt.Sprintf("%s and %s are both set", key, field.Name()), lint.Related{Location: lint.AtNode(id), Message: "the id"})
			}
		}
		for _, name := range slices.Concat(field.All("from.name"), field.All("[].from.name")) {
			if awsID().MatchString(name.Text()) && !slices.ContainsFunc(r.g.Objects, func(o *manifest.Object) bool { return o.Name == name.Text() }) {
				r.report(name, fmt.Sprintf("%s holds the AWS id %q, where it needs a Kubernetes object's name", field.Name(), name.Text()))
			}
		}
	}
}
