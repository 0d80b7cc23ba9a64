package schema

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const machineNamespace = "openshift-machine-api"

// A textRule is one of Kubernetes' rules for a name or a label.
type textRule struct {
	// validate returns what is wrong with a text. Its words are not shown, since they may quote the text.
	validate func(string) []string
	// format follows "must be" in a message.
	format string
}

const alphanumericEnds = "with a letter or digit at each end"

var (
	pathSegment = textRule{validate: content.IsPathSegmentName, format: `a name other than "." or "..", without "/" or "%"`}
	dnsLabel    = textRule{
		validate: content.IsDNS1123Label,
		format:   "a DNS label (up to 63 lower-case letters, digits and dashes, " + alphanumericEnds + ")",
	}
	dnsSubdomain = textRule{
		validate: func(text string) []string { return apivalidation.NameIsDNSSubdomain(text, false) },
		format:   "a DNS name (up to 253 lower-case letters, digits, dashes and dots, " + alphanumericEnds + ")",
	}
	labelValue = textRule{
		validate: content.IsLabelValue,
		format:   "a label value (up to 63 letters, digits, dashes, underscores and dots, " + alphanumericEnds + ")",
	}
)

// checkCreatable reports what a tool such as oc would correct, and the bootstrap does not.
func (v *Validation) checkCreatable() {
	if !v.IsFinal {
		return
	}
	if version := v.object.Root.Get("metadata.resourceVersion"); !version.IsEmpty() {
		v.add(Rejected, version, "metadata.resourceVersion must not be set on an object that is to be created; remove it")
	}
	namespace := v.object.Root.Get("metadata.namespace")
	if !v.kind.namespaced || namespace.IsUnknown() {
		return
	}
	switch {
	case v.object.Group == machineGroup && namespace.Text() != machineNamespace:
		v.add(Rejected, namespace, "metadata.namespace must be %s%s; Machine API watches no other namespace",
			machineNamespace, cmp.Or(butIs(namespace), ", but is missing"))
	case namespace.IsEmpty() && !v.object.InMachineGroup(): // the installer sets the namespace of Cluster API's objects
		v.add(Rejected, namespace, "metadata.namespace is required, but is missing; there is no default namespace during an install")
	}
}

// checkMetadata validates the object's name, namespace, annotations and labels.
func (v *Validation) checkMetadata() {
	metadata := v.object.Root.Key("metadata")
	name := metadata.Key("name")
	hasName := !name.IsEmpty() || name.IsUnknown() || !metadata.Key("generateName").IsEmpty()
	if !hasName && !v.object.IsPartial {
		v.addMissing(name)
	}
	v.checkText(name, nameRuleOf(v.object))
	if v.kind.namespaced {
		v.checkText(metadata.Key("namespace"), dnsLabel)
	}
	for _, annotation := range entriesOf(metadata.Key("annotations")) {
		v.checkLabelKey(annotation, strings.ToLower(annotation.Name()))
	}
	v.checkLabels(metadata.Key("labels"))
	if v.object.InMachineGroup() {
		v.checkInheritedLabels()
	}
}

func nameRuleOf(object *manifest.Object) textRule {
	switch {
	case object.Group == rbacGroup:
		return pathSegment
	case object.Is("", "Namespace"), object.Is("", "Service"):
		return dnsLabel
	default:
		return dnsSubdomain
	}
}

// checkInheritedLabels validates the labels that a set passes to its Machines, and those that they pass to their Nodes.
func (v *Validation) checkInheritedLabels() {
	const cpmsTemplate = "spec.template.machines_v1beta1_machine_openshift_io"
	for _, path := range []string{"spec.selector.matchLabels", "spec.template.metadata.labels", cpmsTemplate + ".metadata.labels"} {
		v.checkLabels(v.object.Root.Get(path))
	}
	firstOfNodes := len(v.Violations)
	for _, path := range []string{"spec", "spec.template.spec", cpmsTemplate + ".spec"} {
		v.checkLabels(v.object.Root.Get(path + ".metadata.labels"))
	}
	// The machine is built all the same, and its Node goes without the label.
	for i := firstOfNodes; i < len(v.Violations); i++ {
		v.Violations[i].Class = Suspicious
	}
}

func (v *Validation) checkLabels(labels *manifest.Node) {
	for _, label := range entriesOf(labels) {
		// This one is the cloud's own answer, which the installer only passes on.
		if label.Name() == "machine.openshift.io/zone-group" {
			continue
		}
		v.checkLabelKey(label, label.Name())
		v.checkText(label, labelValue)
	}
}

// checkLabelKey validates the key of a label or an annotation, unless it has a placeholder that may yet be filled in.
func (v *Validation) checkLabelKey(entry *manifest.Node, key string) {
	if !v.IsFinal && strings.ContainsAny(key, "${<") {
		v.hasPlaceholder = true
		return
	}
	if len(content.IsLabelKey(key)) > 0 {
		v.add(Rejected, entry,
			"the key %.100q in %s must be up to 63 letters, digits, dashes, underscores and dots, %s, and may have a prefix such as %q",
			entry.Name(), nameOf(entry.Parent()), alphanumericEnds, "example.com/")
	}
}

// checkText validates a string against a rule. Any other value, and a placeholder, is left to the walk.
func (v *Validation) checkText(node *manifest.Node, rule textRule) {
	text := node.Content()
	if node.ScalarType() != manifest.StringType || text.IsEmpty() || node.IsPlaceholder() {
		return
	}
	if len(rule.validate(text.Reveal())) > 0 {
		v.add(Rejected, node, "%s must be %s%s", nameOf(node), rule.format, butIs(node))
	}
}

// entriesOf returns the entries of a map, and nothing for any other value.
func entriesOf(node *manifest.Node) []*manifest.Node {
	if !node.IsMap() {
		return nil
	}
	return node.Children()
}
