package installer

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// VariablePrefix starts the name of every environment variable that the installer itself defines.
const VariablePrefix = "OPENSHIFT_INSTALL_"

var (
	// secretSuffixes end the names of the variables that hold credentials.
	secretSuffixes = []string{"SECRET", "TOKEN", "PASSWORD", "_KEY", "_KEY_ID"}
	// switchValues only turn something on or off, so they cannot be secrets.
	switchValues = []string{"", "true", "false", "yes", "no", "0", "1"}
	// textSettings are the installer's variables that take text, and whose text is not a secret.
	textSettings = []string{
		"BOOTSTRAP_NODE_IP", "DATA", "EXPERIMENTAL_CLUSTER_PROFILE", "INVOKER", "OS_IMAGE_OVERRIDE", "RELEASE_IMAGE_OVERRIDE",
	}
)

// NamesASecret reports whether a variable's name says that its value is a credential.
func NamesASecret(name string) bool {
	name = strings.ToUpper(name)
	for _, suffix := range secretSuffixes {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

// SecretsIn returns the values of the variables whose names say that they are credentials.
func SecretsIn(env []string) []string {
	var secrets []string
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if NamesASecret(name) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// Redact returns the text with an environment's secrets hidden, and whatever else looks like a credential.
func Redact(env []string, text string) string {
	redact := manifest.NewRedactor(nil, SecretsIn(env)...)
	return redact(text)
}

// IsPublishable reports whether a variable is known to be safe in the evidence: it is a switch, or one of the installer's settings.
func IsPublishable(name, value string) bool {
	if NamesASecret(name) {
		return false
	}
	if slices.Contains(switchValues, strings.ToLower(value)) {
		return true
	}
	setting, hasPrefix := strings.CutPrefix(name, VariablePrefix)
	if !hasPrefix || !slices.Contains(textSettings, setting) {
		return false
	}
	return Redact(nil, value) == value
}

// UnpublishableValues returns the values of the variables that are not known to be safe in the evidence.
func UnpublishableValues(env []string) []string {
	var values []string
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if !IsPublishable(name, value) {
			values = append(values, value)
		}
	}
	return values
}

// PublishableSettings returns the installer's own variables that are safe in the evidence, sorted.
func PublishableSettings(env []string) []string {
	redact := manifest.NewRedactor(nil, SecretsIn(env)...)
	var settings []string
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if !strings.HasPrefix(name, VariablePrefix) || !isShellSafe(name) {
			continue
		}
		if IsPublishable(name, value) && redact(value) == value {
			settings = append(settings, variable)
		}
	}
	slices.Sort(settings)
	return settings
}

// isShellSafe reports whether a variable's name can be written into a shell script without quotes.
func isShellSafe(name string) bool {
	return strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}
