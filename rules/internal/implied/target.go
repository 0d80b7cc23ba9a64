package implied

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// facts are what the rows of one generation read.
type facts struct {
	*cluster.Cluster
	generation *cluster.Generation
	// given is the root of the config that the user gave, or nil.
	given  *manifest.Node
	domain string
	byKind map[string][]*manifest.Object
}

func factsOf(g *cluster.Generation) *facts {
	f := &facts{Cluster: g.Clusters[0], generation: g, byKind: map[string][]*manifest.Object{}}
	f.domain = domainOf(f.Config)
	if f.GivenConfig != nil && domainOf(f.GivenConfig) == f.domain {
		f.given = f.GivenConfig.Root
	}
	for _, object := range g.Objects {
		f.byKind[object.Kind] = append(f.byKind[object.Kind], object)
	}
	return f
}

func domainOf(config *cluster.InstallConfig) string {
	return config.Root.Get("metadata.name").Text() + "." + strings.TrimSuffix(config.Root.Key("baseDomain").Text(), ".")
}

// setting gives the values at a path of the config: the user's own, if there are any.
func (f *facts) setting(path string) []*manifest.Node {
	if f.given != nil {
		if nodes := f.given.All(path); len(nodes) > 0 {
			return nodes
		}
	}
	return f.Config.Root.All(path)
}

// A target is what a row looks at.
type target struct {
	name, kind string
	find       func(*facts) []holder
	// isOptional is set if the row holds only where the object exists.
	isOptional bool
	// isPooled is set if any object of the kind may hold the values.
	isPooled bool
}

// A holder is what one finding is about. The values of all its roots count together.
type holder struct {
	subject string
	roots   []*manifest.Node
}

func (t target) optional() target { t.isOptional = true; return t }

func objects(name, group, kind string, keeps func(*manifest.Object) bool) target {
	return target{name: name, kind: kind, find: func(f *facts) []holder {
		found := holder{subject: name}
		for _, object := range f.byKind[kind] {
			if object.Group == group && (keeps == nil || keeps(object)) {
				found.roots = append(found.roots, object.Root)
			}
		}
		if found.roots == nil {
			return nil
		}
		return []holder{found}
	}}
}

// single is a kind of which a cluster has one. Its name is singleton-name's to judge.
func single(group, kind string) target { return objects(kind, group, kind, nil) }

func named(group, kind, name string) target {
	return objects(kind+" "+name, group, kind, func(o *manifest.Object) bool { return o.Name == name })
}

func pooled(t target) target { t.isPooled = true; return t }

func machineConfigs(role string) target {
	return pooled(objects("MachineConfigs for "+role, "machineconfiguration.openshift.io", "MachineConfig", func(o *manifest.Object) bool {
		return o.Label("machineconfiguration.openshift.io/role").Text() == role
	}))
}

// infraCluster is absent from a user-provisioned install, and from releases that used Terraform.
func infraCluster(kind string) target {
	return single("infrastructure.cluster.x-k8s.io", kind).optional()
}

const (
	configGroup   = "config.openshift.io"
	operatorGroup = "operator.openshift.io"
)

var (
	infrastructure    = single(configGroup, "Infrastructure")
	dns               = single(configGroup, "DNS")
	ingress           = single(configGroup, "Ingress")
	operatorNetwork   = objects("operator Network", operatorGroup, "Network", nil)
	ingressController = named(operatorGroup, "IngressController", "default")
	cloudConfig       = named("", "ConfigMap", "cloud-provider-config")
	csiDriver         = pooled(single(operatorGroup, "ClusterCSIDriver"))

	bootstrap = target{name: "bootstrap machine", isOptional: true, find: func(f *facts) []holder {
		if f.Bootstrap == nil || f.Bootstrap.Unreadable != "" {
			return nil
		}
		return []holder{{f.Bootstrap.Name, []*manifest.Node{f.Bootstrap.Spec}}}
	}}
	// The masters are held against Cluster API by field-mismatch, and added sets against these by machineset-drift.
	workers = target{name: "installer's MachineSets", isOptional: true, find: func(f *facts) (holders []holder) {
		for _, m := range f.Workers {
			if m.Replicas != nil && !m.IsAddedSet() && !m.IsCAPI() && m.Unreadable == "" && m.Incomplete == "" {
				holders = append(holders, holder{m.Name, []*manifest.Node{m.Spec}})
			}
		}
		return holders
	}}
)
