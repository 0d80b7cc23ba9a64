package iam

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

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
