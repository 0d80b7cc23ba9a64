package secret

import (
	"slices"
	"strings"
)

// NotShown replaces free text, in which a credential could have any form.
const NotShown = "<not shown>"

// A Place says what a part of an object can hold, and so which of its values may be printed. No pattern recognises
// every credential, so a value is hidden because of where it is. Start at [PlaceOfObject], and descend with [Place.Below].
type Place uint8

const (
	// Vetted shows every value. It is for text whose credentials have all been redacted, such as an install-config.
	Vetted Place = iota
	// knownField holds names, enum values, addresses and numbers.
	knownField
	// machineConfigField is a knownField of a MachineConfig, whose Ignition config has more places for text.
	machineConfigField
	// agentConfigField is a knownField of an agent-config, whose networkConfig may hold a password under any key.
	agentConfigField
	// namedValues is a list of environment variables or headers, of which only the names are shown.
	namedValues
	kernelArguments
	// FreeText can hold anything, and so hides every value.
	FreeText

	// The rest are the tops of objects, and the parts of an unknown kind.

	installerConfigMap
	dataObject
	unknownObject
	unknownMetadata
	unknownField
)

// Below returns the place of the value under a key. The key of a list's item is empty.
func (p Place) Below(key string) Place {
	if key == "" {
		return p
	}
	switch p {
	case knownField:
		return belowKnownField(key)
	case machineConfigField:
		return belowMachineConfigField(key)
	case agentConfigField:
		return placeIf(agentConfigKeys[strings.ToLower(key)], agentConfigField, FreeText)
	case namedValues:
		return placeIf(key == "name" || key == "valueFrom", knownField, FreeText)
	case installerConfigMap:
		return placeIf(key == "data", Vetted, knownField)
	case dataObject:
		return placeIf(isTypeKey(key) || key == "metadata" || key == "type", knownField, FreeText)
	case unknownObject, unknownMetadata, unknownField:
		return p.belowUnknown(key)
	default:
		return p
	}
}

func placeIf(condition bool, then, otherwise Place) Place {
	if condition {
		return then
	}
	return otherwise
}

func isTypeKey(key string) bool { return key == "apiVersion" || key == "kind" }

func belowKnownField(key string) Place {
	switch key {
	case "annotations", // kubectl keeps a copy of the whole object in one
		"args", "command", "content", "contents", "inline", "userData", "customData", "rawCNIConfig", // commands and files
		"unsupportedConfigOverrides", "observedConfig", "parameters", "options", "mountOptions", "volumeAttributes", // passed on unread
		"additionalMetadata", "serverMetadata", "gcpMetadata", "customVMXKeys", // handed to the instance
		"staticPodURLHeader", "Condition", "policyCondition": // an IAM condition may hold an external id
		return FreeText
	case "env", "httpHeaders":
		return namedValues
	case "kernelArguments", "additionalKernelArgs":
		return kernelArguments
	}
	return placeIf(resemblesCredentialKey(key), FreeText, knownField)
}

// ignitionKeys are the keys of a MachineConfig that hold names, paths and sizes, or lead to those. It is a list
// of what is shown, so that a file's contents stay hidden under a mistyped key too.
var ignitionKeys = []string{
	"spec", "config", "ignition", "version", "merge", "replace", "passwd", "users", "groups", "sshAuthorizedKeys", "name", "user", "group",
	"systemd", "units", "dropins", "enabled", "mask", "storage", "files", "directories", "links", "path", "target", "mode", "overwrite",
	"disks", "device", "devices", "partitions", "label", "number", "sizeMiB", "startMiB", "filesystem", "filesystems", "format",
	"raid", "level", "luks", "clevis", "tang", "url", "threshold",
}

func belowMachineConfigField(key string) Place {
	switch key {
	case "apiVersion", "kind", "metadata", "osImageURL", "baseOSExtensionsContainerImage", "extensions", "kernelType":
		return knownField
	case "kernelArguments":
		return kernelArguments
	case "httpHeaders":
		return namedValues
	}
	return placeIf(slices.Contains(ignitionKeys, key), machineConfigField, FreeText)
}

// agentConfigKeys are the keys of an agent-config that hold names and addresses, or lead to those. They are in lower case.
var agentConfigKeys = map[string]bool{
	"apiversion": true, "kind": true, "metadata": true, "name": true, "rendezvousip": true, "minimaliso": true, "additionalntpsources": true,
	"hosts": true, "hostname": true, "role": true, "rootdevicehints": true, "devicename": true, "minsizegigabytes": true, "rotational": true,
	"interfaces": true, "macaddress": true, "networkconfig": true, "mac-address": true, "ipv4": true, "ipv6": true, "address": true, "ip": true,
}

// belowUnknown shows only an unknown object's identity, and the statements of an IAM policy, which has no kind.
func (p Place) belowUnknown(key string) Place {
	switch {
	case p == unknownObject && isTypeKey(key):
		return knownField
	case p == unknownObject && key == "metadata":
		return unknownMetadata
	case p == unknownMetadata && (key == "name" || key == "namespace"):
		return knownField
	case key == "Statement":
		return knownField
	default:
		return unknownField
	}
}

// Hides reports whether a value in this place must not be printed. The text has been redacted already.
func (p Place) Hides(text string) bool {
	if p == Vetted || isHarmless(text) {
		return false
	}
	switch p {
	case knownField, machineConfigField, agentConfigField:
		return isDocument(text)
	case kernelArguments:
		return !areHarmlessKernelArguments(text)
	default:
		return true
	}
}

// isHarmless reports whether a value says nothing of a credential, wherever it is.
func isHarmless(text string) bool {
	return text == "" || text == "true" || text == "false" || text == Mark
}

// isDocument reports whether a string holds a file or some JSON, rather than a single value.
func isDocument(text string) bool {
	return strings.Contains(strings.TrimSpace(text), "\n") || strings.HasPrefix(text, `{"`)
}
