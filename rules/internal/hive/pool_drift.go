package hive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// PoolDrift is the rule hive-pool-drift.
var PoolDrift = lint.Rule{
	ID:       "hive-pool-drift",
	Severity: lint.Warning,
	Summary:  "a Hive MachinePool disagrees with its install-config, or with the MachineSets created from it",
	Why: "The worker pool takes over the installer's MachineSets, so later workers differ from the first ones, or fail to " +
		"start.",
	Fix: "Make the MachinePool and the install-config agree. If security group IDs are missing from the MachineSets, read " +
		"the pool's status.conditions, and check that your Hive version supports additionalSecurityGroupIDs.",
	Notes: "Only the pool named worker must match the install-config's instance type, zones, root volume and security groups. " +
		"No other value from the install-config Secret is ever shown.",
	On: input.Manifests,
	Reads: []manifest.Filter{
		machinePools,
		{Group: group, Kind: "ClusterDeployment"},
		{Group: "", Kind: "Secret", Where: holdsInstallConfig},
	},
	Check: checkPoolDrift,
}

// comparedFields are those in which the worker pool must match the install-config. Both have them under the same path.
var comparedFields = []string{
	"additionalSecurityGroupIDs", "type", "zones", "rootVolume.size", "rootVolume.type", "rootVolume.iops", "rootVolume.kmsKeyARN",
}

func checkPoolDrift(p *lint.Pass, g *cluster.Generation) {
	pools := poolsIn(g)
	for _, pool := range pools {
		if !pool.aws.IsSet() {
			continue
		}
		d := driftCheck{pass: p, generation: g, pool: pool}
		d.deployment = pool.findInNamespace(g, group, "ClusterDeployment", pool.spec.Get("clusterDeploymentRef.name").Text())
		d.checkRegion()
		d.checkConfig()
		d.checkMachineSets(pools)
	}
}

// A driftCheck is the rule's run over one pool on AWS.
type driftCheck struct {
	pass       *lint.Pass
	generation *cluster.Generation
	pool
	deployment *manifest.Object // nil if absent
}

// report records that the pool disagrees with another node. It does not show that node's value, which may be in a Secret.
func (d driftCheck) report(at *manifest.Node, predicate string, other *manifest.Node, otherName string) {
	d.pass.Report(lint.Finding{
		Subject:   d.String(),
		Predicate: predicate,
		Location:  lint.AtNode(at),
		Related:   []lint.Related{{Location: lint.At(manifest.Value{Node: other}), Message: otherName}},
	})
}

// values reads a scalar, or a list as a sorted set. It leaves out zeros, and records a skip for a placeholder.
func (d driftCheck) values(node *manifest.Node) (texts []string, known bool) {
	for _, item := range append([]*manifest.Node{node}, node.Items()...) {
		if item.IsUnknown() {
			d.pass.Skip(placeholderReason)
			return nil, false
		}
		if item.Text() != "" && item.Text() != "0" {
			texts = append(texts, item.Text())
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts), true
}

func (d driftCheck) checkRegion() {
	if d.deployment == nil {
		return
	}
	region := d.deployment.Root.Get("spec.platform.aws.region")
	if region.IsUnknown() {
		return
	}
	for _, zone := range d.aws.Key("zones").Items() {
		if zone.Text() == "" || zone.IsUnknown() || strings.HasPrefix(zone.Text(), region.Text()) {
			continue
		}
		predicate := fmt.Sprintf("zone %q is not in the ClusterDeployment's region, %q", zone.Text(), region.Text())
		d.report(zone, predicate, region, "the ClusterDeployment's region")
	}
}

// installConfig returns the install-config of the pool's cluster, or nil. whyNot is empty if the cluster has none at all.
func (d driftCheck) installConfig() (config *cluster.InstallConfig, whyNot manifest.Reason) {
	if d.deployment == nil {
		return nil, "a MachinePool's ClusterDeployment is not in the input"
	}
	name := d.deployment.Root.Get("spec.provisioning.installConfigSecretRef.name").Text()
	if name == "" { // an adopted cluster has none
		return nil, ""
	}
	secret := d.findInNamespace(d.generation, "", "Secret", name)
	if secret == nil {
		return nil, "a ClusterDeployment's install-config Secret is not in the input"
	}
	text, holder := secret.SecretValue("install-config.yaml")
	// A config that does not parse has no platform.
	root, _ := holder.Embedded(text.Reveal()) //nolint:forbidigo // parsing redacts it again
	if !root.Get("platform.aws").IsSet() {
		return nil, "a ClusterDeployment's Secret has no readable AWS install-config"
	}
	return &cluster.InstallConfig{Root: root}, ""
}

func (d driftCheck) checkConfig() {
	isWorker := d.name() == "worker"
	config, whyNot := d.installConfig()
	if config == nil {
		if whyNot != "" && isWorker {
			d.pass.Skip(whyNot)
		}
		return
	}
	d.pass.Checked()

	subnets := d.aws.Key("subnets")
	if !config.ExistingSubnets().IsEmpty() && subnets.IsEmpty() && !subnets.IsUnknown() {
		const predicate = "has no subnets, but the install-config uses existing subnets; " +
			"Hive will look for subnets that the installer did not create"
		d.report(subnets, predicate, config.ExistingSubnets(), "the install-config's subnets")
	}
	worker, found := config.Pool("worker")
	if !isWorker || !found {
		return
	}
	for _, path := range comparedFields {
		d.compareField(path, worker.Setting(path))
	}
}

func (d driftCheck) compareField(path string, inConfig *manifest.Node) {
	inPool := d.aws.Get(path)
	want, wantKnown := d.values(inConfig)
	have, haveKnown := d.values(inPool)
	if !wantKnown || !haveKnown || slices.Equal(have, want) {
		return
	}
	// What the install-config leaves out, the installer chooses. But it never chooses extra groups.
	if len(want) == 0 && path != "additionalSecurityGroupIDs" {
		return
	}
	predicate := fmt.Sprintf("%s is %s, but in the install-config it is %s", path, describeValues(have), describeValues(want))
	d.report(inPool, predicate, inConfig, "the install-config's value")
}

func describeValues(values []string) string { return cmp.Or(strings.Join(values, ", "), "not set") }

// checkMachineSets checks that the pool's extra security groups have reached each MachineSet that was made from it.
func (d driftCheck) checkMachineSets(pools []pool) {
	if len(d.groupIDs().Items()) == 0 || d.hasConflict() {
		return
	}
	infraID := ""
	if d.deployment != nil {
		infraID = d.deployment.Root.Get("spec.clusterMetadata.infraID").Text()
	}
	// With no infraID to go by, the sets are the pool's only if there is nothing else that they could be.
	isAmbiguous := len(d.generation.Clusters) > 1 || d.sharesNameWithAny(pools)
	if infraID == "" && isAmbiguous {
		return
	}
	for _, c := range d.generation.Clusters {
		if infraID != "" && c.InfraID != "" && c.InfraID != infraID {
			continue
		}
		for _, set := range c.Workers {
			isMAPISet := set.IsMachineSet() && !set.IsCAPI()
			poolName := cmp.Or(set.Object.Label(group+"/machine-pool").Text(), set.Pool)
			if isMAPISet && set.IsReadable() && poolName == d.name() {
				d.checkGroupsReached(set)
			}
		}
	}
}

func (d driftCheck) sharesNameWithAny(pools []pool) bool {
	for _, other := range pools {
		if other.Object != d.Object && other.name() == d.name() {
			return true
		}
	}
	return false
}

func (d driftCheck) checkGroupsReached(set *cluster.Machine) {
	wanted, known := d.values(d.groupIDs())
	ids := set.Spec.All("securityGroups[].id")
	if !known || lookup.AnyUnknown(ids) {
		d.pass.Skip(placeholderReason)
		return
	}
	isInSet := map[string]bool{}
	for _, id := range ids {
		isInSet[id.Text()] = true
	}
	var missing []string
	for _, id := range wanted {
		if !isInSet[id] {
			missing = append(missing, id)
		}
	}
	if len(missing) == 0 {
		d.pass.Checked()
		return
	}
	predicate := fmt.Sprintf("additionalSecurityGroupIDs has %s, which MachineSet %s lacks", strings.Join(missing, ", "), set.Object.Name)
	d.report(d.groupIDs(), predicate, set.Spec.Key("securityGroups"), "the MachineSet's security groups")
}
