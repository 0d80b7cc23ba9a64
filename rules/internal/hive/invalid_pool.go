package hive

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// InvalidPool is the rule hive-invalid-pool.
var InvalidPool = lint.Rule{
	ID:       "hive-invalid-pool",
	Severity: lint.Error,
	Summary:  "Hive will reject the MachinePool",
	Why: "Hive's webhook rejects the pool, or its controller creates no MachineSets from it. For the worker pool, this can " +
		"fail the install.",
	Fix: "Correct the field in the MachinePool.",
	Notes: "The installer's limits on additional security groups (only with existing subnets, and at most ten) do not apply to " +
		"a MachinePool.",
	On:    input.Manifests,
	Reads: []manifest.Filter{machinePools},
	Check: validatePools,
}

func validatePools(p *lint.Pass, g *cluster.Generation) {
	for _, pool := range poolsIn(g) {
		v := validation{pass: p, pool: pool}
		v.checkNames()
		v.checkSize()
		v.checkPlatform()
		v.checkLabels()
	}
}

// A validation is the rule's run over one pool.
type validation struct {
	pass *lint.Pass
	pool
}

// require reports the first node unless the pool is valid. It records a skip instead if one of the nodes is a placeholder.
func (v validation) require(isValid bool, message string, nodes ...*manifest.Node) {
	switch {
	case isValid:
		v.pass.Checked()
	case lookup.AnyUnknown(nodes):
		v.pass.Skip(placeholderReason)
	case v.IsPartial && !nodes[0].IsSet():
		v.pass.Skip("a MachinePool lacks a field that a patch may supply")
	default:
		v.pass.Report(lint.Finding{Subject: v.String(), Predicate: message, Location: lint.AtNode(nodes[0])})
	}
}

func (v validation) checkNames() {
	deployment := v.spec.Get("clusterDeploymentRef.name")
	name := v.spec.Key("name")
	v.require(deployment.Text() != "", "spec.clusterDeploymentRef.name is required", deployment)
	v.require(name.Text() != "", "spec.name is required", name)
	v.require(name.Text() != "master" && name.Text() != "w", fmt.Sprintf("spec.name must not be %q, which is reserved", name.Text()), name)
	if deployment.Text() == "" || name.Text() == "" {
		return
	}
	objectName := v.Root.Get("metadata.name")
	want := deployment.Text() + "-" + name.Text()
	message := fmt.Sprintf("metadata.name must be %q (the ClusterDeployment's name, a dash and spec.name), but is %q", want, objectName.Text())
	v.require(objectName.Text() == want, message, objectName, deployment, name)
}

func (v validation) checkSize() {
	replicas := v.spec.Key("replicas")
	autoscaling := v.spec.Key("autoscaling")
	v.require(!replicas.IsSet() || !autoscaling.IsSet(), "spec.replicas and spec.autoscaling must not both be set", autoscaling, replicas)
	v.requireAtLeast(0, replicas)
	if !autoscaling.IsSet() {
		return
	}
	minimum := autoscaling.Key("minReplicas")
	maximum := autoscaling.Key("maxReplicas")
	v.requireSet(minimum)
	v.requireSet(maximum)
	least, hasLeast := minimum.Int()
	most, hasMost := maximum.Int()
	message := fmt.Sprintf("minReplicas (%d) must not be greater than maxReplicas (%d)", least, most)
	v.require(!hasLeast || !hasMost || least <= most, message, minimum)
}

func (v validation) requireSet(node *manifest.Node) {
	v.require(node.Text() != "", node.Path().Relative()+" is required", node)
}

// requireAtLeast reports a number that is too low. It accepts a field that is omitted.
func (v validation) requireAtLeast(least int, node *manifest.Node) {
	number, isNumber := node.Int()
	v.require(!isNumber || number >= least, fmt.Sprintf("%s is %d, but must be at least %d", node.Path().Relative(), number, least), node)
}

func (v validation) checkPlatform() {
	platform := v.spec.Key("platform")
	var chosen []*manifest.Node
	for _, section := range platform.Children() {
		if section.IsSet() {
			chosen = append(chosen, section)
		}
	}
	v.require(len(chosen) == 1, fmt.Sprintf("spec.platform must have exactly one platform, but has %d", len(chosen)), platform)
	for _, section := range chosen {
		v.checkSection(section)
	}
	v.checkAWS(len(chosen))
}

// checkSection checks the part of the pool that is one platform's, such as spec.platform.aws.
func (v validation) checkSection(section *manifest.Node) {
	index := slices.Index(platformKeys(), section.Name())
	if index < 0 {
		nearest, _ := manifest.Nearest(section.Name(), platformKeys())
		v.require(false, fmt.Sprintf("spec.platform has an unknown platform %q; the nearest is %q", section.Name(), nearest), section)
		return
	}
	needs := platforms[index]
	for _, zone := range section.Key("zones").Items() {
		v.require(zone.Text() != "", zone.Path().Relative()+" must not be empty", zone)
	}
	for _, path := range slices.Concat(needs.required, needs.positive) {
		v.requireSet(section.Get(path))
	}
	for _, path := range needs.positive {
		v.requireAtLeast(1, section.Get(path))
	}
	for _, path := range needs.notNegative {
		v.requireAtLeast(0, section.Get(path))
	}
	if needs.keepsOneMachine {
		v.requireAtLeast(1, v.spec.Get("autoscaling.minReplicas"))
	}
}

func (v validation) checkAWS(platformCount int) {
	if !v.aws.IsSet() {
		annotation := v.annotation()
		if annotation != nil && v.name() == "worker" && platformCount == 1 {
			v.require(false, "a worker pool that is not on AWS must not have the annotation "+securityGroupAnnotation, annotation)
		}
		return
	}
	subnets := v.aws.Key("subnets")
	zones := v.aws.Key("zones")
	count := len(subnets.Items())
	zoneCount := len(zones.Items())
	v.require(count == 0 || count == zoneCount || count == 2*zoneCount,
		fmt.Sprintf("must have no subnets, or one or two for each zone, but has %d subnets for %d zones", count, zoneCount), subnets, zones)
	// With a conflict, the fix is to drop the annotation, which settles this too.
	if v.annotation() != nil && !v.hasConflict() {
		const message = "the annotation " + securityGroupAnnotation + " requires spec.platform.aws.subnets, " +
			"but there are no subnets; Hive uses them to find the VPC"
		v.require(count > 0, message, subnets, v.groupIDs())
	}
}
