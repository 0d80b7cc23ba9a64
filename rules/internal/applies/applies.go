// Package applies has the usual values of [lint.Rule.AppliesTo].
package applies

import "github.com/manifestlint/manifestlint/lint/cluster"

// Everywhere reports true for every cluster.
func Everywhere(*cluster.Cluster) bool { return true }

// OnAWS reports whether the cluster is on AWS.
func OnAWS(c *cluster.Cluster) bool { return c.Platform == "AWS" }

// With returns a function that reports whether a cluster's platform has a feature.
func With(feature cluster.Feature) func(*cluster.Cluster) bool {
	return func(c *cluster.Cluster) bool { return c.PlatformHas(feature) }
}
