package checker

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A GenerationSummary sums up one installer run or, at the config stage, what somebody wrote for one.
type GenerationSummary struct {
	Path   string      `json:"path"`
	Series string      `json:"series"`
	Stage  input.Stage `json:"stage"`
	// Agent is set for the agent-based installer.
	Agent bool `json:"agent,omitempty"`
	// ExtraManifests counts the objects that were checked with a config.
	ExtraManifests int `json:"extraManifests,omitempty"`
	// DryRun is set for a config on which the installer was run.
	DryRun *DryRun `json:"dryRun,omitempty"`
	TargetSummary
	Platform string `json:"platform,omitempty"`
	Region   string `json:"region,omitempty"`
	InfraID  string `json:"infraID,omitempty"`
	// ZonesGiven says whether the install-config names the control plane's zones. It is nil if unknown.
	ZonesGiven *bool `json:"zonesGiven,omitempty"`
	// CopyOf names an earlier generation with the same infraID. A copy counts in no rate.
	CopyOf         string          `json:"copyOf,omitempty"`
	ControlPlane   []MasterSummary `json:"controlPlane"`
	FailureDomains []string        `json:"failureDomains"`
}

// A TargetSummary says which release and feature set some input was checked against. What is unknown is empty.
type TargetSummary struct {
	Release string `json:"release,omitempty"`
	// LatestRelease is set if the input may also be of a later release, as from a development build or during an upgrade.
	LatestRelease string             `json:"latestRelease,omitempty"`
	FeatureSet    release.FeatureSet `json:"featureSet,omitempty"`
}

func summariseTarget(target release.Target) TargetSummary {
	summary := TargetSummary{Release: target.First.String(), FeatureSet: target.FeatureSet}
	if !target.IsExact() {
		summary.LatestRelease = target.Last.String()
	}
	return summary
}

// A MasterSummary sums up one control-plane machine. What is unknown is empty.
type MasterSummary struct {
	Name         string `json:"name"`
	CAPIZone     string `json:"capiZone,omitempty"`
	MAPIZone     string `json:"mapiZone,omitempty"`
	InstanceType string `json:"instanceType,omitempty"`
}

func (g *GenerationSummary) describe(c *cluster.Cluster) {
	g.Platform = c.Platform
	g.Region = c.Region
	g.InfraID = c.InfraID
	if given, known := c.ZonesGiven(); known {
		g.ZonesGiven = &given
	}
	for _, master := range c.Masters {
		g.ControlPlane = append(g.ControlPlane, summaryOf(master))
	}
	if c.CPMS == nil {
		return
	}
	for _, domain := range c.CPMS.Domains {
		if domain.Zone.IsSet() {
			g.FailureDomains = append(g.FailureDomains, domain.Zone.String())
		}
	}
}

func (g *GenerationSummary) describeConfig(model *cluster.Generation) {
	g.Agent = model.Input.AgentConfig != nil
	for _, object := range model.Objects {
		if !object.IsConfig() {
			g.ExtraManifests++
		}
	}
	config := model.Clusters[0].Config
	if config == nil {
		return
	}
	g.Platform = config.PlatformName()
	if region := config.Platform().Key("region"); !region.IsUnknown() {
		g.Region = strings.Clone(region.Text())
	}
}

// summaryOf takes the instance type from Cluster API if it can, since that is what gets built.
func summaryOf(master *cluster.Master) MasterSummary {
	summary := MasterSummary{Name: master.Name}
	if master.MAPI != nil {
		summary.MAPIZone = master.MAPI.Zone.String()
		summary.InstanceType = master.MAPI.InstanceType()
	}
	if master.CAPI != nil {
		summary.CAPIZone = master.CAPI.Zone.String()
		summary.InstanceType = master.CAPI.InstanceType()
	}
	return summary
}

// A RunningMaster is a control-plane machine of a dump. What is unknown is empty.
type RunningMaster struct {
	InfraID string `json:"infraID,omitempty"`
	Name    string `json:"name"`
	// Zone is where a label, a providerID or a Node says that it runs, and SpecZone where its spec says.
	Zone         string `json:"zone,omitempty"`
	SpecZone     string `json:"specZone,omitempty"`
	InstanceType string `json:"instanceType,omitempty"`
}

func runningMastersOf(g *cluster.Generation) []RunningMaster {
	var masters []RunningMaster
	for _, c := range g.Clusters {
		for _, in := range drift.RunningMasters(c) {
			master := RunningMaster{InfraID: c.InfraID, Name: in.Name, SpecZone: in.Zone.String(), InstanceType: in.InstanceType()}
			if in.IsLocated {
				master.Zone = in.RealZone.String()
			}
			masters = append(masters, master)
		}
	}
	return masters
}
