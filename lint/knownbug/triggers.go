package knownbug

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file has the conditions on an install-config that the table uses.

type trigger = func(*cluster.InstallConfig) bool

// has is true of a config that sets any of the paths.
func has(paths ...string) trigger {
	return func(config *cluster.InstallConfig) bool {
		for _, path := range paths {
			for _, node := range config.Root.All(path) {
				if !node.IsEmpty() {
					return true
				}
			}
		}
		return false
	}
}

// is is true of a config that has a value at a path.
func is(path, value string) trigger {
	return func(config *cluster.InstallConfig) bool { return config.Root.Get(path).Text() == value }
}

// poolHas is true of a config that gives a pool a setting, directly or through defaultMachinePlatform.
func poolHas(name, path string) trigger {
	return func(config *cluster.InstallConfig) bool {
		pool, found := config.Pool(name)
		return found && !platform.IsBlankOrZero(pool.Setting(path))
	}
}

// poolLacks is the opposite of poolHas.
func poolLacks(name, path string) trigger {
	return func(config *cluster.InstallConfig) bool { return !poolHas(name, path)(config) }
}

func disablesSecureBoot(config *cluster.InstallConfig) bool {
	pool, _ := config.Pool("master") // every config has one
	return pool.Setting("secureBoot").Text() == "Disabled"
}

func hasSeveralDefaultZones(config *cluster.InstallConfig) bool {
	zones := config.Platform().Get("defaultMachinePlatform.zones").Items()
	// The installer's copy of the config may have been sorted by the bug itself, so their order says nothing.
	return len(zones) > 1
}
