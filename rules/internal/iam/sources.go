package iam

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Each of the forms that have no kind has one of these keys.
var tellingKeys = []string{
	"Statement", "Version", "PolicyVersion", "PolicyDocument", "AttachedPolicies", "Resources", "format_version",
	"Policies", "GroupDetailList", "RoleDetailList", "UserDetailList",
}

// Reads reports whether an object may hold a policy.
func Reads(o *manifest.Object) bool {
	if o.Kind == "" && slices.ContainsFunc(tellingKeys, func(key string) bool { return o.Root.Key(key).IsSet() }) {
		return true
	}
	return o.Is("cloudcredential.openshift.io", "CredentialsRequest") || o.Group == "iam.services.k8s.aws"
}

// read finds the policies in objects, wherever people keep them.
func read(objects []*manifest.Object) *reader {
	r := &reader{}
	for _, object := range objects {
		root := object.Root
		switch {
		case object.Is("cloudcredential.openshift.io", "CredentialsRequest"):
			if spec := root.Get("spec.providerSpec"); spec.Key("kind").Text() == "AWSProviderSpec" {
				r.add(r.statements(object.Name, spec.Key("statementEntries"), credentialsRequestDialect))
			}
		case object.Group == "iam.services.k8s.aws":
			r.readACK(object)
		case object.Kind != "":
		case root.Key("Statement").IsSet() || strings.HasPrefix(root.Key("Version").Text(), "2012-10-17"):
			r.add(r.document(strings.TrimSuffix(filepath.Base(root.Position().File), ".json"), root))
		case root.Get("PolicyVersion.Document").IsSet():
			r.add(r.document("policy version "+root.Get("PolicyVersion.VersionId").Text(), root.Get("PolicyVersion.Document")))
		case root.Key("PolicyDocument").IsSet():
			r.add(r.inline(root))
		case root.Key("AttachedPolicies").IsList():
			r.identities = append(r.identities, &identity{unseen: texts(root.All("AttachedPolicies[].PolicyArn"))})
		case root.Key("Resources").IsMap():
			r.readCloudFormation(root.Key("Resources"))
		case root.Key("format_version").IsSet():
			r.readTerraform(root)
		default:
			r.readAuthorizationDetails(root)
		}
	}
	return r
}

func texts(nodes []*manifest.Node) []string {
	all := make([]string, len(nodes))
	for i, node := range nodes {
		all[i] = node.Text()
	}
	return all
}

// add makes one identity of some policies, of which any may be nil.
func (r *reader) add(policies ...*policy) *identity {
	who := &identity{policies: slices.DeleteFunc(policies, func(p *policy) bool { return p == nil })}
	if len(who.policies) > 0 {
		r.identities = append(r.identities, who)
	}
	return who
}

// document parses a policy document, which may be a map, JSON in a string, or that URL-encoded.
func (r *reader) document(name string, node *manifest.Node) *policy {
	text := node.Text()
	if decoded, err := url.PathUnescape(text); err == nil && strings.HasPrefix(strings.ToUpper(text), "%7B") {
		text = decoded
	}
	if node.IsScalar() && strings.HasPrefix(strings.TrimSpace(text), "{") {
		document, err := node.Embedded(text)
		if err != nil && !node.IsUnknown() {
			r.refuse(node, "%v", err)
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
		r.refuse(node, "the document has no Statement")
		return nil
	}
	r.checkVersion(node.Key("Version"))
	return r.statements(name, node.Key("Statement"), awsDialect)
}

func (r *reader) inline(holder *manifest.Node) *policy {
	return r.document(cmp.Or(holder.Key("PolicyName").Text(), "policy"), holder.Key("PolicyDocument"))
}

func (r *reader) readACK(object *manifest.Object) {
	spec := object.Root.Key("spec")
	policies := []*policy{r.document(object.Name, spec.Key("policyDocument"))}
	for _, inline := range spec.Key("inlinePolicies").Children() {
		policies = append(policies, r.document(object.Name+"/"+inline.Name(), inline))
	}
	r.add(policies...).unseen = texts(slices.Concat(spec.All("policies[]"), spec.All("policyRefs[]")))
}

func (r *reader) readCloudFormation(resources *manifest.Node) {
	// A policy that names a role of the template belongs with that role's own.
	var owners []string
	held := map[string]*identity{}
	for _, resource := range resources.Children() {
		if !strings.HasPrefix(resource.Key("Type").Text(), "AWS::IAM::") { // a VPC endpoint has a PolicyDocument too
			continue
		}
		properties, owner := resource.Key("Properties"), resource.Name()
		for _, role := range slices.Concat(properties.All("Roles[]"), properties.All("Users[]"), properties.All("Groups[]")) {
			if name := cmp.Or(role.Key("Ref").Text(), role.Text()); name != "" && properties.Key("PolicyDocument").IsSet() {
				owner = name
			}
		}
		if held[owner] == nil {
			held[owner] = &identity{}
			owners = append(owners, owner)
		}
		who := held[owner]
		who.unseen = append(who.unseen, texts(properties.All("ManagedPolicyArns[]"))...)
		who.policies = append(who.policies, r.document(resource.Name(), properties.Key("PolicyDocument")))
		for _, inline := range properties.Key("Policies").Items() {
			who.policies = append(who.policies, r.inline(inline))
		}
	}
	for _, owner := range owners {
		r.add(held[owner].policies...).unseen = held[owner].unseen
	}
}
