package manifest

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Credential is a value that is known to be secret.
type Credential struct {
	// Source is the key of the Secret, or the field of the install-config, that holds the value.
	// It is nil for a credential that was found anywhere else.
	Source *Node

	// value is a pointer, so that no fmt verb prints the text.
	value *string
}

// CredentialOf makes a credential of a value from outside the manifests, such as an environment variable.
func CredentialOf(value string) Credential {
	return Credential{value: new(strings.Clone(strings.TrimSpace(value)))}
}

// Detached returns the credential without its source, which would keep a whole file in memory.
func (c Credential) Detached() Credential { return CredentialOf(*c.value) }

// CredentialsIn returns the passwords, tokens and keys that some objects hold.
func CredentialsIn(objects []*Object) []Credential {
	var found []Credential
	for _, object := range objects {
		if object.Is("", "Secret") {
			found = append(found, credentialsOfSecret(object)...)
		} else {
			found = append(found, credentialsOfOther(object)...)
		}
	}
	return found
}

// credentialsOfOther returns the credentials of an object that is not a Secret.
func credentialsOfOther(object *Object) []Credential {
	var found []Credential
	for n := range nodesOf(object.Root) {
		for _, value := range passwordsAt(n) {
			credential := CredentialOf(value)
			// A proxy's password gets no source, since it is copied into other objects by design.
			if object.Kind == KindInstallConfig && secret.IsCredentialKey(n.key) {
				credential.Source = n
			}
			found = append(found, credential)
		}
	}
	return found
}

// credentialsOfSecret returns the entries that are secret.
// A Secret also holds regions and names, which other objects rightly repeat.
func credentialsOfSecret(object *Object) []Credential {
	var found []Credential
	entries := slices.Concat(object.Root.Key("data").Children(), object.Root.Key("stringData").Children())
	for _, entry := range entries {
		hidden, _ := object.SecretValue(entry.key)
		value := hidden.Reveal()
		values := passwordsInText(entry, value)
		isCredential := secret.IsCredentialKey(entry.key) || strings.HasSuffix(entry.key, ".key")
		if isCredential && !isMask(value) {
			values = append(values, value)
		}
		for _, value := range values {
			credential := CredentialOf(value)
			credential.Source = entry
			found = append(found, credential)
		}
	}
	return found
}

// passwordsAt returns the credentials that were hidden in one scalar when it was loaded.
func passwordsAt(n *Node) []string {
	if !n.isRedacted() {
		return nil
	}
	actual := n.extra.actual
	if _, login, isProxy := secret.RedactProxy(n.key, actual); isProxy {
		return passwordOfLogin(login)
	}
	switch {
	case n.IsMasked():
		return nil
	case n.extra.embedded != nil:
		return passwordsUnder(n.extra.embedded)
	case n.key == "pullSecret":
		return passwordsInText(n, actual)
	case n.key == "auth":
		login, _ := base64.StdEncoding.DecodeString(actual) // what is not base64 has no password inside
		return append(passwordOfLogin(string(login)), actual)
	case namesASecretObject(n.key):
		return nil
	case secret.IsCredentialKey(n.key), n.key == "value" && n.hasCredentialKey():
		return []string{actual}
	}
	return nil
}

// namesASecretObject reports whether a key such as tlsSecret is more likely to hold the name of a Secret than a credential.
func namesASecretObject(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "secret") && !strings.Contains(key, "client")
}

// passwordOfLogin returns the password of user:password, both as it is written and without URL escapes.
func passwordOfLogin(login string) []string {
	_, password, found := strings.Cut(login, ":")
	if !found || !utf8.ValidString(password) {
		return nil
	}
	unescaped, err := url.PathUnescape(password)
	if err == nil && unescaped != password {
		return []string{password, unescaped}
	}
	return []string{password}
}

func passwordsUnder(root *Node) []string {
	var passwords []string
	for n := range nodesOf(root) {
		passwords = append(passwords, passwordsAt(n)...)
	}
	return passwords
}

// passwordsInText returns the credentials in a configuration file that a scalar holds: YAML, JSON or lines of key = value.
func passwordsInText(host *Node, text string) []string {
	if !secret.MayHoldCredential(text) {
		return nil
	}
	if document, _ := parseEmbedded(host, text); document != nil {
		return passwordsUnder(document)
	}
	var passwords []string
	for line := range strings.Lines(text) {
		key, value, found := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		if found && secret.IsCredentialKey(key) && !namesASecretObject(key) {
			passwords = append(passwords, strings.Trim(value, " \t\r\n\"'"))
		}
	}
	return passwords
}
