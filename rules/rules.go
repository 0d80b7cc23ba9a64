// Package rules lists the built-in rules.
package rules

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules/internal/ack"
	"github.com/manifestlint/manifestlint/rules/internal/additions"
	"github.com/manifestlint/manifestlint/rules/internal/addresses"
	"github.com/manifestlint/manifestlint/rules/internal/boot"
	"github.com/manifestlint/manifestlint/rules/internal/configs"
	"github.com/manifestlint/manifestlint/rules/internal/cpms"
	"github.com/manifestlint/manifestlint/rules/internal/credentials"
	"github.com/manifestlint/manifestlint/rules/internal/fields"
	"github.com/manifestlint/manifestlint/rules/internal/hive"
	"github.com/manifestlint/manifestlint/rules/internal/iam"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
	"github.com/manifestlint/manifestlint/rules/internal/implied"
	"github.com/manifestlint/manifestlint/rules/internal/install"
	"github.com/manifestlint/manifestlint/rules/internal/inventory"
	"github.com/manifestlint/manifestlint/rules/internal/live"
	"github.com/manifestlint/manifestlint/rules/internal/nodes"
	"github.com/manifestlint/manifestlint/rules/internal/provider"
	"github.com/manifestlint/manifestlint/rules/internal/runs"
	"github.com/manifestlint/manifestlint/rules/internal/stability"
	"github.com/manifestlint/manifestlint/rules/internal/wiring"
	"github.com/manifestlint/manifestlint/rules/internal/zones"
)

// All returns the built-in rules, in the order in which they are reported.
func All() []lint.Rule {
	return []lint.Rule{
		zones.Mismatch,
		zones.SubnetMismatch,
		zones.SubnetZone,
		zones.SubnetUnknown,
		cpms.ZoneOrder,
		cpms.Rebalance,
		cpms.FailureDomain,
		cpms.Refused,
		inventory.MachineMissing,
		inventory.LayerMissing,
		fields.Mismatch,
		fields.Unmapped,
		fields.TemplateDrift,
		fields.ConfigDrift,
		live.Drift,
		fields.InvalidValue,
		fields.Misspelt,
		fields.Unavailable,
		provider.Refusal,
		provider.TooSmall,
		install.FileNotInstalled,
		configs.KeyIgnored,
		configs.Invalid,
		configs.Network,
		configs.Placeholder,
		configs.Agent,
		configs.KnownBug,
		install.SchemaViolation,
		boot.Invalid,
		boot.Mismatch,
		boot.Expired,
		boot.AgentMismatch,
		zones.RegionMismatch,
		inventory.InfraIDMismatch,
		inventory.DuplicateObject,
		inventory.SelectorMismatch,
		inventory.DanglingReference,
		inventory.NoSchedulableNodes,
		implied.NotApplied,
		addresses.Range,
		credentials.Exposed,
		credentials.Missing,
		credentials.Invalid,
		wiring.RoleMismatch,
		wiring.SetDrift,
		wiring.HostMismatch,
		nodes.MachineConfigInvalid,
		nodes.MachineConfigContents,
		nodes.MachineConfigStorage,
		nodes.Unselected,
		additions.SingletonName,
		additions.WrongNamespace,
		additions.WrongPlatform,
		additions.CapabilityDisabled,
		additions.NetworkConflict,
		additions.NetworkSetting,
		additions.OperatorSetting,
		additions.CloudConfig,
		stability.ControlPlane,
		stability.Workers,
		stability.Manifest,
		iam.InstanceTypeFallback,
		iam.MissingPermission,
		iam.DeadGrant,
		hive.SecurityGroupConflict,
		hive.InvalidPool,
		hive.PoolDrift,
		ack.EmptyTags,
		ack.InvalidReference,
	}
}

// OfRuns returns the rules about how the installer itself behaves.
// They have no check: the command that runs the installer reports their findings.
func OfRuns() []lint.Rule {
	return []lint.Rule{runs.Crash, runs.Failure, runs.NotApplied, runs.Removed}
}

// Tables returns a Markdown page that lists what config-not-applied, address-range and role-mismatch check. Its wording may change.
func Tables() string {
	return tablesIntroduction + settingsIntroduction + implied.Describe() +
		addressesIntroduction + addresses.Describe() +
		rolesIntroduction + wiring.Describe()
}

const tablesIntroduction = `# Cluster-wide checks

This page lists what three [rules](rules.md) check: install-config settings, IP address ranges, and the resources that belong
to each machine role. The checks follow openshift/installer at commit 5f2b0d3dc3.
`

const settingsIntroduction = `
## config-not-applied

Each install-config setting below is compared with the manifests that it affects. A finding shows the field, its value and the
expected value. The rule also checks values that no setting controls, such as the platform type, the update channel, and resource
names that contain the infraID.

- Lists are compared in any order. An unexpected value is reported, like a missing one.
- A difference is a warning, because it may be a deliberate edit. A wrong platform type, base domain or API URL is an error.
- Documented edits are accepted. You can add mirrors, tags, SSH keys, feature gates and similar values, and change
  mastersSchedulable and infrastructureTopology.
- Nobody has edited the output that manifestlint generates itself, so there every difference is an error. The exception is a known
  installer bug, blank DNS zones on Azure, which stays a warning.
- Some checks apply only from the release that introduced the behavior.
`

const addressesIntroduction = `
## address-range

VIPs on a user-managed load balancer are not checked. For an AWS or GCP subnet, only the first address must be inside the machine
network, as in the installer's own validation.
`

const rolesIntroduction = `
## role-mismatch

A machine must not use a resource of the other role. If a resource is required, the machine must also use the one of its own role.
The rule also checks that each machine's subnet is meant for its role.
`

// Notices returns the licences of the data that the rules embed.
func Notices() string { return catalogue.Notice + "\n" + schema.Notice }
