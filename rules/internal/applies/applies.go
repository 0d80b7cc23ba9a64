// Package applies has the values that rules give for [lint.Rule.AppliesTo].
package applies

import "github.com/manifestlint/manifestlint/lint/cluster"

// Everywhere is for a rule that any generation can be checked by.
func Everywhere(*cluster.Cluster) bool { return true }

// OnAWS is for a rule that no other platform has a use for.
func OnAWS(c *cluster.Cluster) bool { return c.Platform == "AWS" }

// With is for a rule that compares what only some platforms have.
func With(feature cluster.Feature) func(*cluster.Cluster) bool {
	return func(c *cluster.Cluster) bool { return c.PlatformHas(feature) }
}
