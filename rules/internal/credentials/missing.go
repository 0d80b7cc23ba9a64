package credentials

import (
	"fmt"
	"slices"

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
	Summary:  "the install directory lacks a Secret, a token issuer or a signing key that the operators need to log in to the cloud",
	Why:      "The operators cannot authenticate to the cloud, so no workers are created and the install times out.",
	Fix:      "Copy both the manifests/ and the tls/ directory that ccoctl created into the install directory.",
	FixInRound: "The installer left out a Secret or a signing key. Check credentialsMode in the install-config, and see " +
		"pkg/asset/manifests/openshift.go and pkg/asset/tls/boundsasigningkey.go.",
	DefaultSeverity: lint.Warning,
	Notes: "A service account issuer without its signing key is an error with credentialsMode: Manual, and otherwise a warning. " +
		"With manual credentials, each operator's Secret is needed unless its capability is disabled. If none has been added yet, " +
		"that is info until the Ignition configs are created, and repeat does not report it. With any other mode, the root Secret " +
		"in kube-system is needed. A directory whose Secrets have been removed is not checked.",
	Auxiliary: true,
	On:        input.Generations,
	Reads: []manifest.Filter{
		{Group: "config.openshift.io", Kind: "Authentication"},
		{Group: "operator.openshift.io", Kind: "CloudCredential"},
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
	checkIssuer(p, g)
	switch {
	case lookup.MayHaveLost(g, "Secret"):
	case !isManual(g):
		checkRootSecret(p, g)
	case g.Kind != input.Round: // the installer never writes the operators' Secrets
		checkOperatorSecrets(p, g)
	}
}

// checkSigningKey reports a custom token issuer whose signing key is not in the directory.
func checkSigningKey(p *lint.Pass, g *cluster.Generation) {
	issuer := customIssuer(g)
	if issuer == nil {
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
	if isManual(g) {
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

// customIssuer returns the cluster's service account issuer, or nil if it has the default one.
func customIssuer(g *cluster.Generation) *manifest.Node {
	authentication := lookup.Find(g, "config.openshift.io", "Authentication")
	if authentication == nil {
		return nil
	}
	issuer := authentication.Root.Get("spec.serviceAccountIssuer")
	if issuer.IsEmpty() || issuer.Text() == "https://kubernetes.default.svc" {
		return nil
	}
	return issuer
}

// checkIssuer reports Secrets that log in with tokens which the cloud has no way to verify.
func checkIssuer(p *lint.Pass, g *cluster.Generation) {
	added := addedSecrets(g)
	first := slices.IndexFunc(added, usesTokens)
	if first < 0 || customIssuer(g) != nil || lookup.MayHaveLost(g, "Authentication") {
		return
	}
	p.Report(lint.Finding{
		Subject:  "Authentication",
		Message:  "the operators' Secrets log in with tokens, but no Authentication sets spec.serviceAccountIssuer, so the cloud trusts none of them",
		Location: lint.AtNode(added[first].Root.Get("metadata.name")),
		Fix:      "Copy cluster-authentication-02-config.yaml from ccoctl's manifests/ too.",
	})
}

func checkRootSecret(p *lint.Pass, g *cluster.Generation) {
	name := clouds[lookup.Platform(g)].rootSecret
	if name == "" || g.Extent < cluster.Complete {
		return
	}
	if lookup.Named(g, "", "Secret", "kube-system", name) != nil {
		p.Checked()
		return
	}
	finding := lint.Finding{
		Subject:  "Secret kube-system/" + name,
		Message:  fmt.Sprintf("credentialsMode is not Manual, but the Secret kube-system/%s is missing, so no operator gets credentials", name),
		Location: lint.AtNode(lookup.Setting(g, "credentialsMode")),
		Fix:      "Restore openshift/99_cloud-creds-secret.yaml, or set credentialsMode: Manual in the install-config and add each operator's Secret.",
	}
	if g.Kind == input.Round {
		finding.Severity = lint.Error
	}
	p.Report(finding)
}

// checkOperatorSecrets reports each Secret that manual credentials lack.
func checkOperatorSecrets(p *lint.Pass, g *cluster.Generation) {
	mode := lint.AtNode(lookup.Setting(g, "credentialsMode"))
	operators := clouds[lookup.Platform(g)].operators
	if len(operators) == 0 {
		return
	}
	if len(addedSecrets(g)) == 0 && !hasMisplacedSecret(g, operators) {
		// That is how the installer leaves the directory, unless the user has gone on to the next step.
		severity := lint.Warning
		if g.Input.Stage == input.StageManifests && customIssuer(g) == nil {
			severity = lint.Info
		}
		p.Report(lint.Finding{
			Severity:  severity,
			Subject:   "Machine API",
			Predicate: fmt.Sprintf("credentialsMode is Manual, but the Secret %s/%s and those of the other operators have not been added yet", operators[0].namespace, operators[0].name),
			Location:  mode,
			Fix:       "Before you install, create the Secrets for the release's CredentialsRequests with ccoctl, and add them to manifests/.",
		})
		return
	}
	p.Checked()
	for _, wanted := range operators {
		// Older releases have other operators.
		if wanted.find(g) != nil || !wanted.isNeeded(g) || g.Target.IsOld() {
			continue
		}
		p.Report(lint.Finding{
			Subject:   "Secret " + wanted.namespace + "/" + wanted.name,
			Predicate: "is needed with credentialsMode: Manual, but is not in the manifests",
			Location:  mode,
			Fix:       "Add a Secret for each of the release's CredentialsRequests, with the name and the namespace in its spec.secretRef.",
		})
	}
}

// hasMisplacedSecret reports whether a Secret has the name of an operator's, as when it was given the namespace of its CredentialsRequest.
func hasMisplacedSecret(g *cluster.Generation, operators []operatorSecret) bool {
	for _, object := range lookup.ToBeCreated(g) {
		for _, wanted := range operators {
			if object.Is("", "Secret") && object.Name == wanted.name {
				return true
			}
		}
	}
	return false
}
