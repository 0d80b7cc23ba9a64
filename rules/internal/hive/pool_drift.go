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
)

// PoolDrift is the rule hive-pool-drift.
var PoolDrift = lint.Rule{
	ID:       "hive-pool-drift",
	Severity: lint.Warning,
	Summary:  "a MachinePool disagrees with its install-config, or with the MachineSets made from it",
	Why:      "The worker pool takes over the installer's MachineSets, so workers made later differ from the first ones, or fail to start.",
	Fix:      "Make the pool and the install-config agree. If ids have not reached the MachineSets, read the pool's conditions, and check that Hive is recent enough to know the field.",
	Notes: "Only the pool named worker must match the install-config's type, zones, root volume and security groups. Those " +
		"values are all that is ever shown of the Secret.",
	On: input.Manifests,
	Reads: []manifest.Filter{
		machinePools,
		{Group: group, Kind: "ClusterDeployment"},
		{Group: "", Kind: "Secret", Where: holdsInstallConfig},
	},
	Check: func(p *lint.Pass, g *cluster.Generation) {
		pools := poolsIn(g)
		for _, pool := range pools {
			if pool.aws.IsSet() {
				d := drift{p, pool, pool.neighbour(g, group, "ClusterDeployment", pool.spec.Get("clusterDeploymentRef.name").Text())}
				d.checkRegion()
				d.checkConfig(g)
				d.checkMachineSets(g, pools)
			}
		}
	},
}

type drift struct {
	pass *lint.Pass
	pool
	deployment *manifest.Object // nil if absent
}

func (d drift) report(at, other *manifest.Node, otherIs, format string, args ...any) {
	d.pass.Report(lint.Finding{
		Subject:   d.String(),
		Predicate: fmt.Sprintf(format, args...),
		Location:  lint.AtNode(at),
		Related:   []lint.Related{{Location: lint.At(manifest.Value{Node: other}), Message: otherIs}},
	})
}

// values reads a scalar, or a list as a set.
func (d drift) values(node *manifest.Node) (texts []string, known bool) {
	for _, item := range append([]*manifest.Node{node}, node.Items()...) {
		if item.IsUnknown() {
			d.pass.Skip(placeholderReason)
			return nil, false
		}
		if item.Text() != "" && item.Text() != "0" {
			texts = append(texts, item.Text())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(texts))), true
}

func (d drift) checkRegion() {
	if d.deployment == nil {
		return
	}
	region := d.deployment.Root.Get("spec.platform.aws.region")
	for _, zone := range d.aws.Key("zones").Items() {
		if zone.Text() != "" && !zone.IsUnknown() && !region.IsUnknown() && !strings.HasPrefix(zone.Text(), region.Text()) {
			d.report(zone, region, "the region", "zone %q is not in the ClusterDeployment's region, %q", zone.Text(), region.Text())
		}
	}
}

func (d drift) installConfig(g *cluster.Generation) (config *cluster.InstallConfig, whyNot string) {
	if d.deployment == nil {
		return nil, "a MachinePool's ClusterDeployment is not in the input"
	}
	name := d.deployment.Root.Get("spec.provisioning.installConfigSecretRef.name").Text()
	if name == "" { // an adopted cluster has none
		return nil, ""
	}
	secret := d.neighbour(g, "", "Secret", name)
	if secret == nil {
		return nil, "a ClusterDeployment's install-config Secret is not in the input"
	}
	text, holder := secret.SecretValue("install-config.yaml")
	if root, _ := holder.Embedded(text); root.Get("platform.aws").IsSet() {
		return &cluster.InstallConfig{Root: root}, ""
	}
	return nil, "a ClusterDeployment's Secret holds no readable AWS install-config"
}

func (d drift) checkConfig(g *cluster.Generation) {
	isWorker := d.spec.Key("name").Text() == "worker"
	config, whyNot := d.installConfig(g)
	if config == nil {
		if whyNot != "" && isWorker {
			d.pass.Skip(manifest.Reason(whyNot))
		}
		return
	}
	d.pass.Checked()
	if subnets := d.aws.Key("subnets"); !config.ExistingSubnets().IsEmpty() && subnets.IsEmpty() && !subnets.IsUnknown() {
		d.report(subnets, config.ExistingSubnets(), "the install-config",
			"has no subnets, but the install-config uses existing ones; Hive will look for subnets by the installer's own names")
	}
	worker, found := config.Pool("worker")
	if !isWorker || !found {
		return
	}
	for _, path := range []string{"additionalSecurityGroupIDs", "type", "zones", "rootVolume.size", "rootVolume.type", "rootVolume.iops", "rootVolume.kmsKeyARN"} {
		want, wantKnown := d.values(worker.Setting(path))
		have, haveKnown := d.values(d.aws.Get(path))
		// What the install-config leaves out, the installer chooses. But it never chooses extra groups.
		if wantKnown && haveKnown && !slices.Equal(have, want) && (len(want) > 0 || path == "additionalSecurityGroupIDs") {
			d.report(d.aws.Get(path), worker.Setting(path), "the install-config", "%s is %s, but in the install-config it is %s",
				path, cmp.Or(strings.Join(have, ", "), "not set"), cmp.Or(strings.Join(want, ", "), "not set"))
		}
	}
}

func (d drift) checkMachineSets(g *cluster.Generation, pools []pool) {
	name := d.spec.Key("name").Text()
	if len(d.groupIDs().Items()) == 0 || d.hasConflict() {
		return
	}
	infraID := ""
	if d.deployment != nil {
		infraID = d.deployment.Root.Get("spec.clusterMetadata.infraID").Text()
	}
	// With no infraID to go by, the sets are the pool's only if there is nothing else that they could be.
	ambiguous := len(g.Clusters) > 1 || slices.ContainsFunc(pools, func(other pool) bool { return other.Object != d.Object && other.spec.Key("name").Text() == name })
	for _, c := range g.Clusters {
		if infraID != "" && c.InfraID != "" && c.InfraID != infraID || infraID == "" && ambiguous {
			continue
		}
		for _, set := range c.Workers {
			if set.Replicas != nil && !set.IsCAPI() && set.Unreadable == "" && cmp.Or(set.Object.Label(group+"/machine-pool").Text(), set.Pool) == name {
				d.checkGroupsReached(set)
			}
		}
	}
}

func (d drift) checkGroupsReached(set *cluster.Machine) {
	missing, known := d.values(d.groupIDs())
	for _, id := range set.Spec.All("securityGroups[].id") {
		known = known && !id.IsUnknown()
		missing = slices.DeleteFunc(missing, func(want string) bool { return want == id.Text() })
	}
	switch {
	case !known:
		d.pass.Skip(placeholderReason)
	case len(missing) == 0:
		d.pass.Checked()
	default:
		d.report(d.groupIDs(), set.Spec.Key("securityGroups"), "the MachineSet's groups", "%s did not reach MachineSet %s", strings.Join(missing, ", "), set.Object.Name)
	}
}
