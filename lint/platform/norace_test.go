//go:build !race

package platform_test

// isSlowBuild is set under the race detector, where a sample of the rows is enough.
const isSlowBuild = false
