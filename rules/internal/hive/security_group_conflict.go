package hive

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// SecurityGroupConflict is the rule hive-security-group-conflict.
var SecurityGroupConflict = lint.Rule{
	ID:       "hive-security-group-conflict",
	Severity: lint.Error,
	Summary:  "a Hive MachinePool has both the extra-worker-security-group annotation and additionalSecurityGroupIDs",
	Why: "The API server accepts the pool, but Hive creates no MachineSets. The only sign is the condition " +
		"UnsupportedConfiguration.",
	Fix:   "Remove the annotation " + securityGroupAnnotation + ", and add the group's ID to additionalSecurityGroupIDs.",
	On:    input.Manifests,
	Reads: []manifest.Filter{machinePools},
	Check: checkSecurityGroups,
}

func checkSecurityGroups(p *lint.Pass, g *cluster.Generation) {
	for _, pool := range poolsIn(g) {
		if !pool.aws.IsSet() {
			continue
		}
		switch {
		case pool.hasConflict():
			p.Report(lint.Finding{
				Subject:   pool.String(),
				Predicate: "has both the annotation " + securityGroupAnnotation + " and additionalSecurityGroupIDs, but Hive allows only one",
				Location:  lint.AtNode(pool.groupIDs()),
				Related:   []lint.Related{{Location: lint.AtNode(pool.annotation()), Message: "the annotation"}},
			})
		case pool.annotation() != nil && pool.groupIDs().IsUnknown():
			p.Skip(placeholderReason)
		default:
			p.Checked()
		}
	}
}
