package additions

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// CloudConfig is the rule cloud-config-invalid.
var CloudConfig = lint.Rule{
	ID:         "cloud-config-invalid",
	Severity:   lint.Warning,
	Summary:    "the cloud provider's config cannot be read, or has an option that is misspelled or in the wrong section",
	Why:        "The cloud controller ignores an option that it does not know in a section, and does not start if it cannot read the file.",
	Fix:        "Edit data.config in manifests/cloud-provider-config.yaml as the message describes.",
	FixInRound: "The installer generated this config, so this is an installer bug. See pkg/asset/manifests/cloudproviderconfig.go.",
	Notes:      "The options of AWS, GCP and OpenStack are known. Any other option is accepted, since a later release may have it.",
	Auxiliary:  true,
	On:         input.Generations,
	Reads:      cloudConfigChecks.Reads(),
	Check:      cloudConfigChecks.Run,
}

var cloudConfigChecks = objectcheck.Parts{{Filter: manifest.Filter{Kind: "ConfigMap", Where: isCloudConfig}, Check: checkCloudConfig}}

func isCloudConfig(object *manifest.Object) bool { return object.Name == "cloud-provider-config" }

// cloudOptions has the options of each section, by platform. Sections are in lower case, since their case does not count.
var cloudOptions = map[string]map[string]string{
	"AWS": {
		"global": `DisableSecurityGroupIngress ElbSecurityGroup KubernetesClusterID KubernetesClusterTag NLBSecurityGroupMode NodeIPFamilies
			Region RoleARN RouteTableID SubnetID VPC Zone ClusterServiceLoadBalancerHealthProbeMode ClusterServiceSharedLoadBalancerHealthProbePort`,
		"serviceoverride": "Service Region URL SigningRegion SigningMethod SigningName",
	},
	"GCP": {
		"global": `api-endpoint external-instance-groups-prefix firewall-rules-management local-zone multizone network-name
			network-project-id node-instance-prefix node-tags project-id regional subnetwork-name token-url`,
	},
	"OpenStack": {
		"global": "auth-url ca-file cloud clouds-file region secret-name secret-namespace tls-insecure use-clouds",
		"loadbalancer": `availability-zone cascade-delete create-monitor enable-ingress-hostname enabled flavor-id floating-network-id
			floating-subnet floating-subnet-id floating-subnet-tags ingress-hostname-suffix internal-lb lb-method lb-provider
			manage-security-groups max-shared-lb member-subnet-id monitor-delay monitor-max-retries monitor-max-retries-down
			monitor-timeout network-id provider-requires-serial-api-calls subnet-id use-octavia`,
		"loadbalancerclass": "floating-network-id floating-subnet floating-subnet-id floating-subnet-tags member-subnet-id network-id subnet-id",
		"networking":        "address-sort-order internal-network-name ipv6-support-disabled public-network-name",
		"metadata":          "search-order",
		"blockstorage":      "bs-version ignore-volume-az node-volume-attach-limit rescan-on-resize trust-device-path",
	},
}

func checkCloudConfig(c objectcheck.Subject) {
	config := c.At("data.config")
	own := lookup.Platform(c.Generation)
	if config.IsEmpty() || config.IsUnknown() {
		return
	}
	if (own == "Azure" || own == "Nutanix") && !config.Content().IsHidden() && !json.Valid([]byte(config.Text())) {
		c.WarnField(config, "is not valid JSON; look for a missing or a trailing comma")
	}
	if _, err := config.Embedded(config.Text()); own == "VSphere" && err != nil && !strings.HasPrefix(strings.TrimSpace(config.Text()), "[") {
		c.WarnField(config, "is not valid YAML")
	}
	sections := cloudOptions[own]
	if sections == nil {
		return
	}
	values := map[string]lookup.CloudOption{}
	for _, option := range lookup.CloudOptions(config) {
		values[option.Name] = option
		if problem := optionProblem(option, sections); problem != "" {
			reportOption(c, option, problem)
		}
	}
	if provider := values["lb-provider"]; provider.Value == "ovn" && values["lb-method"].Value != "SOURCE_IP_PORT" {
		reportOption(c, provider, `lb-provider is "ovn", which works only with lb-method = "SOURCE_IP_PORT"`)
	}
}

func reportOption(c objectcheck.Subject, option lookup.CloudOption, predicate string) {
	c.Pass.Report(lint.Finding{Subject: c.Generation.Subject(c.Object), Predicate: predicate, Location: manifest.Location{Object: c.Object.Identity, Position: option.Position}})
}

// optionProblem says what is wrong with one line, or returns "".
func optionProblem(option lookup.CloudOption, sections map[string]string) string {
	if option.Name == "" {
		return "a line of the config is neither a [Section] nor name = value"
	}
	section := strings.ToLower(option.Section)
	if hasOption(sections[section], option.Name) {
		return ""
	}
	for _, other := range slices.Sorted(maps.Keys(sections)) {
		if hasOption(sections[other], option.Name) {
			return fmt.Sprintf("%s is in the section [%.30s], but is read only from [%s]", option.Name, option.Section, other)
		}
	}
	withDashes := strings.ReplaceAll(option.Name, "_", "-")
	if nearest, edits := manifest.Nearest(withDashes, strings.Fields(sections[section])); nearest != "" && edits <= len(nearest)/8 {
		return fmt.Sprintf("[%s] has the unknown option %q; did you mean %q?", option.Section, option.Name, nearest)
	}
	return ""
}

func hasOption(names, name string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(names)), strings.ToLower(name))
}
