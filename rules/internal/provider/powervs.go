package provider

import (
	"fmt"
	"strconv"
	"strings"
)

func checkPowerVSMAPI(m machine) {
	m.require(m.at("keyPairName"), "keyPairName is required")
	powerVSIdentifiers(m)
	powerVSSizes(m)
}

func powerVSIdentifiers(m machine) {
	for _, key := range []string{"serviceInstance", "image", "network"} {
		resource := m.at(key)
		kind := resource.Key("type")
		switch kind.Text() {
		case "":
			m.require(kind, key+".type is required, and must be ID, Name or RegEx")
		case "ID", "Name", "RegEx":
			value := resource.Key(strings.ToLower(kind.Text()))
			if kind.Text() == "RegEx" && key != "network" {
				m.reject(kind, `%s.type is "RegEx", but must be ID or Name`, key)
			} else {
				m.require(value, fmt.Sprintf("%s.type is %q, so %[1]s.%[3]s is required", key, kind.Text(), value.Name()))
			}
		}
	}
}

// powerVSLimits are those that the webhook knows, by system type. A blank type is an s922.
var powerVSLimits = map[string]struct{ memoryGiB, processors int }{
	"":     {memoryGiB: 942, processors: 15},
	"s922": {memoryGiB: 942, processors: 15},
	"e880": {memoryGiB: 7463, processors: 143},
	"e980": {memoryGiB: 15307, processors: 143},
}

func powerVSSizes(m machine) {
	most, known := powerVSLimits[m.at("systemType").Text()]
	if !known {
		return
	}
	m.requireRange(m.at("memoryGiB"), 0, most.memoryGiB)
	processors := m.at("processors")
	count, err := strconv.ParseFloat(processors.Text(), 64)
	if err == nil && (count < 0 || count > float64(most.processors)) {
		m.reject(processors, "processors is %s, but must be from 0 to %d for this system type", processors.Text(), most.processors)
	}
}
