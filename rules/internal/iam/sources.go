package iam

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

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

// readTerraform reads each policy once, though a plan repeats it in several sections.
func (r *reader) readTerraform(root *manifest.Node) {
	resources := terraformResources(root.Get("planned_values.root_module"))
	if !root.Key("planned_values").IsSet() {
		resources = slices.Concat(terraformResources(root.Get("values.root_module")), root.All("resource_changes[]"))
	}
	var holders []string
	held := map[string][]*policy{}
	for _, resource := range resources {
		kind, address, values := resource.Key("type").Text(), resource.Key("address").Text(), resource.Key("values")
		if !values.IsSet() {
			values = resource.Get("change.after")
		}
		var policies []*policy
		holder := cmp.Or(values.Key("role").Text(), values.Key("user").Text(), values.Key("group").Text(), address)
		switch kind {
		case "aws_iam_policy", "aws_iam_role_policy", "aws_iam_user_policy", "aws_iam_group_policy":
			policies = append(policies, r.document(address, values.Key("policy")))
		case "aws_iam_role":
			holder = cmp.Or(values.Key("name").Text(), address)
			for _, inline := range values.Key("inline_policy").Items() {
				if inline.Key("policy").Text() != "" {
					policies = append(policies, r.document(address+"/"+inline.Key("name").Text(), inline.Key("policy")))
				}
			}
		case "aws_iam_policy_document":
			// One that waits for other resources is the only place where its policy can be seen.
			if !values.Key("json").IsSet() {
				policies = append(policies, r.statements(address, values.Key("statement"), terraformDialect))
			}
		}
		if held[holder] == nil && policies != nil {
			holders = append(holders, holder)
		}
		held[holder] = append(held[holder], policies...)
	}
	before := len(r.identities)
	for _, holder := range holders {
		r.add(held[holder]...)
	}
	if len(r.identities) > before {
		return
	}
	// Documents that no resource of the plan uses.
	for _, resource := range slices.Concat(resources, terraformResources(root.Get("prior_state.values.root_module"))) {
		if resource.Key("type").Text() == "aws_iam_policy_document" {
			r.add(r.document(resource.Key("address").Text(), resource.Get("values.json")))
		}
	}
}

func terraformResources(module *manifest.Node) []*manifest.Node {
	resources := module.All("resources[]")
	for _, child := range module.Key("child_modules").Items() {
		resources = append(resources, terraformResources(child)...)
	}
	return resources
}

// readAuthorizationDetails reads the output of aws iam get-account-authorization-details.
func (r *reader) readAuthorizationDetails(root *manifest.Node) {
	var managed []*policy
	byARN, attached := map[string]*policy{}, map[*policy]bool{}
	for _, entry := range root.Key("Policies").Items() {
		for _, version := range entry.Key("PolicyVersionList").Items() {
			if version.Key("IsDefaultVersion").Text() == "true" {
				p := r.document(entry.Key("PolicyName").Text(), version.Key("Document"))
				byARN[entry.Key("Arn").Text()] = p
				managed = append(managed, p)
			}
		}
	}
	own := func(detail *manifest.Node, inlineKey string) (who identity) {
		for _, inline := range detail.Key(inlineKey).Items() {
			who.policies = append(who.policies, r.inline(inline))
		}
		for _, attachment := range oneOrMany(detail.Key("AttachedManagedPolicies")) {
			if p := byARN[attachment.Key("PolicyArn").Text()]; p != nil {
				who.policies, attached[p] = append(who.policies, p), true
			} else {
				who.unseen = append(who.unseen, attachment.Key("PolicyArn").Text())
			}
		}
		return who
	}
	keep := func(who identity) {
		who.policies = slices.DeleteFunc(slices.Clone(who.policies), func(p *policy) bool { return p == nil })
		if len(who.policies)+len(who.unseen) > 0 {
			r.identities = append(r.identities, &who)
		}
	}
	groups, joined := map[string]identity{}, map[string]bool{}
	for _, group := range root.Key("GroupDetailList").Items() {
		groups[group.Key("GroupName").Text()] = own(group, "GroupPolicyList")
	}
	for _, role := range root.Key("RoleDetailList").Items() {
		keep(own(role, "RolePolicyList"))
	}
	for _, user := range root.Key("UserDetailList").Items() {
		who := own(user, "UserPolicyList")
		for _, name := range texts(user.All("GroupList[]")) {
			who.policies = append(who.policies, groups[name].policies...)
			who.unseen = append(who.unseen, groups[name].unseen...)
			joined[name] = true
		}
		keep(who)
	}
	for _, name := range texts(root.All("GroupDetailList[].GroupName")) {
		if !joined[name] {
			keep(groups[name])
		}
	}
	for _, p := range managed {
		if !attached[p] {
			r.add(p)
		}
	}
}
