package rehearse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
)

// This file groups the manifest changes, and orders them by what a reviewer must know.

// A changeGroup is one change, in all the layers and configs that have it.
type changeGroup struct {
	// topic is empty unless the changes are of something that is named alike on every platform.
	topic   string
	changes []Change
	rank    changeRank
}

// A changeRank orders the groups. The lowest comes first.
type changeRank int

const (
	missesLayerRank changeRank = iota
	removalRank
	topicRank
	machineRank
	networkOrPermissionRank
	otherValueRank
	newObjectRank
	newValueRank
	metadataRank
	// emptyRank is for a field that comes or goes with no value, and for a change of order.
	emptyRank
)

// topics match the fields of a machine that change most often, and cost most if they change by mistake.
var topics = []struct {
	name  string
	field *regexp.Regexp
}{
	{name: "boot image", field: regexp.MustCompile(`(?i)(^|\.)(ami|image|imageRef)(\.|$)`)},
	{name: "instance type", field: regexp.MustCompile(`^(instanceType|vmSize|machineType|flavor|profile|systemType)$`)},
}

// networkOrPermission matches the kinds and the fields that decide who can reach or do what.
var networkOrPermission = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)network|subnet|cidr|dns|ingress|proxy|loadbalancer|firewall|security|rule|port\b|` +
		`role|iam|identity|credential|secret|account|polic|cloud-provider|infrastructure|Cluster\b`)
})

// groupChanges returns the changes that are worth a card, the most important first. It leaves out what started or
// stopped varying, which a finding reports, and the embedded install-config, which only echoes the input and its defaults.
func groupChanges(all []Change) []*changeGroup {
	var groups []*changeGroup
	groupByKey := map[string]*changeGroup{}
	for _, change := range all {
		if change.Category != Changed || isEcho(change) {
			continue
		}
		keys := groupKeysOf(change)
		var group *changeGroup
		for _, key := range keys {
			group = cmp.Or(group, groupByKey[key])
		}
		if group == nil {
			group = &changeGroup{topic: topicOf(change), rank: emptyRank}
			groups = append(groups, group)
		}
		group.changes = append(group.changes, change)
		group.rank = min(group.rank, rankOf(change))
		for _, key := range keys {
			groupByKey[key] = cmp.Or(groupByKey[key], group)
		}
	}
	slices.SortStableFunc(groups, compareGroups)
	return groups
}

func compareGroups(a, b *changeGroup) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(b.configs()), len(a.configs())))
}

func (g *changeGroup) configs() []string {
	var labels []string
	for _, change := range g.changes {
		labels = append(labels, change.Series...)
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

func isEcho(change Change) bool {
	for _, object := range change.Objects {
		if object.Name != "cluster-config-v1" {
			return false
		}
	}
	return len(change.Objects) > 0 && !change.isWholeObject()
}

// groupKeysOf returns texts of which the same change in another layer or config shares at least one.
func groupKeysOf(change Change) []string {
	if topic := topicOf(change); topic != "" {
		return []string{topic}
	}
	direction := fmt.Sprint(change.isAddition(), change.isRemoval())
	if change.isWholeObject() {
		return []string{direction + lint.WithoutIndexOrZone(change.Field)}
	}
	keys := []string{direction + shortField(change.Field)}
	// The layers often name one setting differently, but give it the same values.
	before := joinVariants(change.Before)
	after := joinVariants(change.After)
	if diff.IsDistinctive(before) || diff.IsDistinctive(after) {
		keys = append(keys, before+" → "+after)
	}
	return keys
}

// shortField returns a field without its indexes, and without the path to a machine's own settings, which differs by layer.
func shortField(field string) string {
	field = strings.ReplaceAll(fieldpath.WithoutIndexes(field), "[]", "")
	if _, inSpec, found := strings.Cut(field, ".providerSpec.value."); found {
		return inSpec
	}
	for _, prefix := range []string{".spec.template.spec.", ".spec.", "."} {
		if rest, found := strings.CutPrefix(field, prefix); found {
			return rest
		}
	}
	return field
}

func isOfMachine(change Change) bool {
	for _, object := range change.Objects {
		if object.InMachineGroup() && strings.Contains(object.Kind, "Machine") {
			return true
		}
	}
	return len(change.Objects) == 0 // a summary, such as the number of workers
}

func topicOf(change Change) string {
	if !isOfMachine(change) || change.isWholeObject() || isWithoutValue(change) {
		return ""
	}
	for _, topic := range topics {
		if topic.field.MatchString(shortField(change.Field)) {
			return topic.name
		}
	}
	return ""
}

// isWithoutValue reports whether a field is absent or zero on both sides.
func isWithoutValue(change Change) bool {
	for _, variant := range slices.Concat(change.Before, change.After) {
		if !zeroValue.MatchString(variant.Value) {
			return false
		}
	}
	return change.isAddition() || change.isRemoval()
}

// zeroValue matches a value in flow style that has only keys, and empty or zero scalars.
var zeroValue = regexp.MustCompile(`^(\(absent\)|([][{}, ]|\w+:|""|\b0\b|false|null)*)$`)

func rankOf(change Change) changeRank {
	switch {
	case change.OrderOnly || isWithoutValue(change):
		return emptyRank
	case len(change.Misses) > 0:
		return missesLayerRank
	case topicOf(change) != "":
		return topicRank
	case change.isRemoval():
		return removalRank
	case strings.Contains(change.Field, ".metadata."):
		return metadataRank
	case change.isWholeObject():
		return newObjectRank
	case isOfMachine(change):
		return machineRank
	case networkOrPermission().MatchString(change.Objects[0].Label + " " + change.Field):
		return networkOrPermissionRank
	case change.isAddition():
		return newValueRank
	default:
		return otherValueRank
	}
}
