package additions

import (
	"strings"

	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file is the part of operator-setting for the host names and certificates of the API and the routers.

// clusterDomain returns the cluster's name with its base domain, or "".
func clusterDomain(g *cluster.Generation) string {
	name := lookup.Setting(g, "metadata.name")
	base := lookup.Setting(g, "baseDomain")
	if name.IsEmpty() || base.IsEmpty() || name.IsUnknown() || base.IsUnknown() {
		return ""
	}
	return name.Text() + "." + strings.TrimSuffix(base.Text(), ".")
}

func checkIngressController(c objectcheck.Subject) {
	field := c.At("spec.domain")
	domain := field.Text()
	usual := "apps." + clusterDomain(c.Generation)
	isDefault := c.Object.Name == "default"
	if !isDefault && !c.Object.IsPartial && (field.IsEmpty() || domain == usual) {
		c.WarnField(field, `must be a domain of its own, or the operator rejects this IngressController; to change the default one, name it "default"`)
	}
	if isDefault && domain == "" && clusterDomain(c.Generation) != "" {
		domain = usual
	}
	if domain != "" && !field.IsUnknown() {
		checkCertificate(c, c.At("spec.defaultCertificate.name"), "openshift-ingress", "*."+domain)
	}
}

func checkAPICertificates(c objectcheck.Subject) {
	for _, entry := range c.All("spec.servingCerts.namedCertificates[]") {
		for _, name := range entry.Key("names").Items() {
			switch {
			case strings.HasPrefix(name.Text(), "api-int."):
				c.WarnField(name, "is the internal API's name, which must keep the cluster's own certificate")
			case strings.ContainsAny(name.Text(), ":/"):
				c.WarnField(name, "is %s, but must be a host name with no scheme or port", objectcheck.Quote(name))
			case !name.IsUnknown():
				checkCertificate(c, entry.Get("servingCertificate.name"), "openshift-config", name.Text())
			}
		}
	}
}

// checkCertificate checks the TLS Secret that a field names, if the input has it, against the host that it is to serve.
func checkCertificate(c objectcheck.Subject, field *manifest.Node, namespace, host string) {
	object := lookup.Named(c.Generation, "", "Secret", namespace, field.Text())
	if object == nil {
		return
	}
	certificate, _ := object.SecretValue("tls.crt")
	key, _ := object.SecretValue("tls.key")
	if problem := secret.CheckServingCertificate(certificate, key, host); problem != "" {
		c.WarnField(field, "names a Secret in which %s", problem)
	}
}
