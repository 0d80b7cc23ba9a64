package implied

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	configGroup        = "config.openshift.io"
	operatorGroup      = "operator.openshift.io"
	machineConfigGroup = "machineconfiguration.openshift.io"
)

// The targets that several tables share.
var (
	infrastructure    = byKind(configGroup, "Infrastructure")
	dns               = byKind(configGroup, "DNS")
	ingress           = byKind(configGroup, "Ingress")
	operatorNetwork   = target{name: "operator Network", filter: manifest.Filter{Group: operatorGroup, Kind: "Network"}}
	ingressController = byName(operatorGroup, "IngressController", "default")
	cloudConfig       = byName("", "ConfigMap", "cloud-provider-config")
	csiDriver         = pooled(byKind(operatorGroup, "ClusterCSIDriver"))

	bootstrap = target{name: "bootstrap machine", isOptional: true, machines: bootstrapMachine}
	// field-mismatch compares the masters with Cluster API, and machineset-drift compares added sets with these.
	workers = target{name: "installer's MachineSets", isOptional: true, machines: installersSets}
)

// A target is the objects that a row checks.
type target struct {
	// name is for the manual, and is the subject of a finding on an object.
	name string
	// filter selects the objects, unless machines is set. A row's paths then start at each machine's spec.
	filter   manifest.Filter
	machines func(*scope) []*cluster.Machine
	// isOptional is set if the row applies only where the object exists.
	isOptional bool
	// isPooled is set if the values may be spread over any number of objects.
	isPooled bool
}

// byKind returns the target for a kind of which a cluster has one. singleton-name checks its name.
func byKind(group, kind string) target {
	return target{name: kind, filter: manifest.Filter{Group: group, Kind: kind}}
}

// byName returns the target for one object of a kind.
func byName(group, kind, name string) target {
	hasName := func(o *manifest.Object) bool { return o.Name == name }
	return target{name: kind + " " + name, filter: manifest.Filter{Group: group, Kind: kind, Where: hasName}}
}

// machineConfigs returns the target for all the MachineConfigs of a role.
func machineConfigs(role string) target {
	hasRole := func(o *manifest.Object) bool { return o.Label(machineConfigGroup+"/role").Text() == role }
	return target{
		name:     "MachineConfigs for " + role,
		filter:   manifest.Filter{Group: machineConfigGroup, Kind: "MachineConfig", Where: hasRole},
		isPooled: true,
	}
}

// infraCluster returns the target for a CAPI infrastructure cluster. A user-provisioned install has none, nor do releases with Terraform.
func infraCluster(kind string) target {
	return byKind("infrastructure.cluster.x-k8s.io", kind).optional()
}

func pooled(t target) target {
	t.isPooled = true
	return t
}

func (t target) optional() target {
	t.isOptional = true
	return t
}

func bootstrapMachine(s *scope) []*cluster.Machine {
	if s.Bootstrap == nil || !s.Bootstrap.IsReadable() {
		return nil
	}
	return []*cluster.Machine{s.Bootstrap}
}

func installersSets(s *scope) []*cluster.Machine {
	var sets []*cluster.Machine
	for _, m := range s.Workers {
		isInstallersSet := m.IsMachineSet() && !m.IsAddedSet() && !m.IsCAPI()
		if isInstallersSet && m.IsReadable() && m.Incomplete == "" {
			sets = append(sets, m)
		}
	}
	return sets
}

// A subject is what one finding is about: a machine, or all the objects of a target. The values of all its roots count together.
type subject struct {
	name  string
	roots []*manifest.Node
}

// find returns the target's subjects in a generation. Each has at least one root.
func (t target) find(s *scope) []subject {
	if t.machines != nil {
		var subjects []subject
		for _, m := range t.machines(s) {
			subjects = append(subjects, subject{name: m.Name, roots: []*manifest.Node{m.Spec}})
		}
		return subjects
	}
	var roots []*manifest.Node
	for _, object := range s.objectsByKind[t.filter.Kind] {
		if t.filter.Matches(object) {
			roots = append(roots, object.Root)
		}
	}
	if len(roots) == 0 {
		return nil
	}
	return []subject{{name: t.name, roots: roots}}
}

// firstRoot returns the root of the target's first object, or nil.
func (t target) firstRoot(s *scope) *manifest.Node {
	subjects := t.find(s)
	if len(subjects) == 0 {
		return nil
	}
	return subjects[0].roots[0]
}
