// Package additions holds the rules on the cluster configuration that users most often add to an install directory.
// Package nodes has those on MachineConfigs.
package additions

const (
	configGroup      = "config.openshift.io"
	operatorGroup    = "operator.openshift.io"
	performanceGroup = "performance.openshift.io"
	storageGroup     = "storage.k8s.io"
)
