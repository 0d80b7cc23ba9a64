package secret_test

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"password = HUSH\nzone = a":                 "password = <redacted>\nzone = a",
		"https://user:HUSH@example.com/a":           "https://<redacted>@example.com/a",
		"https://example.com/a?signature=HUSH":      "https://example.com/a?<redacted>",
		"data:;base64,HUSH":                         "data:<redacted>",
		"-----BEGIN EC PRIVATE KEY-----\nHUSH":      "<redacted>",
		"https://example.com/a.qcow2?sha256=0a1b":   "https://example.com/a.qcow2?sha256=0a1b",
		"docker://example.com:5000/app@sha256:0a1b": "docker://example.com:5000/app@sha256:0a1b",
	} {
		shown, hidden := secret.Redact(text)
		if shown != want {
			t.Errorf("%q became %q, want %q", text, shown, want)
		}
		if len(hidden) > 0 && !secret.MayHoldCredential(text) {
			t.Errorf("MayHoldCredential misses %q", text)
		}
	}
}

func TestProxy(t *testing.T) {
	shown, hidden, found := secret.RedactProxy("httpsProxy", "user:p@ss@proxy:3128")
	if !found || shown != "<redacted>@proxy:3128" || hidden != "user:p@ss" {
		t.Errorf("got %q, %q, %t", shown, hidden, found)
	}
	if _, _, found := secret.RedactProxy("email", "me@example.com"); found {
		t.Error("an email address is taken for a proxy")
	}
}
