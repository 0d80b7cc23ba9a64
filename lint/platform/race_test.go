//go:build race

package platform_test

const isSlowBuild = true
