// Package provider holds the rule on values that are each valid, and are rejected together.
package provider

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// Refusal is the rule provider-refusal.
var Refusal = lint.Rule{
	ID:       "provider-refusal",
	Severity: lint.Error,
	Summary:  "a webhook of Machine API or Cluster API, or the cloud provider, would reject a machine's settings",
	Why: "The machine is never created. The webhook may not be running yet during the install, so a MachineSet can be accepted " +
		"and fail only later.",
	Fix: "Correct the value as the message describes. For a master, make the same change in Cluster API, Machine API and the " +
		"ControlPlaneMachineSet.",
	FixInRound: "If the values come from the install-config, change them there; the installer should have rejected them in " +
		"pkg/types/<platform>/validation/. Otherwise this is an installer bug in pkg/asset/machines/<platform>/.",
	Notes: "Objects from a running cluster are not checked. A missing field or an overlong name is only a warning in standalone " +
		"files, which may be partial or templates. An image's architecture is inferred from the other machines that use it. " +
		"For a release before 4.16, every finding is a warning.",
	// Its pass says nothing of how the machines compare.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Reads:     []manifest.Filter{{Group: "config.openshift.io", Kind: "DNS"}},
	Check:     checkMachines,
}

// platformChecks is what one platform rejects.
type platformChecks struct {
	// capi and mapi check a machine of each layer. Either may be nil.
	capi, mapi func(machine)
	// isArm reports whether an instance type has an Arm processor. It is nil if that cannot be told.
	isArm func(instanceType string) bool
	// capiImage and mapiImage are the paths at which each layer names its image.
	capiImage, mapiImage string
}

var checksByPlatform = map[string]platformChecks{
	"AWS":       {capi: checkAWSCAPI, mapi: checkAWSMAPI, isArm: isGraviton, capiImage: "ami.id", mapiImage: "ami.id"},
	"Azure":     {capi: checkAzureCAPI, mapi: checkAzureMAPI, isArm: isAzureArm, capiImage: "image", mapiImage: "image"},
	"GCP":       {capi: checkGCPCAPI, mapi: checkGCPMAPI, isArm: isGCPArm, capiImage: "image", mapiImage: "disks[0].image"},
	"IBMCloud":  {capi: checkIBMCloudCAPI},
	"Nutanix":   {mapi: checkNutanixMAPI},
	"OpenStack": {capi: checkOpenStackCAPI},
	"PowerVS":   {capi: checkPowerVSCAPI, mapi: checkPowerVSMAPI},
	"VSphere":   {capi: checkVSphereCAPI, mapi: checkVSphereMAPI},
}

func checkMachines(p *lint.Pass, g *cluster.Generation) {
	lacksPublicZone := hasNoPublicZone(g)
	for _, c := range g.Clusters {
		checks, found := checksByPlatform[c.Platform]
		if !found {
			continue
		}
		var checked []*cluster.Machine
		for _, m := range c.MachinesAndTemplate() {
			if !m.IsReadable() || m.Object.IsLive() {
				continue
			}
			p.Checked()
			checked = append(checked, m)
			check := checks.mapi
			if m.IsCAPI() {
				check = checks.capi
			}
			subject := machine{Machine: m, pass: p, isFinal: g.Extent > cluster.StandaloneFiles, target: g.Target, hasNoPublicZone: lacksPublicZone}
			if check != nil {
				check(subject)
			}
			checkResourceIDs(subject)
		}
		if checks.isArm != nil {
			checkArchitectures(p, checked, checks)
		}
	}
}

func hasNoPublicZone(g *cluster.Generation) bool {
	dns := lookup.Find(g, "config.openshift.io", "DNS")
	return dns != nil && g.Kind.IsOneCluster() && !dns.Root.Get("spec.publicZone").IsSet()
}
