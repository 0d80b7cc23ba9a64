package rounds

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func secretsIn(env []string) []string {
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
	return manifest.NewRedactor(nil, secretsIn(env)...)(text)
}

// NamesASecret reports whether a variable's name says that its value is a credential.
func NamesASecret(variable string) bool {
	return slices.ContainsFunc([]string{"SECRET", "TOKEN", "PASSWORD", "_KEY", "_KEY_ID"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToUpper(variable), ending)
	})
}

// InstallerSettings picks the variables that steer the installer, less any that may be secret.
func InstallerSettings(env []string) []string {
	redact := manifest.NewRedactor(nil, secretsIn(env)...)
	var settings []string
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		isPlainName := strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
		mayBeSecret := slices.ContainsFunc([]string{"SECRET", "TOKEN", "PASS", "KEY", "CREDENTIAL", "AUTH"}, func(word string) bool {
			return strings.Contains(name, word)
		})
		if strings.HasPrefix(name, "OPENSHIFT_INSTALL_") && isPlainName && !mayBeSecret && redact(value) == value {
			settings = append(settings, variable)
		}
	}
	slices.Sort(settings)
	return settings
}
