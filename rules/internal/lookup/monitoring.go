package lookup

import "github.com/manifestlint/manifestlint/lint/manifest"

// The names of the ConfigMaps that configure monitoring.
const (
	ClusterMonitoringConfig      = "cluster-monitoring-config"
	UserWorkloadMonitoringConfig = "user-workload-monitoring-config"
)

// IsMonitoringConfig reports whether an object is one of those ConfigMaps.
func IsMonitoringConfig(object *manifest.Object) bool {
	return object.Is("", "ConfigMap") && (object.Name == ClusterMonitoringConfig || object.Name == UserWorkloadMonitoringConfig)
}

// MonitoringConfig returns the settings in such a ConfigMap. They are not set if they cannot be read.
func MonitoringConfig(object *manifest.Object) *manifest.Node {
	text := object.Root.Key("data").Key("config.yaml")
	settings, _ := text.Embedded(text.Text())
	return settings
}
