package installer

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// SecretsIn returns the values of the variables whose names say that they are credentials.
func SecretsIn(env []string) []string {
	var secrets []string
	for _, variable := range env {
		if name, value, _ := strings.Cut(variable, "="); NamesASecret(name) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// Redact hides an environment's secrets, and whatever looks like a credential.
func Redact(env []string, text string) string {
	return manifest.NewRedactor(nil, SecretsIn(env)...)(text)
}

// NamesASecret reports whether a variable's name says that its value is a credential.
func NamesASecret(variable string) bool {
	return slices.ContainsFunc([]string{"SECRET", "TOKEN", "PASSWORD", "_KEY", "_KEY_ID"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToUpper(variable), ending)
	})
}

// VariablePrefix starts the name of every variable that the installer itself defines.
const VariablePrefix = "OPENSHIFT_INSTALL_"

// textSettings are the installer's variables that take text, and whose text is not a secret.
var textSettings = []string{
	"BOOTSTRAP_NODE_IP", "DATA", "EXPERIMENTAL_CLUSTER_PROFILE", "INVOKER", "OS_IMAGE_OVERRIDE", "RELEASE_IMAGE_OVERRIDE",
}

// IsPublishable reports whether a variable is known to be safe in the evidence: it is a switch, or one of the installer's settings.
func IsPublishable(name, value string) bool {
	if NamesASecret(name) {
		return false
	}
	if slices.Contains([]string{"", "true", "false", "yes", "no", "0", "1"}, strings.ToLower(value)) {
		return true
	}
	setting, isInstallers := strings.CutPrefix(name, VariablePrefix)
	return isInstallers && slices.Contains(textSettings, setting) && Redact(nil, value) == value
}

// UnpublishableValues returns the values of the variables that are not known to be safe.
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

// PublishableSettings picks the installer's own variables that are safe in the evidence.
func PublishableSettings(env []string) []string {
	redact := manifest.NewRedactor(nil, SecretsIn(env)...)
	var settings []string
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		// The name goes into a shell script unquoted.
		isPlainName := strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
		if strings.HasPrefix(name, VariablePrefix) && isPlainName && IsPublishable(name, value) && redact(value) == value {
			settings = append(settings, variable)
		}
	}
	slices.Sort(settings)
	return settings
}
