// Package rules lists the built-in rules.
package rules

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/schema"
	"github.com/manifestlint/manifestlint/rules/internal/ack"
	"github.com/manifestlint/manifestlint/rules/internal/additions"
	"github.com/manifestlint/manifestlint/rules/internal/addresses"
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
		provider.Refusal,
		install.FileNotInstalled,
		install.ConfigKeyIgnored,
		install.SchemaViolation,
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
		wiring.RoleMismatch,
		wiring.SetDrift,
		additions.Unselected,
		additions.SingletonName,
		additions.NetworkConflict,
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

// OfRuns returns the rules on how the installer itself behaves.
// They have no check: the command that runs the installer reports their findings.
func OfRuns() []lint.Rule { return []lint.Rule{runs.Crash, runs.Failure, runs.NotApplied} }

// Tables describes, in Markdown, the rows of the rules on the whole cluster. Its wording may change.
func Tables() string {
	return "\n## config-not-applied\n" + implied.Describe() +
		"\n## address-range\n" + addresses.Describe() +
		"\n## role-mismatch\n" + wiring.Describe()
}

// Notices returns the licences of the data that the rules embed.
func Notices() string { return catalogue.Notice + "\n" + schema.Notice }
