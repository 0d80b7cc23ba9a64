package iam

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An account is the output of "aws iam get-account-authorization-details", while it is being read.
type account struct {
	*reader
	// managed are the managed policies in the order of the file. A malformed one is nil.
	managed  []*policy
	byARN    map[string]*policy
	attached map[*policy]bool
}

// readAuthorizationDetails adds an identity for each role and each user, and for each group or managed policy that none of those has.
func (r *reader) readAuthorizationDetails(root *manifest.Node) {
	a := account{reader: r, byARN: map[string]*policy{}, attached: map[*policy]bool{}}
	a.readManagedPolicies(root)

	groups := map[string]identity{}
	for _, group := range root.Key("GroupDetailList").Items() {
		groups[group.Key("GroupName").Text()] = a.readIdentity(group, "GroupPolicyList")
	}
	for _, role := range root.Key("RoleDetailList").Items() {
		a.keep(a.readIdentity(role, "RolePolicyList"))
	}
	hasMembers := map[string]bool{}
	for _, user := range root.Key("UserDetailList").Items() {
		id := a.readIdentity(user, "UserPolicyList")
		for _, name := range texts(user.All("GroupList[]")) {
			id.merge(groups[name])
			hasMembers[name] = true
		}
		a.keep(id)
	}

	for _, name := range texts(root.All("GroupDetailList[].GroupName")) {
		if !hasMembers[name] {
			a.keep(groups[name])
		}
	}
	for _, p := range a.managed {
		if !a.attached[p] {
			r.add(p)
		}
	}
}

func (a *account) readManagedPolicies(root *manifest.Node) {
	for _, entry := range root.Key("Policies").Items() {
		for _, version := range entry.All("PolicyVersionList[?IsDefaultVersion=true]") {
			p := a.document(entry.Key("PolicyName").Text(), version.Key("Document"))
			a.byARN[entry.Key("Arn").Text()] = p
			a.managed = append(a.managed, p)
		}
	}
}

// readIdentity reads the inline and the attached policies of a role, a user or a group.
func (a *account) readIdentity(detail *manifest.Node, inlineKey string) identity {
	var id identity
	for _, inline := range detail.Key(inlineKey).Items() {
		if p := a.inline(inline); p != nil {
			id.policies = append(id.policies, p)
		}
	}
	for _, attachment := range itemsOrSelf(detail.Key("AttachedManagedPolicies")) {
		arn := attachment.Key("PolicyArn").Text()
		p := a.byARN[arn]
		if p == nil {
			id.unknownPolicies = append(id.unknownPolicies, arn)
			continue
		}
		id.policies = append(id.policies, p)
		a.attached[p] = true
	}
	return id
}

// keep adds an identity, unless it has no policy at all.
func (a *account) keep(id identity) {
	if len(id.policies) > 0 || len(id.unknownPolicies) > 0 {
		a.identities = append(a.identities, &id)
	}
}
