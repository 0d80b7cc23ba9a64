package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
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
	// Predicate and Fix replace the usual message and advice.
	Predicate, Fix string
}

// referencesOf lists the generation's references. One to a Secret is left out if the installer's
// own Secrets are gone, since they are rightly stripped from whatever gets shared.
func referencesOf(g *cluster.Generation) []reference {
	r := newReferenceList(g)
	for _, object := range lookup.ToBeCreated(g) {
		r.addAddedObject(object)
	}
	// The other references are to what the installer writes, and beside a config it has not run yet.
	if g.Kind == input.Config {
		return r.list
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
	{From: "Infrastructure", Path: "spec.cloudConfig.name", To: "ConfigMap", Namespace: configNamespace},
	{From: "Proxy", Path: "spec.trustedCA.name", To: "ConfigMap", Namespace: configNamespace, Keys: []string{"ca-bundle.crt"}},
}

type kindAndName struct{ kind, name string }

// A referenceList collects the references of one generation.
type referenceList struct {
	*cluster.Cluster
	generation *cluster.Generation
	named      map[kindAndName][]*manifest.Object
	byKind     map[string][]*manifest.Object
	// operatorGroups counts those of each namespace.
	operatorGroups map[string]int
	list           []reference
}

func newReferenceList(g *cluster.Generation) *referenceList {
	r := &referenceList{
		Cluster:        g.Clusters[0],
		generation:     g,
		named:          map[kindAndName][]*manifest.Object{},
		byKind:         map[string][]*manifest.Object{},
		operatorGroups: map[string]int{},
	}
	for _, object := range g.Objects {
		if object.Is("cluster.x-k8s.io", "Machine") {
			continue // a reference to a Machine means Machine API's
		}
		key := kindAndName{kind: object.Kind, name: object.Name}
		r.named[key] = append(r.named[key], object)
		r.byKind[object.Kind] = append(r.byKind[object.Kind], object)
		if object.Is(olmGroup, "OperatorGroup") {
			r.operatorGroups[object.Namespace]++
		}
	}
	return r
}

func (r *referenceList) addObject(object *manifest.Object) {
	switch {
	case object.Is("cluster.x-k8s.io", "Cluster"):
		r.addInfrastructureRef(object.Kind, object.Root.Key("spec"))
	case object.Is("autoscaling.openshift.io", "MachineAutoscaler"):
		target := platform.ReferenceField{Path: "spec.scaleTargetRef.name", To: "MachineSet", MayWork: true}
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
		if name := manifest.ValueOf(node); name.IsGiven() {
			r.addTarget(subject, name, ref)
		}
	}
}

func (r *referenceList) addTarget(subject string, name manifest.Value, ref platform.ReferenceField) {
	namespace := ref.Namespace
	if namespace == "" || namespace == platform.OwnNamespace {
		namespace = manifest.IdentityOf(name.Node).Namespace
	}
	target := r.find(ref.To, name.String(), namespace)
	if target == nil && r.mayBeElsewhere(ref.To, name.String()) {
		return
	}
	entry := reference{Subject: subject, Value: name, What: ref.To, Found: target != nil, MayWork: ref.MayWork}
	if target != nil {
		entry.Blank = blankKey(target, ref.Keys)
	}
	// A missing namespace, or a placeholder for one, is schema-violation's to report.
	if target != nil && ref.Namespace != "" && target.Namespace != namespace && manifest.ValueOf(target.Root.Get("metadata.namespace")).IsSet() {
		entry.Found = false
		entry.Blank = nil
		entry.Problem = fmt.Sprintf("which must be in namespace %q, but is in %q", namespace, target.Namespace)
	}
	r.list = append(r.list, entry)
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

// blankKey returns the first of the keys that has no value in a Secret or a ConfigMap, or nil. One whose data was stripped altogether has none.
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

// mayBeElsewhere reports whether an object that is not in the manifests is created later, or is of a kind that has been removed altogether.
func (r *referenceList) mayBeElsewhere(kind, name string) bool {
	g := r.generation
	switch kind {
	case "Secret":
		// The operators for machine configs and for Windows make their user data, and the ingress operator its certificates.
		isOperators := strings.HasSuffix(name, "-managed") || name == "windows-user-data" || strings.HasPrefix(name, "router-certs-")
		return isOperators || !g.HasSecrets()
	case "ConfigMap":
		return g.Extent < cluster.Complete
	case "Machine":
		return len(r.MAPIMasters()) == 0
	case "Namespace":
		// The installer knows its release's namespaces better than our list does, and a bug report has only some of the files.
		return isReleaseNamespace(name) || g.Kind.IsRound() || g.Kind != input.Config && g.Extent < cluster.Complete
	case "StorageClass":
		// A claim and a volume that was made by hand can share the name of a class that does not exist.
		return isReleaseStorageClass(g, name) || r.addsOperator() || len(r.byKind["PersistentVolume"]) > 0
	}
	return false
}
