package secret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed install_config_fields.txt
var configFieldList string

// safeConfigFields returns the set of paths in the list. They are in lower case, since the installer ignores case.
var safeConfigFields = sync.OnceValue(parseConfigFields)

func parseConfigFields() map[string]bool {
	safe := map[string]bool{}
	for line := range strings.Lines(strings.ToLower(configFieldList)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		parent := strings.TrimSuffix(words[0], ".")
		for _, field := range words[1:] {
			safe[parent+"."+field] = true
		}
	}
	return safe
}

// IsSafeConfigField reports whether an install-config field is known to hold no credential.
// The keys lead from the top of the config to the field, without list indexes.
func IsSafeConfigField(keys []string) bool {
	if len(keys) == 0 {
		return false
	}
	keys = withPoolAlias(keys)
	path := strings.ToLower("." + strings.Join(keys, "."))
	parent := strings.ToLower("." + strings.Join(keys[:len(keys)-1], "."))
	safe := safeConfigFields()
	return safe[path] || safe[parent+".*"]
}

// withPoolAlias rewrites the keys of a machine pool's field to start with "pool", under which the list has them once.
func withPoolAlias(keys []string) []string {
	switch strings.ToLower(keys[0]) {
	case "controlplane", "compute", "arbiter":
		return slices.Concat([]string{"pool"}, keys[1:])
	}
	// platform.aws.defaultMachinePlatform.type becomes pool.platform.aws.type.
	if len(keys) > 3 && strings.EqualFold(keys[2], "defaultMachinePlatform") {
		return slices.Concat([]string{"pool"}, keys[:2], keys[3:])
	}
	return keys
}
