package additions

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// This file is the part of operator-setting for identity providers. It follows the validation in openshift/cluster-authentication-operator.

// providerSections has the key that holds the settings of each type of identity provider.
var providerSections = map[string]string{
	"BasicAuth": "basicAuth", "GitHub": "github", "GitLab": "gitlab", "Google": "google", "HTPasswd": "htpasswd",
	"Keystone": "keystone", "LDAP": "ldap", "OpenID": "openID", "RequestHeader": "requestHeader",
}

func checkIdentityProviders(c objectcheck.Subject) {
	for _, provider := range c.All("spec.identityProviders[]") {
		kind := provider.Key("type")
		section, isKnown := providerSections[kind.Text()]
		if !isKnown {
			c.WarnField(kind, "is %s, but must be one of %s", objectcheck.Quote(kind), strings.Join(slices.Sorted(maps.Keys(providerSections)), ", "))
			continue
		}
		settings := provider.Key(section)
		if settings.IsEmpty() {
			c.WarnField(settings, "is required, since the type is %s", kind.Text())
			continue
		}
		switch section {
		case "htpasswd":
			checkHTPasswd(c, settings.Get("fileData.name"))
		case "ldap":
			checkLDAP(c, settings)
		case "github":
			if settings.Key("organizations").IsEmpty() && settings.Key("teams").IsEmpty() && settings.Key("hostname").IsEmpty() && provider.Key("mappingMethod").Text() != "lookup" {
				c.WarnField(settings, "must have organizations or teams, or anyone on github.com could log in")
			}
		case "openID":
			if issuer := settings.Key("issuer"); !strings.HasPrefix(issuer.Text(), "https://") || strings.Contains(issuer.Text(), "/.well-known/") {
				c.WarnField(issuer, "must be the provider's https:// URL, without /.well-known/")
			}
		}
	}
}

// notHashed matches a line of an htpasswd file whose password is not in a form that the OAuth server reads.
var notHashed = regexp.MustCompile(`(?m)^[^#:\n]+:[^${\n]`)

func checkHTPasswd(c objectcheck.Subject, name *manifest.Node) {
	if object := lookup.Named(c.Generation, "", "Secret", "openshift-config", name.Text()); object != nil {
		if users, field := object.SecretValue("htpasswd"); !field.IsMasked() && users.Matches(notHashed) {
			c.Report(lint.Warning, name, "the htpasswd file has a password that is not hashed, so that user cannot log in; use htpasswd -B")
		}
	}
}

func checkLDAP(c objectcheck.Subject, settings *manifest.Node) {
	url := settings.Key("url")
	isSecure := strings.HasPrefix(url.Text(), "ldaps://")
	if !isSecure && !strings.HasPrefix(url.Text(), "ldap://") {
		c.WarnField(url, "must start with ldap:// or ldaps://")
	}
	if insecure := settings.Key("insecure"); insecure.IsTrue() && (isSecure || !settings.Get("ca.name").IsEmpty()) {
		c.WarnField(insecure, "cannot be true with an ldaps:// URL or a ca")
	}
	if settings.Key("bindDN").IsEmpty() != settings.Get("bindPassword.name").IsEmpty() {
		c.WarnField(settings, "must have both bindDN and bindPassword, or neither")
	}
}
