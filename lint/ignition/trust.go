package ignition

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// This file reads what ties a node's config to its cluster: the server that it asks, and the certificates.

const (
	tlsDir = "/opt/openshift/tls/"
	// serverPort is that of the machine config server.
	serverPort = "22623"
)

// A Pointer is the address of the machine config server from which a node fetches its real config.
type Pointer struct {
	// Host has no port. Pool is the MachineConfigPool whose config is fetched.
	Host, Pool string
}

// Pointer returns where a config such as master.ign points. It reports false if that is not a machine config server.
func (c *Config) Pointer() (Pointer, bool) {
	includes := c.decoded.Ignition.Config
	for _, resource := range append(slices.Clone(includes.Merge), includes.Replace) {
		address, err := url.Parse(valueOf(resource.Source))
		if err != nil || address.Scheme != "https" || address.Port() != serverPort {
			continue
		}
		if pool, found := strings.CutPrefix(address.Path, "/config/"); found {
			return Pointer{Host: address.Hostname(), Pool: pool}, true
		}
	}
	return Pointer{}, false
}

// RootCA returns the CA that signs the bootstrap's machine config server certificate. It is nil if this is not a bootstrap config.
func (c *Config) RootCA() []byte {
	if file := c.file(tlsDir + "root-ca.crt"); file != nil {
		return file.content
	}
	return nil
}

// Trusts reports whether the config trusts a CA, given in PEM. That is not known if it fetches one of its CAs from a URL.
func (c *Config) Trusts(authority []byte) (trusts, isKnown bool) {
	isKnown = true
	for _, resource := range c.decoded.Ignition.Security.TLS.CertificateAuthorities {
		bundle, err := contentOf(resource, maxContentBytes)
		if err != nil {
			isKnown = false
		}
		// A bundle may be wrapped differently, and hold other CAs too.
		if bytes.Contains(withoutSpace(bundle), withoutSpace(authority)) {
			return true, true
		}
	}
	return false, isKnown
}

func withoutSpace(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }

// An Expiry is the time at which the first certificate in a file expires.
type Expiry struct {
	File *File
	At   time.Time
}

// Expiries lists the certificates that the installer made for the bootstrap, the first to expire first.
// It leaves out the user's own CA bundles, which often carry expired CAs that nothing needs.
func (c *Config) Expiries() []Expiry {
	var expiries []Expiry
	for _, file := range c.Files {
		if !strings.HasPrefix(file.Path, tlsDir) || path.Ext(file.Path) != ".crt" {
			continue
		}
		if ends := endsOfValidity(file.content); len(ends) > 0 {
			expiries = append(expiries, Expiry{File: file, At: slices.MinFunc(ends, time.Time.Compare)})
		}
	}
	slices.SortStableFunc(expiries, func(a, b Expiry) int { return a.At.Compare(b.At) })
	return expiries
}

func endsOfValidity(bundle []byte) []time.Time {
	var ends []time.Time
	for {
		block, rest := pem.Decode(bundle)
		if block == nil {
			return ends
		}
		bundle = rest
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			ends = append(ends, certificate.NotAfter)
		}
	}
}
