// Package secret keeps credentials out of output. It recognises them by their key or their form,
// and its [Text] prints redacted and compares in full.
package secret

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

// endingsByLastByte spares most keys every comparison, which counts since each key of each file is tried.
var endingsByLastByte = func() (endings [256][]string) {
	for _, ending := range keyEndings {
		for _, last := range []byte{ending[len(ending)-1], strings.ToUpper(ending)[len(ending)-1]} {
			endings[last] = append(endings[last], ending)
		}
	}
	return endings
}()

// IsCredentialKey reports whether a key's name says that its value is a credential.
func IsCredentialKey(key string) bool {
	if key == "" {
		return false
	}
	return strings.EqualFold(key, "auth") ||
		slices.ContainsFunc(endingsByLastByte[key[len(key)-1]], func(ending string) bool { return endsWith(key, ending) })
}

// endsWith ignores case.
func endsWith(key, ending string) bool {
	return len(key) >= len(ending) && strings.EqualFold(key[len(key)-len(ending):], ending)
}
