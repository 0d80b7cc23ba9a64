package platform

import (
	"path"
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A ReferenceField is a field of one kind of object that names another object of the generation.
type ReferenceField struct {
	From, Path, To string
	// Keys are those that must have a value in the Secret that is named.
	Keys []string
	// IsNeeded reports whether an object must name something. It is nil if none must.
	IsNeeded func(root *manifest.Node) bool
	// IsOftenLost is set where the installer's usual output lacks the target, and installs all the same.
	IsOftenLost bool
}

func secretAt(from, path string, keys ...string) ReferenceField {
	return ReferenceField{From: from, Path: path, To: "Secret", Keys: keys}
}

// A MadeName is a field in which a name that starts with the infraID must be one that the
// installer makes. Any other name is the user's own, and cannot be checked.
type MadeName struct {
	What string
	Pair
	// Names gives nil if the input does not say what is made.
	Names func(*View) []string
}

// endingIn gives the infraID with each of the endings. With none, nothing of the kind is made.
func endingIn(endings ...string) func(*View) []string {
	return func(m *View) []string {
		names := []string{}
		for _, ending := range endings {
			names = append(names, m.InfraID+ending)
		}
		return names
	}
}

// listedAt gives the names that the infrastructure cluster has at some paths of its spec.
func listedAt(paths ...string) func(*View) []string {
	return func(m *View) (names []string) {
		for _, infraCluster := range m.InfraClusters {
			for _, path := range paths {
				for _, name := range infraCluster.Key("spec").All(path) {
					names = append(names, name.Text())
				}
			}
		}
		return names
	}
}

// workersSubnet leaves the masters to subnet-unknown, which demands more of them.
func workersSubnet(where Source, listed ...string) MadeName {
	return MadeName{"subnet", Pair{MAPI: where}, func(m *View) []string {
		if m.IsMaster {
			return nil
		}
		return listedAt(listed...)(m)
	}}
}

// awsGroups allows Terraform's names in the releases that had it. The first with Cluster API
// listed both, since a filter that finds nothing is harmless beside one that does.
func awsGroups(m *View) []string {
	isNode := func(name *manifest.Node) bool { return name.Text() == m.InfraID+"-node" }
	listsBoth := slices.ContainsFunc(m.Spec.All("securityGroups[].filters[].values[]"), isNode)
	names := endingIn("-node", "-lb", "-controlplane", "-apiserver-lb")(m)
	if m.MayHaveTerraform && (listsBoth || len(m.InfraClusters) == 0) {
		names = append(names, endingIn("-master-sg", "-worker-sg")(m)...)
	}
	return names
}

// vSphereTemplates gives nil if a failure domain leaves its template to be derived.
func vSphereTemplates(m *View) (names []string) {
	for _, domain := range m.definedDomains() {
		template := domain.Get("topology.template")
		if template.IsEmpty() {
			return nil
		}
		names = append(names, path.Base(template.Text()))
	}
	return names
}

// azureImages is empty where the masters boot from the marketplace, since no gallery is made then,
// unless the workers' pool has a security type.
func azureImages(m *View) []string {
	if m.IsMaster || m.MastersSpec == nil {
		return nil
	}
	if m.MastersSpec.Get("image.resourceID").IsEmpty() && m.PoolSetting != nil && !m.PoolSetting("settings.securityType").IsEmpty() {
		return nil
	}
	return []string{m.MastersSpec.Get("image.resourceID").Text()}
}
