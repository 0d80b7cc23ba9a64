package platform

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A ReferenceField is a field of one kind of object that names another object of the generation.
type ReferenceField struct {
	// From and To are kinds. Path starts at the top of the object.
	From, Path, To string
	// Namespace is where the target must be: a name, or [OwnNamespace]. If it is empty, any will do.
	Namespace string
	// Keys are those that must have a value in the Secret or the ConfigMap that is named.
	Keys []string
	// IsNeeded reports whether an object must name something. It is nil if none must.
	IsNeeded func(root *manifest.Node) bool
	// MayWork is set if a cluster can install without the target, as where the installer's usual output lacks it.
	MayWork bool
}

// OwnNamespace stands for the namespace of the object that has the reference.
const OwnNamespace = "."

// secretAt returns a reference to a Secret, which must have a value for each of the keys.
func secretAt(from, path string, keys ...string) ReferenceField {
	return ReferenceField{From: from, Path: path, To: "Secret", Keys: keys}
}

// An InstallerName is a machine's field that names a cloud resource. A name there that starts with the infraID
// must be one that the installer makes. Any other name is the user's own, and cannot be checked.
type InstallerName struct {
	// What is the kind of resource, for findings.
	What string
	Pair

	// These say which names the installer makes. The methods below set them.
	suffixes      []string
	listedPaths   []string
	compute       func(*View) []string
	isWorkersOnly bool
}

// nameOf returns an InstallerName for a kind of resource of which the installer makes none. Its methods say which it does make.
func nameOf(what string, capi, mapi Source) InstallerName {
	return InstallerName{What: what, Pair: Pair{CAPI: capi, MAPI: mapi}}
}

// endingIn says that the installer's names are the infraID with each of the suffixes.
func (n InstallerName) endingIn(suffixes ...string) InstallerName {
	n.suffixes = suffixes
	return n
}

// listedAt says that the installer's names are at some paths in the infrastructure cluster's spec.
func (n InstallerName) listedAt(paths ...string) InstallerName {
	n.listedPaths = paths
	return n
}

// computedBy takes the installer's names from a function, which returns nil if the input does not say what they are.
func (n InstallerName) computedBy(compute func(*View) []string) InstallerName {
	n.compute = compute
	return n
}

// workersSubnet returns the InstallerName for a subnet. It leaves the masters to subnet-unknown, which demands more of them.
func workersSubnet(mapi Source) InstallerName {
	n := nameOf("subnet", noField, mapi)
	n.isWorkersOnly = true
	return n
}

// Valid returns the names that the installer makes. It reports false if the input does not say what they are.
func (n *InstallerName) Valid(m *View) (names []string, isKnown bool) {
	switch {
	case n.isWorkersOnly && m.IsMaster:
		return nil, false
	case n.compute != nil:
		names = n.compute(m)
	case n.listedPaths != nil:
		names = m.textsInInfraClusters(n.listedPaths)
	default:
		return m.infraIDWith(n.suffixes...), true
	}
	return names, len(names) > 0
}

func (e *Environment) infraIDWith(suffixes ...string) []string {
	var names []string
	for _, suffix := range suffixes {
		names = append(names, e.InfraID+suffix)
	}
	return names
}

func (e *Environment) textsInInfraClusters(paths []string) []string {
	var texts []string
	for _, infraCluster := range e.InfraClusters {
		for _, path := range paths {
			for _, node := range infraCluster.Key("spec").All(path) {
				texts = append(texts, node.Text())
			}
		}
	}
	return texts
}
