package iam

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// readTerraform reads a plan or a state in JSON. It reads each policy once, though a plan repeats it in several sections.
func (r *reader) readTerraform(root *manifest.Node) {
	resources := terraformResources(root.Get("planned_values.root_module"))
	if !root.Key("planned_values").IsSet() {
		resources = slices.Concat(terraformResources(root.Get("values.root_module")), root.All("resource_changes[]"))
	}
	var owners []string
	byOwner := map[string][]*policy{}
	for _, resource := range resources {
		owner, policies := r.terraformPolicies(resource)
		if len(byOwner[owner]) == 0 && len(policies) > 0 {
			owners = append(owners, owner)
		}
		byOwner[owner] = append(byOwner[owner], policies...)
	}
	identitiesBefore := len(r.identities)
	for _, owner := range owners {
		r.add(byOwner[owner]...)
	}
	if len(r.identities) > identitiesBefore {
		return
	}

	// With no other policy, read the documents that no resource of the plan uses.
	for _, resource := range slices.Concat(resources, terraformResources(root.Get("prior_state.values.root_module"))) {
		if resource.Key("type").Text() == "aws_iam_policy_document" {
			r.add(r.document(resource.Key("address").Text(), resource.Get("values.json")))
		}
	}
}

// terraformPolicies returns a resource's policies, and the name of the role, user or group that has them, or else its own address.
func (r *reader) terraformPolicies(resource *manifest.Node) (owner string, policies []*policy) {
	address := resource.Key("address").Text()
	values := resource.Key("values")
	if !values.IsSet() {
		values = resource.Get("change.after")
	}
	owner = cmp.Or(values.Key("role").Text(), values.Key("user").Text(), values.Key("group").Text(), address)

	switch resource.Key("type").Text() {
	case "aws_iam_policy", "aws_iam_role_policy", "aws_iam_user_policy", "aws_iam_group_policy":
		policies = append(policies, r.document(address, values.Key("policy")))
	case "aws_iam_role":
		owner = cmp.Or(values.Key("name").Text(), address)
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
	return owner, policies
}

// terraformResources returns the resources of a module, and of all the modules below it.
func terraformResources(module *manifest.Node) []*manifest.Node {
	resources := module.All("resources[]")
	for _, child := range module.Key("child_modules").Items() {
		resources = append(resources, terraformResources(child)...)
	}
	return resources
}

// terraformConditions parses the list in which Terraform gives a statement's conditions.
func (r *reader) terraformConditions(list *manifest.Node) []condition {
	var conditions []condition
	for _, entry := range list.Items() {
		operator := entry.Key("test")
		if !operator.IsSet() {
			r.reject(list, conditionNotAMap)
			return nil
		}
		conditions = append(conditions, condition{operator: operator.Text(), key: entry.Key("variable").Text(), node: entry.Key("values")})
	}
	return conditions
}
