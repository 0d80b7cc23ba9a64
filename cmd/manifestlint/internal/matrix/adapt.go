package matrix

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/release"
)

// This file adapts a config to an installer that is older, or that was built for another architecture.

// usualArchitecture is that of every pool that states none. The configs' instance types need it.
const usualArchitecture = "amd64"

// An Installer is what a config has to suit. What is not known is zero.
type Installer struct {
	Release release.Version
	// DefaultArchitecture is the one that it gives a pool that states none.
	DefaultArchitecture string
}

// changes are what the installers before some release need.
type changes struct {
	// Pools replaces or, with null, removes settings in each machine pool that has them.
	Pools document
	// Overlays maps the name of a config to a patch for it.
	Overlays map[string]document
}

// An olderForm is the changes for one config.
type olderForm struct {
	before       release.Version
	pools, patch document
}

// olderFormsOf returns the older forms of the config that has an overlay's name, the newest first.
func olderFormsOf(name string, files ...configFile) []olderForm {
	var forms []olderForm
	for _, file := range files {
		for version, c := range file.Before {
			forms = append(forms, olderForm{before: release.MustParse(version), pools: c.Pools, patch: c.Overlays[name]})
		}
	}
	slices.SortStableFunc(forms, func(a, b olderForm) int { return b.before.Compare(a.before) })
	return forms
}

// TextFor returns the config in the form that an installer takes.
func (c Config) TextFor(installer Installer) ([]byte, error) {
	content := c.content
	for _, form := range c.olderForms {
		if installer.Release.IsKnown() && installer.Release.IsBefore(form.before) {
			content = withPoolsChanged(mergePatch(content, form.patch), c.platform, form.pools)
		}
	}
	if installer.DefaultArchitecture != "" && installer.DefaultArchitecture != usualArchitecture {
		content = withArchitectureStated(content)
	}
	return yaml.Dump(content)
}

// withPoolsChanged applies the changes to the platform's settings in every machine pool.
func withPoolsChanged(config document, platform string, settings document) document {
	ofPool := document{"platform": document{platform: settings}}
	config = changeExisting(config, document{
		"platform":     document{platform: document{"defaultMachinePlatform": settings}},
		"controlPlane": ofPool,
	})
	if pools, ok := config["compute"].([]any); ok {
		var changed []any
		for _, pool := range pools {
			changed = append(changed, changeExisting(pool.(document), ofPool))
		}
		config["compute"] = changed
	}
	return config
}

// changeExisting is like mergePatch, but adds no key that base lacks.
func changeExisting(base, patch document) document {
	changed := maps.Clone(base)
	for key, old := range base {
		value, isPatched := patch[key]
		oldMap, wasMap := old.(document)
		newMap, isMap := value.(document)
		switch {
		case !isPatched:
			continue
		case wasMap && isMap:
			changed[key] = changeExisting(oldMap, newMap)
		case value == nil:
			delete(changed, key)
		default:
			changed[key] = value
		}
	}
	return changed
}

// withArchitectureStated gives the usual architecture to each pool that states none.
func withArchitectureStated(config document) document {
	config = maps.Clone(config)
	stated := func(name string, pool any) document {
		own, _ := pool.(document)
		return mergePatch(document{"name": name, "architecture": usualArchitecture}, own)
	}
	config["controlPlane"] = stated("master", config["controlPlane"])
	if arbiter, hasArbiter := config["arbiter"]; hasArbiter {
		config["arbiter"] = stated("arbiter", arbiter)
	}
	pools, _ := config["compute"].([]any)
	if len(pools) == 0 {
		pools = []any{document{}}
	}
	var compute []any
	for _, pool := range pools {
		compute = append(compute, stated("worker", pool))
	}
	config["compute"] = compute
	return config
}
