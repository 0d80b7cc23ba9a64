package credentials

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// Invalid is the rule credential-invalid.
var Invalid = lint.Rule{
	ID:         "credential-invalid",
	Severity:   lint.Warning,
	Summary:    "a Secret lacks a key, has a newline after a password, or has cloud credentials that do not fit the cluster",
	Why:        "The operator that reads it cannot log in to the cloud, or looks for the cluster's resources in the wrong place.",
	Fix:        "Correct the Secret, or run ccoctl again with this cluster's name and region.",
	FixInRound: "The installer generated this Secret, so this is an installer bug. See pkg/asset/manifests/openshift.go.",
	Notes:      "It checks the operators' Secrets and the root Secret in kube-system in full. Any other Secret must have the keys of its type, and no newline after a password. No value is ever shown.",
	Auxiliary:  true,
	On:         input.GenerationsAndConfigs,
	Reads:      []manifest.Filter{{Kind: "Secret"}, {Group: "operator.openshift.io", Kind: "CloudCredential"}},
	Check:      checkCredentials,
}

func checkCredentials(p *lint.Pass, g *cluster.Generation) {
	own := clouds[lookup.Platform(g)]
	added := addedSecrets(g)
	checked := added
	if root := lookup.Named(g, "", "Secret", "kube-system", own.rootSecret); root != nil {
		checked = append([]*manifest.Object{root}, added...)
	}
	for _, object := range checked {
		if !isScrubbed(object) {
			p.Checked()
			checkKeys(p, object, own.keySets)
			checkAzureValues(p, g, object)
		}
	}
	for _, object := range lookup.All(g, "", "Secret") {
		checkNewlines(p, object)
		if keys := keysOfType[object.Root.Key("type").Text()]; keys != nil && !isScrubbed(object) && !object.IsPartial {
			checkKeys(p, object, [][]string{keys})
		}
	}
	if len(added) > 0 && g.Clusters[0].Config != nil {
		checkMode(p, g, added[0])
	}
}

// keysOfType has the keys that the API server requires in a Secret of each type.
var keysOfType = map[string][]string{
	"kubernetes.io/dockerconfigjson": {".dockerconfigjson"},
	"kubernetes.io/tls":              {"tls.crt", "tls.key"},
}

func valuesOf(object *manifest.Object) []*manifest.Node {
	return slices.Concat(object.Root.Key("data").Children(), object.Root.Key("stringData").Children())
}

// isScrubbed reports whether a Secret's values were removed, or all replaced by one text, before the directory was shared.
func isScrubbed(object *manifest.Object) bool {
	values := valuesOf(object)
	for _, value := range values {
		if !value.Content().Equal(values[0].Content()) {
			return false
		}
	}
	return len(values) != 1
}

func reportSecret(p *lint.Pass, object *manifest.Object, at *manifest.Node, predicate string) {
	location := lint.AtNode(at)
	location.Value = ""
	p.Report(lint.Finding{Subject: "Secret " + object.Namespace + "/" + object.Name, Predicate: predicate, Location: location})
}

// checkKeys reports a Secret that has none of the sets of keys in full.
func checkKeys(p *lint.Pass, object *manifest.Object, keySets [][]string) {
	var fewest []string
	for _, keys := range keySets {
		var missing []string
		for _, key := range keys {
			if _, field := object.SecretValue(key); field.IsEmpty() {
				missing = append(missing, key)
			}
		}
		if len(missing) == 0 {
			return
		}
		if fewest == nil || len(missing) < len(fewest) {
			fewest = missing
		}
	}
	if fewest != nil {
		reportSecret(p, object, valuesOf(object)[0].Parent(), "needs a value for "+strings.Join(fewest, " and "))
	}
}

var (
	// oneLineKey matches the keys whose values are used just as they are.
	oneLineKey      = regexp.MustCompile(`^(?:aws_\w+|azure_\w+|ibmcloud_api_key|bindPassword|clientSecret|(?:.*\.)?(?:username|password))$`)
	trailingNewline = regexp.MustCompile(`^[^\n]+\n$`)
)

func checkNewlines(p *lint.Pass, object *manifest.Object) {
	// The bare metal operator trims a host's credentials.
	if object.Namespace == "openshift-machine-api" && object.Root.Key("data").Has("username") {
		return
	}
	if isScrubbed(object) {
		return
	}
	for _, field := range valuesOf(object) {
		if value, _ := object.SecretValue(field.Name()); oneLineKey.MatchString(field.Name()) && value.Matches(trailingNewline) {
			reportSecret(p, object, field, fmt.Sprintf(`the value of %s ends in a newline; encode it with "echo -n"`, field.Name()))
		}
	}
}

var regionName = regexp.MustCompile(`^[a-z-]+[0-9]?\s*$`)

// checkAzureValues compares what an Azure Secret says of the cluster with the cluster.
func checkAzureValues(p *lint.Pass, g *cluster.Generation, object *manifest.Object) {
	// If that is not a region's name, the values were replaced before the directory was shared.
	if region, _ := object.SecretValue("azure_region"); !region.Matches(regionName) {
		return
	}
	c := g.Clusters[0]
	resourceGroup := ""
	if c.Infrastructure != nil {
		resourceGroup = c.Infrastructure.Root.Get("status.platformStatus.azure.resourceGroupName").Text()
	}
	for _, expected := range []struct{ key, what, value string }{
		{key: "azure_region", what: "region", value: c.Region},
		{key: "azure_resource_prefix", what: "infraID", value: c.InfraID},
		{key: "azure_resourcegroup", what: "resource group", value: resourceGroup},
	} {
		value, field := object.SecretValue(expected.key)
		isSame := value.Map(strings.TrimSpace).Map(strings.ToLower).Equal(secret.Plain(strings.ToLower(expected.value)))
		if expected.value != "" && !value.IsEmpty() && !field.IsMasked() && !isSame {
			reportSecret(p, object, field, fmt.Sprintf("%s is not the cluster's %s, %q", expected.key, expected.what, expected.value))
		}
	}
}

// checkMode compares the install-config with one of the Secrets that the user added.
func checkMode(p *lint.Pass, g *cluster.Generation, added *manifest.Object) {
	if !isManual(g) {
		p.Report(lint.Finding{
			Subject:  "credentialsMode",
			Message:  "the operators' Secrets were added, but credentialsMode is not Manual, so the credential operator will replace them",
			Location: lint.AtNode(lookup.Setting(g, "credentialsMode")),
			Fix:      "Set credentialsMode: Manual in the install-config, and create the manifests again.",
		})
	}
	group := lookup.Setting(g, "platform.azure.resourceGroupName")
	if lookup.Platform(g) == "Azure" && usesTokens(added) && group.IsEmpty() {
		p.Report(lint.Finding{
			Subject:  "resourceGroupName",
			Message:  "the operators use workload identities, but platform.azure.resourceGroupName is not set, so they have no roles in the cluster's resource group",
			Location: lint.AtNode(group),
			Fix:      "Set it in the install-config to the resource group that ccoctl created, and create the manifests again.",
		})
	}
}
