package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A reference is a name that should belong to something in the generation.
type reference struct {
	Subject string
	manifest.Value
	// What is the kind of thing named.
	What string
	// Problem ends the message if the thing is not found. It is empty for an object that is absent from the manifests.
	Problem string
	Found   bool
	// Blank is the key that its reader needs, if what is found is a Secret with no value there.
	Blank *manifest.Node
	// MayWork is set if the thing may exist elsewhere, or if clusters install without it.
	MayWork bool
}

// referencesOf lists the generation's references. One to a Secret is left out if the installer's
// own Secrets are gone, since they are rightly stripped from whatever gets shared.
func referencesOf(g *cluster.Generation) []reference {
	r := referenceList{Cluster: g.Clusters[0], generation: g, named: map[kindAndName][]*manifest.Object{}}
	for _, object := range g.Objects {
		if !object.Is("cluster.x-k8s.io", "Machine") {
			key := kindAndName{kind: object.Kind, name: object.Name}
			r.named[key] = append(r.named[key], object)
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
	hasSet := r.CPMS != nil && !r.CPMS.Object.IsLive()
	if hasSet && r.Table.NamesItsDomains && r.Infrastructure != nil {
		for _, domain := range r.CPMS.Domains {
			r.addName("CPMS", domain.Zone, "failure domain", "which the Infrastructure does not define", r.Environment.DomainNames())
		}
	}
	return r.list
}

// commonReferences are those of every platform.
var commonReferences = []platform.ReferenceField{
	{From: "Infrastructure", Path: "spec.cloudConfig.name", To: "ConfigMap"},
	{From: "Proxy", Path: "spec.trustedCA.name", To: "ConfigMap"},
}

type kindAndName struct{ kind, name string }

// A referenceList collects the references of one generation.
type referenceList struct {
	*cluster.Cluster
	generation *cluster.Generation
	named      map[kindAndName][]*manifest.Object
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
func (r *referenceList) addName(subject string, name manifest.Value, what, problem string, existing []string) {
	if name.IsGiven() {
		found := slices.Contains(existing, name.String())
		r.list = append(r.list, reference{Subject: subject, Value: name, What: what, Problem: problem, Found: found, MayWork: true})
	}
}

// addTargets adds each name that one field of an object has.
func (r *referenceList) addTargets(subject string, from *manifest.Node, ref platform.ReferenceField) {
	if ref.IsNeeded != nil && ref.IsNeeded(from) && from.Get(ref.Path).IsEmpty() {
		r.list = append(r.list, reference{Subject: subject, Value: manifest.Value{Node: from.Get(ref.Path)}, What: ref.To})
	}
	for _, node := range from.All(ref.Path) {
		name := manifest.ValueOf(node)
		if !name.IsGiven() || r.mayBeElsewhere(ref.To, name.String()) {
			continue
		}
		target := r.find(ref.To, name.String(), manifest.IdentityOf(from).Namespace)
		found := reference{Subject: subject, Value: name, What: ref.To, Found: target != nil, MayWork: ref.IsOftenLost}
		if target != nil {
			found.Blank = blankKey(target, ref.Keys)
		}
		r.list = append(r.list, found)
	}
}

// find returns an object of a kind and name, or nil. If there are several, it prefers the one in the namespace of the reference.
func (r *referenceList) find(kind, name, namespace string) *manifest.Object {
	var found *manifest.Object
	for _, object := range r.named[kindAndName{kind: kind, name: name}] {
		if found == nil || object.Namespace == namespace {
			found = object
		}
	}
	return found
}

// blankKey returns the first of the keys that has no value in a Secret, or nil. A Secret whose data was stripped altogether has none.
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

// mayBeElsewhere reports whether an object is made later, or is of a kind that has been removed altogether.
func (r *referenceList) mayBeElsewhere(kind, name string) bool {
	switch kind {
	case "Secret":
		// The operators for machine configs and for Windows make their user data.
		return !r.generation.HasSecrets() || strings.HasSuffix(name, "-managed") || name == "windows-user-data"
	case "ConfigMap":
		return r.generation.Extent < cluster.Complete
	case "Machine":
		return len(r.MAPIMasters()) == 0
	}
	return false
}

// addInfrastructureRef adds a CAPI object's reference to its provider's object.
// It ignores the version, which on IBM Cloud the installer gets wrong to no harm.
func (r *referenceList) addInfrastructureRef(subject string, spec *manifest.Node) {
	r.addTargets(subject, spec, platform.ReferenceField{Path: "infrastructureRef.name", To: spec.Get("infrastructureRef.kind").Text()})
}

func (r *referenceList) addMachine(m *cluster.Machine) {
	// A master with no infrastructure machine is machine-missing's to report.
	if m.Owner != nil && (m.Master == nil || m.Spec != nil) {
		r.addOwner(m)
	}
	if !m.IsReadable() {
		return
	}
	if !m.IsCAPI() {
		r.addTargets(m.Name, m.Spec, platform.ReferenceField{Path: "userDataSecret.name", To: "Secret", Keys: []string{"userData"}})
	}
	for i := range r.Table.InstallerNames {
		r.addInstallerNames(m, &r.Table.InstallerNames[i])
	}
}

// addInstallerNames adds the names in one field of a machine that claim to be the installer's.
func (r *referenceList) addInstallerNames(m *cluster.Machine, field *platform.InstallerName) {
	var claimed []manifest.Value
	for _, name := range field.Read(m.View).Items {
		if r.startsWithInfraID(name.String()) {
			claimed = append(claimed, name.Value)
		}
	}
	if len(claimed) == 0 {
		return
	}
	valid, isKnown := field.Valid(m.View)
	if !isKnown {
		return
	}
	for _, name := range claimed {
		r.addName(m.Name, name, field.What, "which the installer does not create", valid)
	}
}

// startsWithInfraID reports whether a resource's name starts with the infraID. Azure names an image by a path that ends in such a name.
func (r *referenceList) startsWithInfraID(name string) bool {
	if r.InfraID == "" {
		return false
	}
	return strings.HasPrefix(name, r.InfraID+"-") || strings.Contains(name, "/images/"+r.InfraID)
}

// addOwner adds the references of a machine's CAPI Machine or MachineSet.
func (r *referenceList) addOwner(m *cluster.Machine) {
	spec := m.OwnerSpec()
	if m.Master != nil && spec.Get("infrastructureRef.kind").Text() == m.Object.Kind {
		// It is not enough that the object exists: it must be this master's.
		name := manifest.ValueOf(spec.Get("infrastructureRef.name"))
		r.list = append(r.list, reference{
			Subject: m.Name,
			Value:   name,
			What:    m.Object.Kind,
			Problem: fmt.Sprintf("but must refer to its own, %q", m.Object.Name),
			Found:   name.String() == m.Object.Name,
		})
	} else {
		r.addInfrastructureRef(m.Name, spec)
	}

	// The cluster makes a set's Cluster later, and the installer a master's user data.
	if !m.IsMachineSet() {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "clusterName", To: "Cluster"})
	} else {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "bootstrap.dataSecretName", To: "Secret"})
	}
}
