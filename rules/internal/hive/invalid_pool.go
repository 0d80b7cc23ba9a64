package hive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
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
	On:       input.Manifests,
	Reads:    []manifest.Filter{machinePools},
	Check: func(p *lint.Pass, g *cluster.Generation) {
		for _, pool := range poolsIn(g) {
			v := validation{p, pool}
			v.checkNames()
			v.checkSize()
			v.checkPlatform()
			v.checkLabels()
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
	case v.IsPartial && !nodes[0].IsSet():
		v.pass.Skip("a MachinePool lacks a field that a patch may supply")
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
	v.requireAtLeast(0, replicas)
	if !autoscaling.IsSet() {
		return
	}
	minimum, maximum := autoscaling.Key("minReplicas"), autoscaling.Key("maxReplicas")
	v.requireSet(minimum)
	v.requireSet(maximum)
	least, hasLeast := minimum.Int()
	most, hasMost := maximum.Int()
	v.require(!hasLeast || !hasMost || least <= most, fmt.Sprintf("minReplicas (%d) is above maxReplicas (%d)", least, most), minimum)
}

func fieldName(node *manifest.Node) string { return strings.TrimPrefix(node.Path().String(), ".") }

func (v validation) requireSet(node *manifest.Node) {
	v.require(node.Text() != "", fieldName(node)+" is required", node)
}

// requireAtLeast accepts a field that is omitted.
func (v validation) requireAtLeast(least int, node *manifest.Node) {
	number, isNumber := node.Int()
	v.require(!isNumber || number >= least, fmt.Sprintf("%s is %d, but must be at least %d", fieldName(node), number, least), node)
}

func (v validation) checkPlatform() {
	holder := v.spec.Key("platform")
	chosen := slices.DeleteFunc(slices.Clone(holder.Children()), func(n *manifest.Node) bool { return !n.IsSet() })
	v.require(len(chosen) == 1, fmt.Sprintf("spec.platform must name exactly one platform, and names %d", len(chosen)), holder)
	for _, section := range chosen {
		v.checkSection(section)
	}
	v.checkAWS(len(chosen))
}

func (v validation) checkSection(section *manifest.Node) {
	index := slices.Index(platformKeys(), section.Name())
	if index < 0 {
		nearest, _ := manifest.Nearest(section.Name(), platformKeys())
		v.require(false, fmt.Sprintf("Hive has no platform %q; the nearest is %q", section.Name(), nearest), section)
		return
	}
	demands := platforms[index]
	for _, zone := range section.Key("zones").Items() {
		v.require(zone.Text() != "", "a zone is empty", zone)
	}
	for _, path := range slices.Concat(demands.required, demands.positive) {
		v.requireSet(section.Get(path))
	}
	for _, path := range demands.positive {
		v.requireAtLeast(1, section.Get(path))
	}
	for _, path := range demands.notNegative {
		v.requireAtLeast(0, section.Get(path))
	}
	if demands.keepsOneMachine {
		v.requireAtLeast(1, v.spec.Get("autoscaling.minReplicas"))
	}
}

func (v validation) checkAWS(platformCount int) {
	if !v.aws.IsSet() {
		if annotation := v.annotation(); annotation != nil && v.spec.Key("name").Text() == "worker" && platformCount == 1 {
			v.require(false, "the extra security group annotation fails a worker pool that is not on AWS", annotation)
		}
		return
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
