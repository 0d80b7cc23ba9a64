package secret_test

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestIsCredentialKey(t *testing.T) {
	for key, want := range map[string]bool{
		"password": true, "adminPassword": true, "AWS_SECRET_ACCESS_KEY": true, "client-key-data": true, "Auth": true,
		"": false, "key": false, "oauth": false, "httpTokens": false, "passwordPolicy": false,
	} {
		if got := secret.IsCredentialKey(key); got != want {
			t.Errorf("IsCredentialKey(%q) = %t", key, got)
		}
	}
}
