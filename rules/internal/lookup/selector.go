package lookup

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Selector reads a label selector. It reports false if that is invalid, as one with a placeholder is.
func Selector(node *manifest.Node) (labels.Selector, bool) {
	written := metav1.LabelSelector{MatchLabels: Labels(node.Key("matchLabels"))}
	for _, entry := range node.Key("matchExpressions").Items() {
		requirement := metav1.LabelSelectorRequirement{
			Key:      entry.Key("key").Text(),
			Operator: metav1.LabelSelectorOperator(entry.Key("operator").Text()),
		}
		for _, value := range entry.Key("values").Items() {
			requirement.Values = append(requirement.Values, value.Fingerprint())
		}
		written.MatchExpressions = append(written.MatchExpressions, requirement)
	}
	selector, err := metav1.LabelSelectorAsSelector(&written)
	return selector, err == nil && !node.IsUnknown()
}

// Labels reads a map of labels, for matching only: a value that is redacted is replaced by its fingerprint.
func Labels(node *manifest.Node) labels.Set {
	set := labels.Set{}
	for _, label := range node.Children() {
		set[label.Name()] = label.Fingerprint()
	}
	return set
}
