package manifest

import "strings"

const policyGroup = "policy.open-cluster-management.io"

// machinesInside copies out the machine objects that a hub's object carries to other clusters.
func machinesInside(carrier *Object, file string) []*Object {
	var found []*Object
	for _, carried := range carriedBy(carrier.Root) {
		if candidate := (Object{Identity: identify(carried)}); !candidate.InMachineGroup() {
			continue
		}
		object := newObject(carried.clone(nil), file)
		object.Root.extra.batch = carrier.Root.Position().Place()
		if carrier.Group == policyGroup {
			// A policy gives only the fields that it enforces, and may speak of one object several times.
			object.Root.extra.partial = true
			object.Root.extra.batch = carried.Position().Place()
		}
		object.Root.extra.unit = object.Root.extra.batch
		found = append(found, object)
	}
	return found
}

// isSyncSetPatch reports whether a document is one entry of a Hive SyncSet's patches, kept in a file of its own.
// Its apiVersion and kind name the object to be patched.
func (o *Object) isSyncSetPatch() bool {
	return o.Root.child("patch") != nil && o.Root.child("name") != nil && o.Root.child("metadata") == nil
}

func carriedBy(root *Node) []*Node {
	switch id := identify(root); {
	case id.Group == "hive.openshift.io" && strings.HasSuffix(id.Kind, "SyncSet"):
		return root.All("spec.resources[]")
	case id.Group == "work.open-cluster-management.io" && id.Kind == "ManifestWork":
		return root.All("spec.workload.manifests[]")
	case id.Group == policyGroup && id.Kind == "ConfigurationPolicy":
		return wantedBy(root)
	case id.Group == policyGroup && id.Kind == "Policy":
		var carried []*Node
		for _, template := range root.All("spec.policy-templates[].objectDefinition") {
			carried = append(carried, carriedBy(template)...)
		}
		return carried
	}
	return nil
}

// wantedBy leaves out the objects that a ConfigurationPolicy forbids.
func wantedBy(policy *Node) []*Node {
	templates := policy.Get("spec.object-templates")
	if raw := policy.Get("spec.object-templates-raw"); raw.IsScalar() {
		templates, _ = raw.Embedded(raw.text) // one with Go templates in it is not YAML until the hub has filled it in
	}
	var wanted []*Node
	for _, template := range templates.Items() {
		if !strings.EqualFold(template.textOf("complianceType"), "mustnothave") {
			wanted = append(wanted, template.Key("objectDefinition"))
		}
	}
	return wanted
}
