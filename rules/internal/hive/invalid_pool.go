package hive

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// InvalidPool is the rule hive-invalid-pool.
var InvalidPool = lint.Rule{
	ID:       "hive-invalid-pool",
	Severity: lint.Error,
	Summary:  "Hive would refuse the MachinePool",
	Why:      "Its webhook rejects the pool, or its controller makes no MachineSets from it. For the worker pool, that can fail the install.",
	Fix:      "Correct the field that the message names.",
	Notes:    "The installer's own limits on security groups (existing subnets only, and at most ten) do not apply to a MachinePool.",
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, pool := range poolsIn(g) {
			v := validation{p, pool}
			v.checkNames()
			v.checkSize()
			v.checkPlatform()
		}
	},
}

type validation struct {
	pass *lint.Pass
	pool
}

// require reports the first node unless the pool is fine, or one of the nodes is a placeholder.
func (v validation) require(fine bool, message string, nodes ...*manifest.Node) {
	switch {
	case fine:
		v.pass.Checked()
	case slices.ContainsFunc(nodes, (*manifest.Node).IsUnknown):
		v.pass.Skip(placeholderReason)
	default:
		v.pass.Report(lint.Finding{Subject: v.String(), Predicate: message, Location: lint.AtNode(nodes[0])})
	}
}

func (v validation) checkNames() {
	deployment, name, own := v.spec.Get("clusterDeploymentRef.name"), v.spec.Key("name"), v.Root.Get("metadata.name")
	v.require(deployment.Text() != "", "spec.clusterDeploymentRef.name is required", deployment)
	v.require(name.Text() != "", "spec.name is required", name)
	v.require(name.Text() != "master" && name.Text() != "w", fmt.Sprintf("spec.name may not be %q", name.Text()), name)
	if want := deployment.Text() + "-" + name.Text(); deployment.Text() != "" && name.Text() != "" {
		v.require(own.Text() == want, fmt.Sprintf("metadata.name must be %q, the ClusterDeployment's name and then spec.name", want), own, deployment, name)
	}
}

func (v validation) checkSize() {
	replicas, autoscaling := v.spec.Key("replicas"), v.spec.Key("autoscaling")
	v.require(!replicas.IsSet() || !autoscaling.IsSet(), "replicas and autoscaling may not both be set", autoscaling, replicas)
	least, hasLeast := autoscaling.Key("minReplicas").Int()
	most, hasMost := autoscaling.Key("maxReplicas").Int()
	v.require(!hasLeast || !hasMost || least <= most, fmt.Sprintf("minReplicas (%d) is above maxReplicas (%d)", least, most), autoscaling.Key("minReplicas"))
}

func (v validation) checkPlatform() {
	platform := v.spec.Key("platform")
	chosen := slices.DeleteFunc(slices.Clone(platform.Children()), func(n *manifest.Node) bool { return !n.IsSet() })
	v.require(len(chosen) == 1, fmt.Sprintf("spec.platform must name exactly one platform, and names %d", len(chosen)), platform)
	for _, each := range chosen {
		for _, zone := range each.Key("zones").Items() {
			v.require(zone.Text() != "", "a zone is empty", zone)
		}
	}
	if !v.aws.IsSet() {
		if annotation := v.annotation(); annotation != nil && v.spec.Key("name").Text() == "worker" && len(chosen) == 1 {
			v.require(false, "the extra security group annotation fails a worker pool that is not on AWS", annotation)
		}
		return
	}
	for _, path := range []string{"type", "rootVolume.size", "rootVolume.type"} {
		v.require(v.aws.Get(path).Text() != "", "spec.platform.aws."+path+" is required", v.aws.Get(path))
	}
	subnets, zones := v.aws.Key("subnets"), v.aws.Key("zones")
	count, zoneCount := len(subnets.Items()), len(zones.Items())
	v.require(count == 0 || count == zoneCount || count == 2*zoneCount,
		fmt.Sprintf("has %d subnets for %d zones; Hive needs none, or one or two for each zone", count, zoneCount), subnets, zones)
	// With a conflict, the cure is to drop the annotation, which settles this too.
	if v.annotation() != nil && !v.hasConflict() {
		v.require(count > 0, "the extra security group annotation needs spec.platform.aws.subnets, from which Hive finds the VPC, but there are no subnets", subnets, v.groupIDs())
	}
}
