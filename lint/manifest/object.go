package manifest

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// Identity is what an object is known by. File names play no part.
type Identity struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// An Object is one mapping at the top of a document, or one item of a List or Template.
// Documents such as IAM policies are objects with no Kind.
type Object struct {
	Identity
	Root *Node

	// The fields below are set only for an object from a standalone file.

	// IsPartial is set if something else completes the object, as kustomize does a base, or a
	// cluster does what a policy enforces. What it lacks is then not a mistake.
	IsPartial bool
	// AppliedTogetherKey is equal for objects that are certainly applied together: those of one stream, one kustomization or one install directory.
	AppliedTogetherKey string
	// SameClusterKey is equal for objects that probably go to one cluster: they were both named, or are in one directory or one kustomization.
	SameClusterKey string
}

// Is reports whether the object has this API group and kind.
func (o *Object) Is(group, kind string) bool { return o.Kind == kind && o.Group == group }

// InMachineGroup reports whether the object is one of Machine API or of Cluster API.
func (id Identity) InMachineGroup() bool {
	return id.Group == "machine.openshift.io" || strings.HasSuffix(id.Group, "cluster.x-k8s.io")
}

// IsLive reports whether the object was read from a running cluster.
func (o *Object) IsLive() bool {
	metadata := o.Root.child("metadata")
	return metadata != nil && metadata.textOf("uid") != ""
}

// Label looks up one of the object's own labels.
func (o *Object) Label(key string) *Node { return o.Root.Get("metadata.labels").Key(key) }

// String returns the kind and the name of the object, for a message.
func (o *Object) String() string {
	return cmp.Or(strings.TrimSpace(o.Kind+" "+o.Name), "document")
}

// IdentityOf returns the identity of the object that holds the node.
func IdentityOf(n *Node) Identity { return Identify(n.root()) }

// SecretValue returns the decoded value of a Secret's key, and its node.
func (o *Object) SecretValue(key string) (secret.Text, *Node) {
	if node := o.Root.Key("stringData").Key(key); node.IsSet() {
		return secret.Hidden(secret.Mark, node.actualText()), node
	}
	node := o.Root.Key("data").Key(key)
	decoded, err := base64.StdEncoding.DecodeString(node.actualText())
	if err != nil {
		return secret.Text{}, node
	}
	return secret.Hidden(secret.Mark, string(decoded)), node
}

// Identify reads the identity of a map that is an object, even if it is nested in another.
func Identify(root *Node) Identity {
	id := Identity{Kind: root.textOf("kind")}
	if group, _, found := strings.Cut(root.textOf("apiVersion"), "/"); found {
		id.Group = group
	}
	if metadata := root.child("metadata"); metadata != nil {
		id.Namespace = metadata.textOf("namespace")
		id.Name = metadata.textOf("name")
	}
	if id.Group == "" {
		id.Kind = cmp.Or(configKindOf(root), id.Kind)
	}
	return id
}

// NewObject makes an object of a copy of a map, such as one that is nested in another object.
func NewObject(root *Node, file string) *Object { return newObject(root.clone(nil), file) }

func newObject(root *Node, file string) *Object {
	root.parent = nil
	root.ensureExtra().file = file
	return &Object{Identity: Identify(root), Root: root}
}

// EmptyObject returns an object that has only an apiVersion and a kind.
func EmptyObject(apiVersion, kind string) *Object {
	root := &Node{kind: mapKind, index: noIndex}
	root.setDefault("apiVersion", apiVersion)
	root.setDefault("kind", kind)
	return newObject(root, "")
}

// Clone returns a copy that shares no memory with the object, or with the others of its file.
func (o *Object) Clone() *Object {
	copied := *o
	copied.Root = o.Root.clone(nil)
	return &copied
}

// ObjectsOf returns the objects of some documents. A List, a Template or an array is replaced by its members.
func ObjectsOf(documents []*Node, file string) []*Object {
	var objects []*Object
	for _, document := range documents {
		members, isCollection := membersOf(document)
		if isCollection {
			objects = append(objects, ObjectsOf(members, file)...)
		} else if document.IsMap() {
			objects = append(objects, newObject(document, file))
		}
	}
	return objects
}

// membersOf returns the members of a List, a Template or an array, and reports whether the document is one of those.
func membersOf(document *Node) (members []*Node, isCollection bool) {
	if document.IsList() {
		return document.Items(), true
	}
	kind := document.textOf("kind")
	if kind == "Template" && document.Has("objects") {
		return document.Key("objects").Items(), true
	}
	itemKind, isList := strings.CutSuffix(kind, "List")
	if !isList || !document.Has("items") {
		return nil, false
	}
	members = document.Key("items").Items()
	for _, member := range members {
		// The API server leaves kind and apiVersion off the items of a typed list.
		if itemKind != "" && member.IsMap() {
			member.setDefault("kind", itemKind)
			member.setDefault("apiVersion", document.textOf("apiVersion"))
		}
	}
	return members, true
}

// setDefault adds a string to a map, unless it has the key.
func (n *Node) setDefault(key, text string) {
	if !n.Has(key) {
		n.children = append(n.children, &Node{parent: n, key: key, index: noIndex, kind: stringKind, text: text})
	}
}
