package provider

import (
	"strconv"
)

func checkPowerVSMAPI(m machine) {
	m.requireKeys(m.Spec, "keyPairName")
	m.requireSecretNames()
	for _, key := range []string{"serviceInstance", "image", "network"} {
		m.requireNamedKey(m.at(key), map[string]string{"ID": "id", "Name": "name", "RegEx": "regex"})
		if kind := m.at(key).Key("type"); kind.Text() == "RegEx" && key != "network" {
			m.reject(kind, `%s.type is "RegEx", but must be ID or Name`, key)
		}
	}
	powerVSSizes(m)
	// The webhook writes a missing key out as blank, so that the template never equals a master.
	if m.Pool == "master" {
		for _, balancer := range m.at("loadBalancers").Items() {
			m.requireKeys(balancer, "name", "type")
		}
	}
}

func checkPowerVSCAPI(m machine) {
	for _, key := range []string{"image", "network"} {
		if !m.at(key).Key("id").IsEmpty() {
			m.forbid(m.at(key).Key("name"), "together with an id")
		}
	}
	if !m.at("network.id").IsEmpty() || !m.at("network.name").IsEmpty() {
		m.forbid(m.at("network.regex"), "together with an id or a name")
	}
	m.requireForm(m.at("processors"), `\d*\.?\d+`, "a number")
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
	if err != nil && processors.IsScalar() && !processors.IsEmpty() {
		m.reject(processors, "processors is %q, but must be a number", processors.Text())
	}
	if err == nil && (count < 0 || count > float64(most.processors)) {
		m.reject(processors, "processors is %s, but must be from 0 to %d for this system type", processors.Text(), most.processors)
	}
}
