// Package redact recognises credentials, by their key or their form, and hides them in text.
package redact

import (
	"slices"
	"strings"
)

// Mark stands where a credential was. It tells nothing of the value, so no guess can be tested against it.
const Mark = "<redacted>"

// Lower-case endings of the keys whose values are credentials.
var keyEndings = []string{
	"password", "passwd", "passphrase", "passwordhash", "password_hash", "secret", "token",
	"apikey", "api_key", "api-key", "secretkey", "secret_key", "secret-key", "accesskey", "access_key", "access-key",
	"accesskeyid", "access_key_id", "privatekey", "private_key", "private-key", "key-data", "accountkey", "psk", "authorization",
}

// IsCredentialKey reports whether a key's name says that its value is a credential.
func IsCredentialKey(key string) bool {
	if strings.EqualFold(key, "auth") {
		return true
	}
	return slices.ContainsFunc(keyEndings, func(ending string) bool { return endsWith(key, ending) })
}

// endsWith ignores case. It runs for every key of every file, so one byte is tried first.
func endsWith(key, ending string) bool {
	const lowerCaseBit = 0x20
	return len(key) >= len(ending) && key[len(key)-1]|lowerCaseBit == ending[len(ending)-1] &&
		strings.EqualFold(key[len(key)-len(ending):], ending)
}
