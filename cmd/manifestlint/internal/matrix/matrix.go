// Package matrix holds the built-in install-configs.
package matrix

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// files has one platform in each: a plain config, and overlays on it.
//
//go:embed configs/*.yaml
var files embed.FS

//go:embed common.yaml
var commonText []byte

// A Config is one install-config. It has no pull secret.
type Config struct {
	// Name starts with the platform's.
	Name string
	Text []byte
	// Env is what the installer needs in its environment, as NAME=value.
	Env []string
}

// Platforms lists the platforms, as an install-config spells them.
func Platforms() []string {
	entries, _ := fs.ReadDir(files, "configs") // it is embedded
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	return names
}

// Select gives the configs that are named, each once. A name is a config's, a platform's, or "all".
func Select(names []string) ([]Config, error) {
	var configs []Config
	unknown := slices.Clone(names)
	for _, platform := range Platforms() {
		if !slices.ContainsFunc(names, func(name string) bool { return name == "all" || strings.HasPrefix(name, platform) }) {
			continue
		}
		own, err := load(platform)
		if err != nil {
			return nil, err
		}
		for _, config := range own {
			selects := func(name string) bool { return name == "all" || name == platform || name == config.Name }
			if slices.ContainsFunc(names, selects) {
				configs = append(configs, config)
				unknown = slices.DeleteFunc(unknown, selects)
			}
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("there is no platform or config %q; use all, a config's name, or one of %s", unknown[0], strings.Join(Platforms(), ", "))
	}
	return configs, nil
}

type document = map[string]any

// A sheet is one file. Each of its overlays gives one config, and Env has the installer's environment for some.
type sheet struct {
	Plain    document
	Overlays map[string]document
	Env      map[string][]string
}

func load(platform string) ([]Config, error) {
	var common, own sheet
	data, err := files.ReadFile("configs/" + platform + ".yaml")
	if err == nil {
		err = errors.Join(yaml.Load(commonText, &common, yaml.WithKnownFields(true)), yaml.Load(data, &own, yaml.WithKnownFields(true)))
	}
	if err != nil {
		return nil, fmt.Errorf("the matrix for %s: %w", platform, err)
	}
	plain := overlaid(common.Plain, own.Plain)
	var configs []Config
	for _, name := range append([]string{"plain"}, slices.Sorted(maps.Keys(own.Overlays))...) {
		text, err := yaml.Dump(overlaid(overlaid(plain, common.Overlays[name]), own.Overlays[name]))
		if err != nil {
			return nil, err
		}
		configs = append(configs, Config{Name: platform + "-" + name, Text: text, Env: slices.Concat(common.Env[name], own.Env[name])})
	}
	return configs, nil
}

// overlaid follows RFC 7386: maps are merged, a null removes its key, and anything else replaces what was there.
func overlaid(base, overlay document) document {
	merged := document{}
	maps.Copy(merged, base)
	for key, value := range overlay {
		switch inner, isMap := value.(document); {
		case value == nil:
			delete(merged, key)
		case isMap:
			below, _ := merged[key].(document)
			merged[key] = overlaid(below, inner)
		default:
			merged[key] = value
		}
	}
	return merged
}
