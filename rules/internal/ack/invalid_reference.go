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
	Summary:  "an ACK EC2 resource sets both an ID and its reference, sets neither, or has an AWS ID in a reference",
	Why:      "The API server accepts the resource, but the controller never creates it in AWS.",
	Fix: "Set exactly one of the two fields: the ID (such as vpcID) for a resource that exists in AWS, or the reference " +
		"(such as vpcRef) for the name of a Kubernetes object.",
	Notes: "A reference to an object that is not in the input is accepted, because the object may exist in the cluster.",
	On:    input.Manifests,
	Reads: []manifest.Filter{ec2Resources},
	Check: checkReferences,
}

func checkReferences(p *lint.Pass, g *cluster.Generation) {
	for _, resource := range resourcesToCreate(g) {
		p.Checked()
		check := referenceCheck{pass: p, generation: g, resource: resource}
		check.checkRequired()
		check.walk(resource.Root.Key("spec"))
	}
}

// requiredPairs are the fields of which some kinds must have the id or its reference.
var requiredPairs = []struct {
	id, reference string
	kinds         []string
}{
	{id: "vpcID", reference: "vpcRef", kinds: []string{
		"Subnet", "SecurityGroup", "RouteTable", "NetworkACL", "VPCEndpoint", "VPCPeeringConnection",
		"TransitGatewayVPCAttachment", "EgressOnlyInternetGateway",
	}},
	{id: "subnetIDs", reference: "subnetRefs", kinds: []string{"TransitGatewayVPCAttachment"}},
	{id: "transitGatewayID", reference: "transitGatewayRef", kinds: []string{"TransitGatewayVPCAttachment"}},
}

// otherIDFields has the id fields that are not simply xID beside xRef, or xIDs beside xRefs.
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

// A referenceCheck is the rule's run over one resource.
type referenceCheck struct {
	pass       *lint.Pass
	generation *cluster.Generation
	resource   *manifest.Object
}

func (r referenceCheck) report(at *manifest.Node, predicate string, related ...lint.Related) {
	r.pass.Report(lint.Finding{Subject: r.resource.String(), Predicate: predicate, Location: lint.AtNode(at), Related: related})
}

// checkRequired reports each required pair of which the resource has neither field.
func (r referenceCheck) checkRequired() {
	spec := r.resource.Root.Key("spec")
	if spec.IsUnknown() || r.resource.IsPartial {
		return
	}
	for _, pair := range requiredPairs {
		hasNeither := spec.Key(pair.id).IsEmpty() && spec.Key(pair.reference).IsEmpty()
		if hasNeither && slices.Contains(pair.kinds, r.resource.Kind) {
			r.report(spec.Key(pair.id), fmt.Sprintf("must set %s or %s, but sets neither", pair.id, pair.reference))
		}
	}
}

// walk checks each reference below a node. A reference is a field called xRef or xRefs.
func (r referenceCheck) walk(parent *manifest.Node) {
	for _, field := range parent.Children() {
		stem, plural, found := strings.Cut(field.Name(), "Ref")
		isReference := found && (plural == "" || plural == "s")
		if !isReference || field.IsEmpty() {
			r.walk(field)
			continue
		}
		r.checkIDIsAbsent(parent, stem+"ID"+plural, field)
		if idKey, found := otherIDFields[field.Name()]; found {
			r.checkIDIsAbsent(parent, idKey, field)
		}
		r.checkNames(field)
	}
}

// checkIDIsAbsent reports a reference whose id field is set too.
func (r referenceCheck) checkIDIsAbsent(parent *manifest.Node, idKey string, reference *manifest.Node) {
	id := parent.Key(idKey)
	// A template's parameter may well be left empty.
	if id.IsEmpty() || id.IsUnknown() || reference.IsUnknown() {
		return
	}
	predicate := fmt.Sprintf("%s and %s are both set, but only one is allowed", idKey, reference.Name())
	r.report(reference, predicate, lint.Related{Location: lint.AtNode(id), Message: idKey + " is set here"})
}

// checkNames reports each name in a reference that is an AWS id, unless an object really has that name.
func (r referenceCheck) checkNames(reference *manifest.Node) {
	for _, name := range slices.Concat(reference.All("from.name"), reference.All("[].from.name")) {
		if awsID().MatchString(name.Text()) && !r.hasObjectNamed(name.Text()) {
			r.report(name, fmt.Sprintf("%s must have the name of a Kubernetes object, but has the AWS ID %q", reference.Name(), name.Text()))
		}
	}
}

func (r referenceCheck) hasObjectNamed(name string) bool {
	for _, object := range r.generation.Objects {
		if object.Name == name {
			return true
		}
	}
	return false
}
