package inventory

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// This file has the references of machines, and of Cluster API's objects.

// addInfrastructureRef adds a CAPI object's reference to its provider's object.
func (r *referenceList) addInfrastructureRef(subject string, spec *manifest.Node) {
	r.addTargets(subject, spec, platform.ReferenceField{Path: "infrastructureRef.name", To: spec.Get("infrastructureRef.kind").Text()})
	r.addInfrastructureGroup(subject, spec.Key("infrastructureRef"))
}

// addInfrastructureGroup adds the API group of such a reference, which is in apiGroup or, before v1beta2, in apiVersion.
// It ignores the version, which on IBM Cloud the installer gets wrong to no harm.
func (r *referenceList) addInfrastructureGroup(subject string, ref *manifest.Node) {
	const want = "infrastructure.cluster.x-k8s.io"
	if ref.IsEmpty() {
		return
	}
	field := ref.Key("apiGroup")
	if !field.IsSet() {
		field = ref.Key("apiVersion")
	}
	group, _, _ := strings.Cut(field.Text(), "/")
	r.list = append(r.list, reference{
		Subject:   subject,
		Value:     manifest.ValueOf(field),
		Found:     group == want,
		Predicate: fmt.Sprintf("infrastructureRef has the API group %q, but a %s is in %q", group, ref.Key("kind").Text(), want),
	})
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
		r.addInfrastructureGroup(m.Name, spec.Key("infrastructureRef"))
	} else {
		r.addInfrastructureRef(m.Name, spec)
	}

	// The cluster makes a set's Cluster later, and the installer a master's user data.
	if !m.IsMachineSet() {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "clusterName", To: "Cluster"})
		r.addIgnitionSecret(m, spec.Get("bootstrap.dataSecretName"))
	} else {
		r.addTargets(m.Name, spec, platform.ReferenceField{Path: "bootstrap.dataSecretName", To: "Secret"})
	}
}

// addIgnitionSecret adds the user data of a machine that Cluster API creates. The installer makes that Secret during "create cluster".
// It makes one for each role or, where each machine needs its own host name, one for each machine.
func (r *referenceList) addIgnitionSecret(m *cluster.Machine, field *manifest.Node) {
	name := manifest.ValueOf(field)
	if !name.IsGiven() || r.InfraID == "" || m.Role == cluster.RoleWorker {
		return
	}
	want := r.InfraID + "-master"
	if m.Role == cluster.RoleBootstrap {
		want = r.InfraID + "-bootstrap"
	} else if r.Platform == "Nutanix" {
		want = r.InfraID + "-" + m.Name
	}
	r.list = append(r.list, reference{
		Subject: m.Name,
		Value:   name,
		What:    "Secret",
		Problem: fmt.Sprintf("but the installer will create %q for it", want),
		Found:   name.String() == want,
	})
}
