package secret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed install_config_fields.txt
var configFieldList string

// safeConfigFields holds each path of the list in lower case, since the installer ignores case.
var safeConfigFields = sync.OnceValue(func() map[string]bool {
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
})

// IsSafeConfigField reports whether an install-config field is known to hold no credential.
// The keys lead from the top of the config to the field, without list indexes.
func IsSafeConfigField(keys []string) bool {
	if len(keys) == 0 {
		return false
	}
	switch {
	case slices.Contains([]string{"controlplane", "compute", "arbiter"}, strings.ToLower(keys[0])):
		keys = slices.Concat([]string{"pool"}, keys[1:])
	case len(keys) > 3 && strings.EqualFold(keys[2], "defaultMachinePlatform"):
		keys = slices.Concat([]string{"pool"}, keys[:2], keys[3:])
	}
	path := strings.ToLower("." + strings.Join(keys, "."))
	parent := strings.ToLower("." + strings.Join(keys[:len(keys)-1], "."))
	return safeConfigFields()[path] || safeConfigFields()[parent+".*"]
}
