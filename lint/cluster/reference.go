package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Reference is a name that should belong to something in the generation.
type Reference struct {
	Subject string
	Value
	// What is the kind of thing named.
	What  string
	Found bool
}

// References lists the generation's references. One to a Secret is left out if the installer's
// own Secrets are gone, since they are rightly stripped from whatever gets shared.
func (g *Generation) References() []Reference {
	r := referenceList{Cluster: g.Clusters[0], names: map[string][]string{}}
	for _, object := range g.Objects {
		if !object.Is(groupCAPI, kindMachine) {
			r.names[object.Kind] = append(r.names[object.Kind], object.Name)
		}
	}
	for _, object := range g.Objects {
		if object.Is(groupCAPI, "Cluster") && !object.IsLive() {
			r.addInfrastructureRef(object.Kind, object.Root.Key("spec"))
		}
		for _, ref := range r.table.References {
			if object.Kind == ref.From && !object.IsLive() && (ref.To != kindMachine || len(r.MAPIMasters()) > 0) {
				r.addAll(r.Subject(object.Identity), object.Root.All(ref.Path), ref.To)
			}
		}
	}
	for _, m := range r.machinesAndTemplate() {
		if !m.Object.IsLive() {
			r.addMachine(m)
		}
	}
	if r.CPMS != nil && r.table.NamesItsDomains && r.infrastructure != nil && !r.CPMS.Object.IsLive() {
		for _, domain := range r.CPMS.Domains {
			r.add("CPMS", domain.Zone, "failure domain in the Infrastructure", r.forTable.DomainNames())
		}
	}
	return r.list
}

type referenceList struct {
	*Cluster
	names map[string][]string // by kind
	list  []Reference
}

func (r *referenceList) add(subject string, name Value, what string, existing []string) {
	if name.isGiven() {
		r.list = append(r.list, Reference{subject, name, what, slices.Contains(existing, name.Text)})
	}
}

func (r *referenceList) addAll(subject string, names []*manifest.Node, kind string) {
	for _, name := range names {
		// The machine-config operator makes the -managed user data later.
		if kind != "Secret" || r.hasInstallersSecrets() && !strings.HasSuffix(name.Text(), "-managed") {
			r.add(subject, valueOf(name), kind, r.names[kind])
		}
	}
}

func (r *referenceList) hasInstallersSecrets() bool {
	return slices.ContainsFunc(r.names["Secret"], func(name string) bool { return name == "master-user-data" || name == "worker-user-data" })
}

// addInfrastructureRef ignores the version, which on IBM Cloud the installer gets wrong to no harm.
func (r *referenceList) addInfrastructureRef(subject string, spec *manifest.Node) {
	r.addAll(subject, spec.All("infrastructureRef.name"), spec.Get("infrastructureRef.kind").Text())
}

func (r *referenceList) addMachine(m *Machine) {
	// A master with no infrastructure machine is machine-missing's to report.
	if m.Owner != nil && (m.Master == nil || m.Spec != nil) {
		ref := m.ownerSpec().Key("infrastructureRef")
		if m.Master != nil && ref.Key("kind").Text() == m.Object.Kind {
			r.add(m.Name, valueOf(ref.Key("name")), m.Object.Kind+" of its own", []string{m.Object.Name})
		} else {
			r.addInfrastructureRef(m.Name, m.ownerSpec())
		}
		if m.Replicas == nil { // a set's Cluster is made later, by the cluster itself
			r.addAll(m.Name, m.ownerSpec().All("clusterName"), "Cluster")
		}
	}
	if m.Unreadable != "" {
		return
	}
	if !m.IsCAPI() {
		r.addAll(m.Name, m.Spec.All("userDataSecret.name"), "Secret")
	}
	for _, made := range r.table.MadeNames {
		names := made.Names(r.forTable)
		for _, name := range made.Read(m.forTable).Items {
			if names != nil && r.InfraID != "" && strings.HasPrefix(name.Text, r.InfraID+"-") {
				r.add(m.Name, Value{Text: name.Text, Node: name.Node}, made.What+" that the installer makes", names)
			}
		}
	}
}
