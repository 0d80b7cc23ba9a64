package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// An Operator says how the control plane machine set operator compares a Machine with its template.
type Operator struct {
	// Defaults are what Machine API's webhook gives a template, before it is compared. Each has one path, and a default.
	Defaults []Source
	// FilledIn lists the other fields that the webhook fills in if they are empty. Its values for them are a worker's.
	FilledIn []string
	// AlwaysEncoded lists the lists and maps that stay in the template even if they are empty, since their Go fields lack omitempty.
	AlwaysEncoded []string
	// ComparesText is set where the operator has no Go type for the provider spec, so that unknown keys count.
	ComparesText bool
	// Pinned lists the template's fields that must be blank if there are failure domains.
	Pinned []string
	// Overridden lists the template's fields that the operator ignores if there are failure domains.
	Overridden []string
	// BootImage is a field of the provider spec that the operator does not compare in the releases of [IgnoresBootImage].
	BootImage string
	// BareNames are fields of which the operator compares only the last segment.
	BareNames []string
	// Ignores reports whether the operator clears a field of a map before it compares. It may be nil.
	Ignores func(path string, parent *manifest.Node) bool

	// compareWithDomain implements [View.CompareWithDomain]. It is needed if the table has NamesItsDomains.
	compareWithDomain func(m, template *View, domain *manifest.Node) []Match
}

// IgnoresBootImage has the releases whose operator leaves a master alone if only its boot image differs. See commit 5eecf1b1 of
// openshift/cluster-control-plane-machine-set-operator.
var IgnoresBootImage = release.Since("4.21")

// HasWebhook reports whether Machine API's webhook encodes a new Machine's spec again, as the operator does its template.
func (o *Operator) HasWebhook() bool { return len(o.Defaults) > 0 }

// DefaultedPaths lists the fields of Defaults.
func (o *Operator) DefaultedPaths() []string {
	var paths []string
	for i := range o.Defaults {
		paths = append(paths, o.Defaults[i].firstPath())
	}
	return paths
}

// DefaultAt returns the value that the webhook gives a template that omits a field, or "".
func (o *Operator) DefaultAt(path string, template *View) string {
	for i := range o.Defaults {
		if o.Defaults[i].firstPath() == path {
			text, _ := o.Defaults[i].selector.Default(template)
			return template.withInfraID(text)
		}
	}
	return ""
}

// secretDefaults returns the two defaults that the webhook has on most platforms.
func secretDefaults(credentials string) []Source {
	return []Source{at("userDataSecret.name").or("worker-user-data"), at("credentialsSecret.name").or(credentials)}
}
