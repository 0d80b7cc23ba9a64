// Package rules lists the built-in rules.
package rules

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/rules/internal/ack"
	"github.com/manifestlint/manifestlint/rules/internal/cpms"
	"github.com/manifestlint/manifestlint/rules/internal/fields"
	"github.com/manifestlint/manifestlint/rules/internal/hive"
	"github.com/manifestlint/manifestlint/rules/internal/iam"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
	"github.com/manifestlint/manifestlint/rules/internal/inventory"
	"github.com/manifestlint/manifestlint/rules/internal/stability"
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
		inventory.MachineMissing,
		fields.Mismatch,
		fields.TemplateDrift,
		fields.ConfigDrift,
		fields.InvalidValue,
		fields.Misspelt,
		zones.RegionMismatch,
		inventory.InfraIDMismatch,
		inventory.DuplicateObject,
		inventory.SelectorMismatch,
		inventory.DanglingReference,
		inventory.NoSchedulableNodes,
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

// Notices gives the licences of the data that the rules embed.
func Notices() string { return catalogue.Notice }
