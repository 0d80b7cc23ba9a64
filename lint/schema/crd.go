package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// IsCRD reports whether the object defines a kind.
func IsCRD(object *manifest.Object) bool {
	return object.Is("apiextensions.k8s.io", "CustomResourceDefinition")
}

// WithCRDs returns a library in which each CRD replaces, or adds, its kind. Of two CRDs for one kind, the later wins.
func (l *Library) WithCRDs(crds []*manifest.Object) (*Library, error) {
	extended := &Library{kinds: maps.Clone(l.kinds)}
	for _, object := range crds {
		key, defined, err := readCRD(object)
		if err != nil {
			message := fmt.Sprintf("%s cannot be used as a schema: %.200s", object, err)
			return nil, &manifest.Problem{Kind: manifest.ProblemInvalid, Position: object.Root.Position(), Message: message}
		}
		extended.kinds[key] = defined
	}
	return extended, nil
}

// readCRD returns the kind that a CRD defines, with the versions that it serves.
func readCRD(object *manifest.Object) (groupKind, *kind, error) {
	var spec apiextensionsv1.CustomResourceDefinitionSpec
	if err := json.Unmarshal(asJSON(object.Root.Key("spec")), &spec); err != nil {
		return groupKind{}, nil, err
	}
	if spec.Group == "" || spec.Names.Kind == "" || len(spec.Versions) == 0 {
		return groupKind{}, nil, errIncomplete
	}
	defined := &kind{namespaced: spec.Scope == apiextensionsv1.NamespaceScoped, versions: map[string]func() *version{}}
	for _, crdVersion := range spec.Versions {
		if crdVersion.Schema == nil || crdVersion.Schema.OpenAPIV3Schema == nil {
			return groupKind{}, nil, errIncomplete
		}
		schema, err := toStructural(crdVersion.Schema.OpenAPIV3Schema)
		if err != nil {
			return groupKind{}, nil, err
		}
		if crdVersion.Served {
			defined.versions[crdVersion.Name] = sync.OnceValue(func() *version { return newVersion(schema) })
		}
	}
	return groupKind{group: spec.Group, kind: spec.Names.Kind}, defined, nil
}

func toStructural(props *apiextensionsv1.JSONSchemaProps) (*structural.Structural, error) {
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, &internal, nil); err != nil {
		return nil, err
	}
	return structural.NewStructural(&internal)
}

var errIncomplete = errors.New("a CRD must have spec.group, spec.names.kind, and an openAPIV3Schema for each version")
