package inventory

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A reference is a name that should belong to something in the generation.
type reference struct {
	Subject string
	manifest.Value
	// What is the kind of thing named.
	What  string
	Found bool
	// Blank is the key that its reader needs, if what is found is a Secret with no value there.
	Blank *manifest.Node
	// MayWork is set if the thing may exist elsewhere, or if clusters install without it.
	MayWork bool
}

// referencesOf lists the generation's references. One to a Secret is left out if the installer's
// own Secrets are gone, since they are rightly stripped from whatever gets shared.
func referencesOf(g *cluster.Generation) []reference {
	r := referenceList{Cluster: g.Clusters[0], generation: g, named: map[[2]string]*manifest.Object{}}
	for _, object := range g.Objects {
		if !object.Is("cluster.x-k8s.io", "Machine") {
			r.named[[2]string{object.Kind, object.Name}] = object
		}
	}
	for _, object := range g.Objects {
		if !object.IsLive() {
			r.addObject(object)
		}
	}
	for _, m := range r.MachinesAndTemplate() {
		if !m.Object.IsLive() {
			r.addMachine(m)
		}
	}
	if r.CPMS != nil && r.Table.NamesItsDomains && r.Infrastructure != nil && !r.CPMS.Object.IsLive() {
		for _, domain := range r.CPMS.Domains {
			r.addName("CPMS", domain.Zone, "failure domain in the Infrastructure", r.Environment.DomainNames())
		}
	}
	return r.list
}

// commonReferences are those of every platform.
var commonReferences = []platform.ReferenceField{
	{From: "Infrastructure", Path: "spec.cloudConfig.name", To: "ConfigMap"},
	{From: "Proxy", Path: "spec.trustedCA.name", To: "ConfigMap"},
}

type referenceList struct {
	*cluster.Cluster
	generation *cluster.Generation
	named      map[[2]string]*manifest.Object // by kind and name
	list       []reference
}

func (r *referenceList) addObject(object *manifest.Object) {
	switch {
	case object.Is("cluster.x-k8s.io", "Cluster"):
		r.addInfrastructureRef(object.Kind, object.Root.Key("spec"))
	case object.Is("autoscaling.openshift.io", "MachineAutoscaler"):
		target := platform.ReferenceField{Path: "spec.scaleTargetRef.name", To: "MachineSet", IsOftenLost: true}
		r.addTargets(r.Subject(object.Identity), object.Root, target)
	}
	for _, references := range [][]platform.ReferenceField{commonReferences, r.Table.References} {
		for _, ref := range references {
			if object.Kind == ref.From {
				r.addTargets(r.Subject(object.Identity), object.Root, ref)
			}
		}
	}
}

// addName adds a name that must be one of some others.
func (r *referenceList) addName(subject string, name manifest.Value, what string, existing []string) {
	if name.IsGiven() {
		r.list = append(r.list, reference{Subject: subject, Value: name, What: what, Found: slices.Contains(existing, name.String()), MayWork: true})
	}
}

func (r *referenceList) addTargets(subject string, from *manifest.Node, ref platform.ReferenceField) {
	if ref.IsNeeded != nil && ref.IsNeeded(from) && from.Get(ref.Path).IsEmpty() {
		r.list = append(r.list, reference{Subject: subject, Value: manifest.Value{Node: from.Get(ref.Path)}, What: ref.To})
	}
	for _, node := range from.All(ref.Path) {
		name := manifest.ValueOf(node)
		if !name.IsGiven() || r.mayBeElsewhere(ref.To, name.String()) {
			continue
		}
		target := r.named[[2]string{ref.To, name.String()}]
		found := reference{Subject: subject, Value: name, What: ref.To, Found: target != nil, MayWork: ref.IsOftenLost}
		if target != nil {
			found.Blank = blankKey(target, ref.Keys)
		}
		r.list = append(r.list, found)
	}
}

// blankKey gives nil for a Secret whose data has been stripped altogether.
func blankKey(object *manifest.Object, keys []string) *manifest.Node {
	if len(object.Root.Key("data").Children())+len(object.Root.Key("stringData").Children()) == 0 {
		return nil
	}
	for _, key := range keys {
		if _, node := object.SecretValue(key); node.IsEmpty() {
			return node
		}
	}
	return nil
}

// mayBeElsewhere is true of what is made later, and of kinds that have been removed altogether.
func (r *referenceList) mayBeElsewhere(kind, name string) bool {
	switch kind {
	case "Secret":
		// The operators for machine configs and for Windows make their user data.
		return !r.generation.HasSecrets() || strings.HasSuffix(name, "-managed") || name == "windows-user-data"
	case "ConfigMap":
		return r.generation.Extent < cluster.Whole
	case "Machine":
		return len(r.MAPIMasters()) == 0
	}
	return false
}

// addInfrastructureRef ignores the version, which on IBM Cloud the installer gets wrong to no harm.
func (r *referenceList) addInfrastructureRef(subject string, spec *manifest.Node) {
	r.addTargets(subject, spec, platform.ReferenceField{Path: "infrastructureRef.name", To: spec.Get("infrastructureRef.kind").Text()})
}

func (r *referenceList) addMachine(m *cluster.Machine) {
	// A master with no infrastructure machine is machine-missing's to report.
	if m.Owner != nil && (m.Master == nil || m.Spec != nil) {
		r.addOwner(m)
	}
	if m.Unreadable != "" {
		return
	}
	if !m.IsCAPI() {
		r.addTargets(m.Name, m.Spec, platform.ReferenceField{Path: "userDataSecret.name", To: "Secret", Keys: []string{"userData"}})
	}
	for i := range r.Table.MadeNames {
		made := &r.Table.MadeNames[i]
		var names []string
		for _, name := range made.Read(m.View).Items {
			// Azure names an image by a path that has the infraID in the middle.
			if r.InfraID == "" || !strings.HasPrefix(name.Text, r.InfraID+"-") && !strings.Contains(name.Text, "/images/"+r.InfraID) {
				continue
			}
			if names == nil {
				names = made.Names(m.View)
			}
			if names != nil {
				r.addName(m.Name, manifest.Value{Text: secret.Plain(name.Text), Node: name.Node}, made.What+" that the installer makes", names)
			}
		}
	}
}

func (r *referenceList) addOwner(m *cluster.Machine) {
	spec := m.OwnerSpec()
	if name := manifest.ValueOf(spec.Get("infrastructureRef.name")); m.Master != nil && spec.Get("infrastructureRef.kind").Text() == m.Object.Kind {
		r.list = append(r.list, reference{Subject: m.Name, Value: name, What: m.Object.Kind + " of its own", Found: name.String() == m.Object.Name})
	} else {
		r.addInfrastructureRef(m.Name, spec)
	}
	// The cluster makes a set's Cluster later, and the installer a master's user data.
	if m.Replicas == nil {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "clusterName", To: "Cluster"})
	} else {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "bootstrap.dataSecretName", To: "Secret"})
	}
}
