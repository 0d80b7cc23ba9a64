package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func withoutStatus(object *manifest.Object) []byte {
	var fields map[string]any
	must(0, yaml.Unmarshal([]byte(object.Root.YAML()), &fields))
	delete(fields, "status")
	return must(json.Marshal(fields))
}

// A slot is one key of a map.
type slot struct {
	holder    map[string]any
	key, path string
}

// slotsOf lists the keys that may be mutated. It stays out of what a CRD leaves opaque, since only manifestlint looks in there.
func slotsOf(value any, path string) (slots []slot) {
	switch typed := value.(type) {
	case []any:
		for i, item := range typed {
			slots = append(slots, slotsOf(item, fmt.Sprintf("%s[%d]", path, i))...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			inner := path + "." + key
			if inner != ".kind" && inner != ".apiVersion" && key != "providerSpec" && inner != ".spec.config" {
				slots = append(slots, slot{holder: typed, key: key, path: inner})
				slots = append(slots, slotsOf(typed[key], inner)...)
			}
		}
	}
	return slots
}

var replacements = []any{nil, "", "Not A_Choice", strings.Repeat("z", 300), "7", 7, 0, -1, 1 << 40, 0.5, true, []any{}, []any{"z"}, map[string]any{}}

// mutate deletes, misspells or replaces one field of an object, and says what it did.
func mutate(object []byte, random *rand.Rand) (mutant []byte, change string) {
	var fields map[string]any
	must(0, json.Unmarshal(object, &fields))
	slots := slotsOf(fields, "")
	at := slots[random.IntN(len(slots))]
	items, _ := at.holder[at.key].([]any)
	switch choice := random.IntN(10); {
	case choice < 2:
		change = "deleted"
		delete(at.holder, at.key)
	case choice < 3:
		change = "misspelled"
		at.holder[at.key+"x"] = at.holder[at.key]
		delete(at.holder, at.key)
	case choice < 6 && len(items) > 0:
		change = "first item repeated"
		at.holder[at.key] = append(items, items[0])
	default:
		at.holder[at.key] = replacements[random.IntN(len(replacements))]
		change = fmt.Sprintf("= %.20s", must(json.Marshal(at.holder[at.key])))
	}
	return must(json.Marshal(fields)), fmt.Sprintf("%s %s %s", fields["kind"], at.path, change)
}
