// Package matrix provides the built-in install-configs.
package matrix

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/manifestlint/manifestlint/lint/release"
)

// platformFiles has one [configFile] for each platform.
//
//go:embed configs/*.yaml
var platformFiles embed.FS

// commonFile is the [configFile] that those of the platforms build on.
//
//go:embed common.yaml
var commonFile []byte

// agentFile is the [configFile] for the agent-based installer, which is not a platform.
//
//go:embed agent.yaml
var agentFile []byte

const agentGroup = "agent"

// A Config is one install-config. It has no pull secret.
type Config struct {
	// Name starts with the name of its group, as in aws-plain.
	Name string
	// Text is for the newest installer. See [Config.TextFor].
	Text []byte
	// AgentConfig is the agent-config, if this config is for the agent-based installer.
	AgentConfig []byte
	// Env lists the variables that the installer needs for this config, as NAME=value.
	Env []string
	// Releases are those whose installers accept the config, in some form.
	Releases release.Range

	platform   string
	content    document
	olderForms []olderForm
}

// Platforms returns the sorted names of the platforms, as they are written in an install-config.
func Platforms() []string {
	entries, _ := platformFiles.ReadDir("configs") // an embedded directory can always be read
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	return names
}

// Groups returns the sorted names that each select several configs: "agent", and the platforms.
func Groups() []string { return append([]string{agentGroup}, Platforms()...) }

// Select returns the configs that the names select, each once. A name is that of a config, that of a group, or "all".
func Select(names []string) ([]Config, error) {
	var selected []Config
	validNames := map[string]bool{"all": true}
	for _, platform := range Groups() {
		if !needsPlatform(names, platform) {
			continue
		}
		configs, err := loadPlatform(platform)
		if err != nil {
			return nil, err
		}
		validNames[platform] = true
		wantsEveryConfig := slices.Contains(names, "all") || slices.Contains(names, platform)
		for _, config := range configs {
			validNames[config.Name] = true
			if wantsEveryConfig || slices.Contains(names, config.Name) {
				selected = append(selected, config)
			}
		}
	}
	for _, name := range names {
		if !validNames[name] {
			platforms := strings.Join(Groups(), ", ")
			return nil, fmt.Errorf("unknown platform or built-in config %q; use all, the name of a built-in config, or one of: %s", name, platforms)
		}
	}
	return selected, nil
}

// needsPlatform reports whether any of the names could select a config of the platform.
func needsPlatform(names []string, platform string) bool {
	for _, name := range names {
		if name == "all" || strings.HasPrefix(name, platform) {
			return true
		}
	}
	return false
}

// A document is a YAML mapping.
type document = map[string]any

// A configFile is the content of one embedded file.
type configFile struct {
	// Plain is the base config.
	Plain document
	// Overlays maps the name of each other config to its changes from the base.
	Overlays map[string]document
	// AgentConfigs maps the name of each config to its agent-config. If there are any, the base is not a config itself.
	AgentConfigs map[string]document `yaml:"agentConfigs"`
	// Env maps the name of a config to the variables that the installer needs for it.
	Env map[string][]string
	// Since maps the name of a config to the first release that accepts it, if that is not the oldest supported one.
	Since map[string]string
	// Before maps a release to the changes that keep configs running with older installers.
	Before map[string]changes
}

// loadPlatform returns a platform's configs: the plain one, and then one for each overlay in the platform's file.
func loadPlatform(platform string) ([]Config, error) {
	common, err := parseFile(commonFile)
	if err != nil {
		return nil, fmt.Errorf("cannot load the built-in configs for %s: %w", platform, err)
	}
	specific, err := readPlatformFile(platform)
	if err != nil {
		return nil, fmt.Errorf("cannot load the built-in configs for %s: %w", platform, err)
	}

	plain := mergePatch(common.Plain, specific.Plain)
	names := slices.Sorted(maps.Keys(specific.Overlays))
	if len(specific.AgentConfigs) == 0 {
		names = append([]string{"plain"}, names...)
	}
	var configs []Config
	for _, name := range names {
		merged := mergePatch(plain, common.Overlays[name])
		merged = mergePatch(merged, specific.Overlays[name])
		text, err := yaml.Dump(merged)
		if err != nil {
			return nil, err
		}
		config := Config{
			Name:       platform + "-" + name,
			Text:       text,
			Env:        slices.Concat(common.Env[name], specific.Env[name]),
			platform:   platform,
			content:    merged,
			olderForms: olderFormsOf(name, common, specific),
		}
		if agentConfig := specific.AgentConfigs[name]; agentConfig != nil {
			config.AgentConfig, err = yaml.Dump(agentConfig)
			if err != nil {
				return nil, err
			}
		}
		if since := cmp.Or(specific.Since[name], common.Since[name]); since != "" {
			config.Releases = release.Since(since)
		}
		configs = append(configs, config)
	}
	return configs, nil
}

func readPlatformFile(platform string) (configFile, error) {
	if platform == agentGroup {
		return parseFile(agentFile)
	}
	data, err := platformFiles.ReadFile("configs/" + platform + ".yaml")
	if err != nil {
		return configFile{}, err
	}
	return parseFile(data)
}

func parseFile(data []byte) (configFile, error) {
	var file configFile
	err := yaml.Load(data, &file, yaml.WithKnownFields(true))
	return file, err
}

// mergePatch returns base with a patch applied, and changes neither. As in RFC 7386, maps are merged,
// a null removes its key, and any other value replaces the old one.
func mergePatch(base, patch document) document {
	merged := document{}
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case document:
			old, _ := merged[key].(document)
			merged[key] = mergePatch(old, value)
		default:
			merged[key] = value
		}
	}
	return merged
}
