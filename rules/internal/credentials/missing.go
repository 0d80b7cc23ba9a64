package credentials

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// Missing is the rule credential-missing.
var Missing = lint.Rule{
	ID:       "credential-missing",
	Severity: lint.Error,
	Summary:  "the install directory lacks a signing key or a Secret that manual cloud credentials need",
	Why:      "The operators cannot authenticate to the cloud, so no workers are created and the install times out.",
	Fix:      "Copy both the manifests/ and the tls/ directory that ccoctl created into the install directory.",
	FixInRound: "The installer set a service account issuer but wrote no signing key. Check credentialsMode in the install-config, " +
		"and see pkg/asset/tls/boundsasigningkey.go.",
	Notes: "A service account issuer without its signing key is an error with credentialsMode: Manual, and otherwise a " +
		"warning. A missing Machine API Secret is info, because the installer never writes one; repeat does not report it. A " +
		"directory whose Secrets have been removed is not checked.",
	Auxiliary: true,
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Authentication"},
		{Group: "", Kind: "Secret"},
	},
	Check: checkMissing,
}

const signingKey = "tls/bound-service-account-signing-key.key"

func checkMissing(p *lint.Pass, g *cluster.Generation) {
	if g.Extent < cluster.CoreFilesOnly || !g.HasSecrets() {
		return
	}
	checkSigningKey(p, g)
	// The installer never writes this Secret, so a round always lacks it.
	if g.Kind != input.Round {
		checkMachineSecret(p, g)
	}
}

// checkSigningKey reports a custom token issuer whose signing key is not in the directory.
func checkSigningKey(p *lint.Pass, g *cluster.Generation) {
	authentication := lookup.Find(g, "config.openshift.io", "Authentication")
	if authentication == nil {
		return
	}
	issuer := authentication.Root.Get("spec.serviceAccountIssuer")
	if issuer.IsEmpty() || issuer.Text() == "https://kubernetes.default.svc" {
		return
	}
	for _, file := range g.Files {
		if file.Name == signingKey {
			p.Checked()
			return
		}
	}

	// Only with manual credentials do the operators log in with these tokens. Otherwise the generated key can be published later.
	severity := lint.Warning
	if g.Clusters[0].Config.Root.Key("credentialsMode").Text() == "Manual" {
		severity = lint.Error
	}
	p.Report(lint.Finding{
		Severity: severity,
		Subject:  "Authentication",
		Predicate: "spec.serviceAccountIssuer is set, but " + signingKey + " is missing; " +
			"tokens will be signed with a key that the issuer does not publish",
		Location: lint.At(manifest.Value{Node: issuer}),
	})
}

// checkMachineSecret reports manual credentials without the Secret that Machine API logs in with.
func checkMachineSecret(p *lint.Pass, g *cluster.Generation) {
	c := g.Clusters[0]
	mode := c.Config.Root.Key("credentialsMode")
	if mode.Text() != "Manual" || lookup.MayHaveLost(g, "Secret") {
		return
	}
	masters := c.MAPIMasters()
	if len(masters) == 0 || !masters[0].MAPI.IsReadable() {
		return
	}
	name := masters[0].MAPI.Spec.Get("credentialsSecret.name")
	if name.IsEmpty() {
		return
	}
	for _, secret := range lookup.All(g, "", "Secret") {
		if secret.Name == name.Text() && isInMachineAPINamespace(secret) {
			p.Checked()
			return
		}
	}
	p.Report(lint.Finding{
		Severity:  lint.Info,
		Subject:   "Machine API",
		Predicate: fmt.Sprintf("credentialsMode is Manual, but the Secret openshift-machine-api/%s has not been added yet", name.Text()),
		Location:  lint.AtNode(name),
		Related:   []lint.Related{{Location: lint.AtNode(mode), Message: "credentialsMode in the install-config"}},
		Fix:       "Before you install, create the Secrets for the release's CredentialsRequests with ccoctl, and add them to manifests/.",
	})
}
