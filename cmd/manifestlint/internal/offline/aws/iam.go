package aws

import "fmt"

// getInstanceProfile returns whichever instance profile is requested, with one role.
func (a *account) getInstanceProfile(q *query) element {
	name := q.Get("InstanceProfileName")
	arn := fmt.Sprintf("arn:%s:iam::%s:instance-profile/%s", a.partition(), accountID, name)
	return node("GetInstanceProfileResult", node("InstanceProfile",
		leaf("InstanceProfileName", name),
		leaf("Arn", arn),
		node("Roles", node("member", leaf("RoleName", name+"-role"))),
	))
}
