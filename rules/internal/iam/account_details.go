package iam

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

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
