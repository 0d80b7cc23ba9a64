// Package provider holds the rule on values that are each valid, and are refused together.
package provider

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Refusal is the rule provider-refusal.
var Refusal = lint.Rule{
	ID:       "provider-refusal",
	Severity: lint.Error,
	Summary:  "a Machine API webhook, or the cloud, would refuse a machine's combination of values",
	Why: "The machine is never made. During an install the webhook may not be running yet, so a MachineSet can be stored " +
		"and fail only later.",
	Fix: "Change one of the values that the message names, in every layer that has it.",
	Notes: "Live objects are not judged. A missing field or a long name is only a warning in loose input, which may be an excerpt or a pattern. " +
		"An image's architecture is known only from the other machines that use it.",
	// Its pass says only that none of a few combinations is there.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ClusterAPI),
	On:        input.Manifests,
	Check:     checkMachines,
}

// A table lists what one platform refuses, in each layer.
type table struct {
	capi, mapi []func(machine)
	// isArm says whether an instance type has an Arm processor, and images are where each layer names its image.
	isArm                func(instanceType string) bool
	capiImage, mapiImage string
}

var tables = map[string]table{"AWS": aws, "GCP": gcp, "Azure": azure, "VSphere": vsphere, "Nutanix": nutanix, "IBMCloud": ibmcloud, "PowerVS": powervs}

func checkMachines(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		refusals, known := tables[c.Platform]
		if !known {
			continue
		}
		machines := slices.DeleteFunc(c.MachinesAndTemplate(), func(m *cluster.Machine) bool { return m.Unreadable != "" || m.Object.IsLive() })
		for _, m := range machines {
			p.Checked()
			rows := refusals.mapi
			if m.IsCAPI() {
				rows = refusals.capi
			}
			for _, row := range rows {
				row(machine{Machine: m, pass: p, cluster: c, isLoose: !g.Kind.IsGeneration()})
			}
		}
		if refusals.isArm != nil {
			checkArchitectures(p, c, machines, refusals)
		}
	}
}

// A machine is what a row judges.
type machine struct {
	*cluster.Machine
	pass    *lint.Pass
	cluster *cluster.Cluster
	isLoose bool
}

func (m machine) at(path string) *manifest.Node { return m.Spec.Get(path) }

func (m machine) report(severity lint.Severity, at *manifest.Node, predicate string) {
	if at.IsUnknown() {
		m.pass.Skip("a value is a placeholder, or is masked")
		return
	}
	m.pass.Report(lint.Finding{Severity: severity, Subject: m.Name, Predicate: predicate, Location: lint.AtNode(at)})
}

func (m machine) refuse(at *manifest.Node, format string, args ...any) {
	m.report(lint.Error, at, fmt.Sprintf(format, args...))
}

// ifFinal is the severity of what a later step may yet mend in loose input, by adding a field or changing a name.
func (m machine) ifFinal() lint.Severity {
	if m.isLoose {
		return lint.Warning
	}
	return lint.Error
}

// require reports a field that is empty, unless the object is known to be incomplete.
func (m machine) require(field *manifest.Node, predicate string) {
	if field.IsEmpty() && m.Incomplete == "" && !m.Object.IsPartial {
		m.report(m.ifFinal(), field, predicate)
	}
}

// within leaves alone a field that is omitted.
func (m machine) within(field *manifest.Node, least, most int) {
	if number, isNumber := field.Int(); isNumber && (number < least || number > most) {
		m.refuse(field, "%s is %d, but must be from %d to %d", field.Name(), number, least, most)
	}
}

func (m machine) atMost(list *manifest.Node, most int) {
	if count := len(list.Items()); count > most {
		m.refuse(list, "%s has %d items, but may have at most %d", list.Name(), count, most)
	}
}

// distinct takes the text that a list's items may not share.
func (m machine) distinct(list *manifest.Node, what string, keyOf func(*manifest.Node) string) {
	seen := map[string]bool{}
	for _, item := range list.Items() {
		key := keyOf(item)
		if seen[key] {
			m.refuse(item, "%s has the %s %q twice", list.Name(), what, key)
		}
		seen[key] = true
	}
}

// isZero is true of a number that is omitted, as it is to the providers.
func isZero(field *manifest.Node) bool { return !field.IsSet() || field.Text() == "0" }
