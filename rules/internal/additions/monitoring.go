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
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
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

func checkMonitoring(c objectcheck.Subject) {
	known := monitoringKeys[c.Object.Name]
	text := c.At("data").Key("config.yaml")
	settings := lookup.MonitoringConfig(c.Object)
	switch {
	case known == nil:
		_, edits := manifest.Nearest(c.Object.Name, []string{lookup.ClusterMonitoringConfig})
		if edits <= 3 || c.Object.Name == "cluster-monitoring" || c.Object.Name == "monitoring-config" {
			c.WarnField(c.At("metadata.name"), "is %q, but the operator reads only %q", c.Object.Name, lookup.ClusterMonitoringConfig)
		}
	case c.Object.IsPartial:
	case !text.IsSet():
		c.WarnField(c.At("data"), `has no key "config.yaml"`)
	case !settings.IsMap() && hasSettings.MatchString(text.Text()):
		c.WarnField(text, "is not a valid YAML map")
	case !c.Generation.Target.IsOld():
		checkMonitoringKeys(c, settings, slices.Sorted(maps.Keys(known)))
		for _, component := range settings.Children() {
			if below := strings.Fields(known[component.Name()]); len(below) > 0 && component.IsMap() {
				checkMonitoringKeys(c, component, below)
			}
		}
		if enabled := settings.Key("enableUserWorkload"); enabled.IsSet() && enabled.ScalarType() != manifest.BoolType {
			c.WarnField(enabled, "must be true or false, without quotes")
		}
	}
	if c.Object.Name == lookup.UserWorkloadMonitoringConfig && c.Generation.Kind.IsGeneration() && !enablesUserWorkload(c.Generation) {
		c.Report(lint.Warning, c.At("metadata.name"), "has no effect unless "+lookup.ClusterMonitoringConfig+" has enableUserWorkload: true")
	}
}

// hasSettings matches a text with a line that is neither blank, a comment nor a document marker.
var hasSettings = regexp.MustCompile(`(?m)^\s*(?:[^\s#-]|-[^-])`)

func checkMonitoringKeys(c objectcheck.Subject, settings *manifest.Node, known []string) {
	for _, setting := range settings.Children() {
		if slices.Contains(known, setting.Name()) {
			continue
		}
		nearest, _ := manifest.Nearest(setting.Name(), known)
		c.Pass.Report(lint.Finding{
			Subject:   c.Generation.Subject(c.Object),
			Predicate: fmt.Sprintf("config.yaml has the unknown key %q, so the operator rejects it; the nearest is %q", setting.ShownName(), nearest),
			Location:  lint.AtUnknownKey(setting),
		})
	}
}

func enablesUserWorkload(g *cluster.Generation) bool {
	config := lookup.Named(g, "", "ConfigMap", "openshift-monitoring", lookup.ClusterMonitoringConfig)
	return config != nil && lookup.MonitoringConfig(config).Key("enableUserWorkload").IsTrue()
}
