package additions

import (
	"strings"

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

func checkIngressController(c objectCheck) {
	field := c.at("spec.domain")
	domain := field.Text()
	usual := "apps." + clusterDomain(c.generation)
	isDefault := c.object.Name == "default"
	if !isDefault && !c.object.IsPartial && (field.IsEmpty() || domain == usual) {
		c.warn(field, `must be a domain of its own, or the operator rejects this IngressController; to change the default one, name it "default"`)
	}
	if isDefault && domain == "" && clusterDomain(c.generation) != "" {
		domain = usual
	}
	if domain != "" && !field.IsUnknown() {
		checkCertificate(c, c.at("spec.defaultCertificate.name"), "openshift-ingress", "*."+domain)
	}
}

func checkAPICertificates(c objectCheck) {
	for _, entry := range c.all("spec.servingCerts.namedCertificates[]") {
		for _, name := range entry.Key("names").Items() {
			switch {
			case strings.HasPrefix(name.Text(), "api-int."):
				c.warn(name, "is the internal API's name, which must keep the cluster's own certificate")
			case strings.ContainsAny(name.Text(), ":/"):
				c.warn(name, "is %s, but must be a host name with no scheme or port", quoted(name))
			case !name.IsUnknown():
				checkCertificate(c, entry.Get("servingCertificate.name"), "openshift-config", name.Text())
			}
		}
	}
}

// checkCertificate checks the TLS Secret that a field names, if the input has it, against the host that it is to serve.
func checkCertificate(c objectCheck, field *manifest.Node, namespace, host string) {
	object := lookup.Named(c.generation, "", "Secret", namespace, field.Text())
	if object == nil {
		return
	}
	certificate, _ := object.SecretValue("tls.crt")
	key, _ := object.SecretValue("tls.key")
	if problem := secret.CheckServingCertificate(certificate, key, host); problem != "" {
		c.warn(field, "names a Secret in which %s", problem)
	}
}
