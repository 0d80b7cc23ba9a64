package schema

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const machineNamespace = "openshift-machine-api"

// judgeCreation finds what a tool such as oc would put right, and the bootstrap does not.
func (in *Validation) judgeCreation() {
	if !in.IsFinal {
		return
	}
	if version := in.object.Root.Get("metadata.resourceVersion"); !version.IsEmpty() {
		in.add(Rejected, version, "an object that has a resourceVersion cannot be created; remove it")
	}
	switch namespace := in.object.Root.Get("metadata.namespace"); {
	case !in.kind.namespaced || namespace.IsUnknown():
	case in.object.Group == machineGroup && namespace.Text() != machineNamespace:
		in.add(Rejected, namespace, "its namespace must be %s, the only one that Machine API watches", machineNamespace)
	case namespace.IsEmpty() && !in.object.InMachineGroup(): // the installer gives Cluster API's objects theirs
		in.add(Rejected, namespace, "it needs a namespace, since an install has no default one")
	}
}

func (in *Validation) judgeMetadata() {
	metadata := in.object.Root.Key("metadata")
	name := metadata.Key("name")
	if name.IsEmpty() && metadata.Key("generateName").IsEmpty() && !name.IsUnknown() && !in.object.IsPartial {
		in.add(Missing, name, ".metadata.name is required, and is missing")
	}
	switch {
	case in.object.Group == "rbac.authorization.k8s.io":
		in.judgeText(name, content.IsPathSegmentName, "may hold no / and no %")
	case in.object.Is("", "Namespace"), in.object.Is("", "Service"):
		in.judgeText(name, content.IsDNS1123Label, labelAdvice)
	default:
		in.judgeText(name, func(text string) []string { return apivalidation.NameIsDNSSubdomain(text, false) },
			"may hold only lower-case letters, digits, - and ., must start and end with a letter or a digit, and has at most 253 characters")
	}
	if in.kind.namespaced {
		in.judgeText(metadata.Key("namespace"), content.IsDNS1123Label, labelAdvice)
	}
	for _, annotation := range entriesOf(metadata.Key("annotations")) {
		in.judgeKey(annotation, strings.ToLower(annotation.Name()))
	}
	in.judgeLabels(metadata.Key("labels"))
	if in.object.InMachineGroup() {
		in.judgeHandedLabels()
	}
}

// judgeHandedLabels takes the labels that a set hands to its Machines, and those that they hand to their Nodes.
func (in *Validation) judgeHandedLabels() {
	const cpmsTemplate = "spec.template.machines_v1beta1_machine_openshift_io"
	for _, path := range []string{"spec.selector.matchLabels", "spec.template.metadata.labels", cpmsTemplate + ".metadata.labels"} {
		in.judgeLabels(in.object.Root.Get(path))
	}
	found := len(in.Violations)
	for _, path := range []string{"spec", "spec.template.spec", cpmsTemplate + ".spec"} {
		in.judgeLabels(in.object.Root.Get(path + ".metadata.labels"))
	}
	// The machine is built all the same, and its Node goes without.
	for i := found; i < len(in.Violations); i++ {
		in.Violations[i].Class = Suspicious
	}
}

const labelAdvice = "may hold only lower-case letters, digits and -, must start and end with a letter or a digit, and has at most 63 characters"

func (in *Validation) judgeLabels(labels *manifest.Node) {
	for _, label := range entriesOf(labels) {
		// This one is the cloud's own answer, which the installer only passes on.
		if label.Name() == "machine.openshift.io/zone-group" {
			continue
		}
		in.judgeKey(label, label.Name())
		in.judgeText(label, content.IsLabelValue, "a label's value may hold only letters, digits, -, _ and ., must start and end with a letter or a digit, and has at most 63 characters")
	}
}

func (in *Validation) judgeKey(entry *manifest.Node, key string) {
	mayBeFilledIn := !in.IsFinal && strings.ContainsAny(key, "${<")
	if len(content.IsLabelKey(key)) > 0 && !mayBeFilledIn {
		in.add(Rejected, entry, "the key %.100q must be a name of up to 63 letters, digits, -, _ and ., after a domain and one / if it has any", entry.Name())
	}
	in.hasPlaceholder = in.hasPlaceholder || mayBeFilledIn
}

func (in *Validation) judgeText(node *manifest.Node, complain func(string) []string, advice string) {
	text := node.Content().Reveal()
	if node.ScalarType() == manifest.StringType && text != "" && !node.IsPlaceholder() && len(complain(text)) > 0 {
		in.add(Rejected, node, "%s is %s, but %s", nameOf(node), quote(node), advice)
	}
}

func entriesOf(node *manifest.Node) []*manifest.Node {
	if !node.IsMap() {
		return nil
	}
	return node.Children()
}
