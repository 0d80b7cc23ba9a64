package ignition

import (
	"path"
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file says which of a config's files hold secrets.

var (
	// keyPath matches the files that hold only keys, certificates or passwords. Most are new in every run.
	keyPath = regexp.MustCompile(`/(?:tls|auth|\.docker|\.ssh)/|\.(?:key|pem|p12)$|(?i)(?:password|token|kubeconfig|htpasswd|auth\.json)$`)
	// settingsPath matches those that hold proxy or network settings, which may have passwords of any form, or are named for a secret.
	settingsPath = regexp.MustCompile(`^/etc/(?:profile\.d/|environment$|systemd/system\.conf\.d/)|\.(?:crt|nmconnection)$|(?i)proxy[^/]*$`)
)

func (f *File) holdsOnlyKeys() bool { return keyPath.MatchString(f.Path) }

// isPrivate reports whether none of the file's text may be shown. A user's MachineConfig can have a secret in any file.
func (f *File) isPrivate() bool {
	return f.Entry != nil || f.holdsOnlyKeys() || settingsPath.MatchString(f.Path)
}

// Credentials lists the passwords and pull secrets in the config's private files, so that a copy of one can be hidden wherever it is.
func (c *Config) Credentials() []manifest.Credential {
	var credentials []manifest.Credential
	for _, file := range c.Files {
		if !file.holdsOnlyKeys() || file.ManifestName() != "" {
			continue
		}
		name := path.Base(file.Path)
		switch {
		case strings.HasSuffix(name, "password") || strings.HasSuffix(name, "token") || strings.HasSuffix(name, ".key"):
			credentials = append(credentials, manifest.CredentialOf(string(file.content)))
		case strings.HasSuffix(name, ".json"):
			objects, _ := manifest.Parse(name, file.content) // a broken file has its own defect
			for _, credential := range manifest.CredentialsIn(objects) {
				credentials = append(credentials, credential.Detached())
			}
		}
	}
	return credentials
}
