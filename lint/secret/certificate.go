package secret

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"strings"
)

// CheckServingCertificate says why a certificate and its key, both in PEM, cannot serve a host or a wildcard. It returns "" if they can,
// or if the certificate is not PEM at all, as with a placeholder. The reason quotes neither of them.
func CheckServingCertificate(certificate, key Text, host string) string {
	block, _ := pem.Decode([]byte(certificate.Reveal()))
	if block == nil {
		return ""
	}
	if strings.Contains(block.Type, "PRIVATE KEY") {
		return "tls.crt starts with a private key"
	}
	leaf, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return ""
	}
	if leaf.VerifyHostname(strings.Replace(host, "*", "any-route", 1)) != nil {
		return "the first certificate has no subjectAltName for " + host
	}
	if keyBlock, _ := pem.Decode([]byte(key.Reveal())); keyBlock == nil {
		return ""
	}
	if _, err := tls.X509KeyPair([]byte(certificate.Reveal()), []byte(key.Reveal())); err != nil {
		return "tls.key is encrypted, or is not the key of the first certificate"
	}
	return ""
}
