package additions

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file is the part of operator-setting for monitoring. It follows pkg/manifests/types.go of
// openshift/cluster-monitoring-operator, which rejects a config with an unknown key.

// podSettings are the keys that most components have.
const podSettings = "nodeSelector resources tolerations topologySpreadConstraints "

// monitoringKeys has the top-level keys of each ConfigMap, with the keys below each. An empty list is not checked.
var monitoringKeys = map[string]map[string]string{
	lookup.ClusterMonitoringConfig: {
		"alertmanagerMain":                   podSettings + "enabled enableUserAlertmanagerConfig logLevel secrets volumeClaimTemplate",
		"enableUserWorkload":                 "",
		"http":                               "",
		"k8sPrometheusAdapter":               "",
		"kubeStateMetrics":                   podSettings + "additionalResourceLabels",
		"metricsServer":                      podSettings + "audit verbosity",
		"monitoringPlugin":                   podSettings,
		"nodeExporter":                       "collectors ignoredNetworkDevices maxProcs resources",
		"openshiftStateMetrics":              podSettings,
		"prometheusOperator":                 podSettings + "logLevel",
		"prometheusOperatorAdmissionWebhook": "resources topologySpreadConstraints",
		"telemeterClient":                    podSettings + "clusterID enabled telemeterServerURL token",
		"thanosQuerier":                      podSettings + "enableCORS enableRequestLogging logLevel",
		"userWorkload":                       "",
		"prometheusK8s": podSettings + "additionalAlertmanagerConfigs collectionProfile enforcedBodySizeLimit externalLabels logLevel " +
			"queryLogFile remoteWrite retention retentionSize volumeClaimTemplate",
	},
	lookup.UserWorkloadMonitoringConfig: {
		"alertmanager": "", "namespacesWithoutLabelEnforcement": "", "prometheus": "", "prometheusOperator": "", "thanosRuler": "",
	},
}

func isForMonitoring(object *manifest.Object) bool {
	return lookup.IsMonitoringConfig(object) || object.Namespace == "openshift-monitoring" && object.Root.Key("data").Has("config.yaml")
}

func checkMonitoring(c objectCheck) {
	known := monitoringKeys[c.object.Name]
	text := c.at("data").Key("config.yaml")
	settings := lookup.MonitoringConfig(c.object)
	switch {
	case known == nil:
		if _, edits := manifest.Nearest(c.object.Name, []string{lookup.ClusterMonitoringConfig}); edits <= len(c.object.Name)/2 {
			c.warn(c.at("metadata.name"), "is %q, but the operator reads only %q", c.object.Name, lookup.ClusterMonitoringConfig)
		}
	case c.object.IsPartial:
	case !text.IsSet():
		c.warn(c.at("data"), `has no key "config.yaml"`)
	case !settings.IsMap() && hasSettings.MatchString(text.Text()):
		c.warn(text, "is not a valid YAML map")
	case !c.generation.Target.IsOld():
		checkMonitoringKeys(c, settings, slices.Sorted(maps.Keys(known)))
		for _, component := range settings.Children() {
			if below := strings.Fields(known[component.Name()]); len(below) > 0 && component.IsMap() {
				checkMonitoringKeys(c, component, below)
			}
		}
		if enabled := settings.Key("enableUserWorkload"); enabled.IsSet() && enabled.ScalarType() != manifest.BoolType {
			c.warn(enabled, "must be true or false, without quotes")
		}
	}
	if c.object.Name == lookup.UserWorkloadMonitoringConfig && c.generation.Kind.IsGeneration() && !enablesUserWorkload(c.generation) {
		c.say(lint.Warning, c.at("metadata.name"), "has no effect unless "+lookup.ClusterMonitoringConfig+" has enableUserWorkload: true")
	}
}

// hasSettings matches a text with a line that is neither blank nor a comment.
var hasSettings = regexp.MustCompile(`(?m)^\s*[^\s#]`)

func checkMonitoringKeys(c objectCheck, settings *manifest.Node, known []string) {
	for _, setting := range settings.Children() {
		if slices.Contains(known, setting.Name()) {
			continue
		}
		nearest, _ := manifest.Nearest(setting.Name(), known)
		c.pass.Report(lint.Finding{
			Subject:   c.generation.Subject(c.object),
			Predicate: fmt.Sprintf("config.yaml has the unknown key %q, so the operator rejects it; the nearest is %q", setting.ShownName(), nearest),
			Location:  lint.AtUnknownKey(setting),
		})
	}
}

func enablesUserWorkload(g *cluster.Generation) bool {
	config := lookup.Named(g, "", "ConfigMap", "openshift-monitoring", lookup.ClusterMonitoringConfig)
	return config != nil && isTrue(lookup.MonitoringConfig(config).Key("enableUserWorkload"))
}
