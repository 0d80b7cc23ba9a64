package secret_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// newPair returns a certificate for a host, and its key.
func newPair(t *testing.T, host string) (certificate, key secret.Text) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{host}}
	certificateDER, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		t.Fatal(err)
	}
	certificatePEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificateDER})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})
	return secret.Hidden(secret.Mark, string(certificatePEM)), secret.Hidden(secret.Mark, string(keyPEM))
}

func TestCheckServingCertificate(t *testing.T) {
	wildcard, key := newPair(t, "*.apps.example.com")
	plain, otherKey := newPair(t, "apps.example.com")
	for name, c := range map[string]struct {
		certificate, key secret.Text
		want             string
	}{
		"a wildcard":        {certificate: wildcard, key: key},
		"no wildcard":       {certificate: plain, key: otherKey, want: "no subjectAltName"},
		"another key":       {certificate: wildcard, key: otherKey, want: "not the key"},
		"swapped":           {certificate: key, key: wildcard, want: "starts with a private key"},
		"a placeholder":     {certificate: secret.Plain("<certificate>"), key: key},
		"a key that is cut": {certificate: wildcard, key: secret.Plain("removed")},
	} {
		got := secret.CheckServingCertificate(c.certificate, c.key, "*.apps.example.com")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
