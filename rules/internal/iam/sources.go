package iam

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file finds policies in each of the formats that people keep them in.

var (
	credentialsRequests = manifest.Filter{Group: "cloudcredential.openshift.io", Kind: "CredentialsRequest"}
	ackResources        = manifest.Filter{Group: "iam.services.k8s.aws", Kind: manifest.Any}

	// policyObjects are all the objects that may hold a policy.
	policyObjects = []manifest.Filter{credentialsRequests, ackResources, {Group: manifest.Any, Kind: "", Where: hasPolicyKey}}
)

// policyKeys are top-level keys. Each of the formats that have no kind has one of them.
var policyKeys = []string{
	"Statement", "Version", "PolicyVersion", "PolicyDocument", "AttachedPolicies", "Resources", "format_version",
	"Policies", "GroupDetailList", "RoleDetailList", "UserDetailList",
}

func hasPolicyKey(object *manifest.Object) bool {
	for _, key := range policyKeys {
		if object.Root.Key(key).IsSet() {
			return true
		}
	}
	return false
}

// read finds and parses the policies in some objects.
func read(objects []*manifest.Object) *reader {
	r := &reader{}
	for _, object := range objects {
		switch {
		case credentialsRequests.Matches(object):
			r.readCredentialsRequest(object)
		case ackResources.Matches(object):
			r.readACK(object)
		case object.Kind == "":
			r.readWithoutKind(object.Root)
		}
	}
	return r
}

func (r *reader) readCredentialsRequest(object *manifest.Object) {
	spec := object.Root.Get("spec.providerSpec")
	if spec.Key("kind").Text() == "AWSProviderSpec" {
		r.add(r.statements(object.Name, spec.Key("statementEntries"), credentialsRequestDialect))
	}
}

// readWithoutKind reads a bare policy, the output of an "aws iam" command, a CloudFormation template or a Terraform plan.
func (r *reader) readWithoutKind(root *manifest.Node) {
	switch {
	case root.Key("Statement").IsSet() || strings.HasPrefix(root.Key("Version").Text(), "2012-10-17"):
		name := strings.TrimSuffix(filepath.Base(root.Position().File), ".json")
		r.add(r.document(name, root))
	case root.Get("PolicyVersion.Document").IsSet():
		name := "policy version " + root.Get("PolicyVersion.VersionId").Text()
		r.add(r.document(name, root.Get("PolicyVersion.Document")))
	case root.Key("PolicyDocument").IsSet():
		r.add(r.inline(root))
	case root.Key("AttachedPolicies").IsList():
		r.identities = append(r.identities, &identity{unknownPolicies: texts(root.All("AttachedPolicies[].PolicyArn"))})
	case root.Key("Resources").IsMap():
		r.readCloudFormation(root.Key("Resources"))
	case root.Key("format_version").IsSet():
		r.readTerraform(root)
	default:
		r.readAuthorizationDetails(root)
	}
}

// add adds an identity with some policies. See addIdentity.
func (r *reader) add(policies ...*policy) { r.addIdentity(identity{policies: policies}) }

// addIdentity adds an identity without those of its policies that are nil. If that leaves none, it adds nothing.
func (r *reader) addIdentity(id identity) {
	kept := &identity{unknownPolicies: id.unknownPolicies}
	for _, p := range id.policies {
		if p != nil {
			kept.policies = append(kept.policies, p)
		}
	}
	if len(kept.policies) > 0 {
		r.identities = append(r.identities, kept)
	}
}

func texts(nodes []*manifest.Node) []string {
	all := make([]string, len(nodes))
	for i, node := range nodes {
		all[i] = node.Text()
	}
	return all
}

// document parses a policy document, which may be a map, JSON in a string, or that URL-encoded.
// It returns nil if there is none, or if it is malformed.
func (r *reader) document(name string, node *manifest.Node) *policy {
	text := node.Text()
	if decoded, err := url.PathUnescape(text); err == nil && strings.HasPrefix(strings.ToUpper(text), "%7B") {
		text = decoded
	}
	if node.IsScalar() && strings.HasPrefix(strings.TrimSpace(text), "{") {
		document, err := node.Embedded(text)
		if err != nil && !node.IsUnknown() {
			r.reject(node, "%v", err)
			return nil
		}
		if err == nil {
			node = document
		}
	}
	switch {
	case !node.IsSet():
		return nil
	case isComputed(node):
		return &policy{name: name, statements: []*statement{{node: node, opaque: true}}}
	case !node.Key("Statement").IsSet():
		r.reject(node, "the document has no Statement")
		return nil
	}
	r.checkVersion(node.Key("Version"))
	return r.statements(name, node.Key("Statement"), awsDialect)
}

// inline parses a map that has a PolicyName and a PolicyDocument.
func (r *reader) inline(entry *manifest.Node) *policy {
	return r.document(cmp.Or(entry.Key("PolicyName").Text(), "policy"), entry.Key("PolicyDocument"))
}

// readACK reads a resource of AWS Controllers for Kubernetes.
func (r *reader) readACK(object *manifest.Object) {
	spec := object.Root.Key("spec")
	policies := []*policy{r.document(object.Name, spec.Key("policyDocument"))}
	for _, inline := range spec.Key("inlinePolicies").Children() {
		policies = append(policies, r.document(object.Name+"/"+inline.Name(), inline))
	}
	attached := slices.Concat(spec.All("policies[]"), spec.All("policyRefs[]"))
	r.addIdentity(identity{policies: policies, unknownPolicies: texts(attached)})
}

// readCloudFormation adds an identity for each IAM resource of a template. A policy that names a role is counted with that role's own.
func (r *reader) readCloudFormation(resources *manifest.Node) {
	var owners []string
	identities := map[string]*identity{}
	for _, resource := range resources.Children() {
		if !strings.HasPrefix(resource.Key("Type").Text(), "AWS::IAM::") { // a VPC endpoint has a PolicyDocument too
			continue
		}
		owner := ownerOf(resource)
		if identities[owner] == nil {
			identities[owner] = &identity{}
			owners = append(owners, owner)
		}
		id := identities[owner]
		properties := resource.Key("Properties")
		id.unknownPolicies = append(id.unknownPolicies, texts(properties.All("ManagedPolicyArns[]"))...)
		id.policies = append(id.policies, r.document(resource.Name(), properties.Key("PolicyDocument")))
		for _, inline := range properties.Key("Policies").Items() {
			id.policies = append(id.policies, r.inline(inline))
		}
	}
	for _, owner := range owners {
		r.addIdentity(*identities[owner])
	}
}

// ownerOf returns the name of the last role, user or group that a CloudFormation policy is attached to, or else the resource's own.
func ownerOf(resource *manifest.Node) string {
	owner := resource.Name()
	properties := resource.Key("Properties")
	if !properties.Key("PolicyDocument").IsSet() {
		return owner
	}
	for _, attached := range slices.Concat(properties.All("Roles[]"), properties.All("Users[]"), properties.All("Groups[]")) {
		owner = cmp.Or(attached.Key("Ref").Text(), attached.Text(), owner)
	}
	return owner
}
