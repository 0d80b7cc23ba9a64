// Package secret keeps credentials out of output. It recognises them by their key or their form,
// and its [Text] prints redacted and compares in full.
package secret

import (
	"strings"
	"unicode"
)

// Mark replaces a credential. It says nothing about the value, so no guess can be tested against it.
const Mark = "<redacted>"

// keySuffixes are the endings, in lower case, of the keys whose values are credentials.
var keySuffixes = []string{
	"password", "passwd", "passphrase", "passwordhash", "password_hash", "secret", "token",
	"apikey", "api_key", "api-key", "secretkey", "secret_key", "secret-key", "accesskey", "access_key", "access-key",
	"accesskeyid", "access_key_id", "privatekey", "private_key", "private-key", "key-data", "accountkey", "psk", "authorization",
}

// IsCredentialKey reports whether a key's name says that its value is a credential.
func IsCredentialKey(key string) bool {
	return endsWithAny(key, keySuffixes) || strings.EqualFold(key, "auth")
}

// nearSuffixes are short and mistyped forms of keySuffixes.
var nearSuffixes = []string{
	"pass", "pwd", "paswd", "passw", "sword", "swrod", "sowrd", "swrd", "ssord", "swor", "swords",
	"secrt", "secert", "scret", "sercet", "secet", "seceret", "tokn", "toekn", "tokken", "creds", "credential", "credentials",
}

// resemblesCredentialKey reports whether a key such as pwd or pasword was probably meant for a credential.
func resemblesCredentialKey(key string) bool { return endsWithAny(key, nearSuffixes) }

// endsWithAny reports whether a key has one of the suffixes, in any case.
func endsWithAny(key string, suffixes []string) bool {
	if key == "" {
		return false
	}
	// This runs for each key of each file, and the last letter rules out nearly every suffix.
	last := byte(unicode.ToLower(rune(key[len(key)-1])))
	for _, suffix := range suffixes {
		if suffix[len(suffix)-1] == last && hasSuffixFold(key, suffix) {
			return true
		}
	}
	return false
}

// hasSuffixFold is [strings.HasSuffix], ignoring case.
func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}
