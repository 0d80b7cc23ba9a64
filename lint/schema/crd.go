package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// IsCRD reports whether the object defines a kind.
func IsCRD(object *manifest.Object) bool {
	return object.Is("apiextensions.k8s.io", "CustomResourceDefinition")
}

// WithCRDs returns a library in which the CRDs replace, or add, their kinds. For each feature set, a kind gets
// the last CRD that is meant for it, or else the last that is meant for the default one, or else the last of all.
func (l *Library) WithCRDs(crds []*manifest.Object) (*Library, error) {
	definitions := map[groupKind][]*definition{}
	for _, object := range crds {
		d, err := readCRD(object)
		if err != nil {
			message := fmt.Sprintf("%s cannot be used as a schema: %.200s", object, err)
			return nil, &manifest.Problem{Kind: manifest.ProblemInvalid, Position: object.Root.Position(), Message: message}
		}
		definitions[d.key] = append(definitions[d.key], d)
	}
	extended := &Library{kinds: maps.Clone(l.kinds)}
	for key, candidates := range definitions {
		extended.kinds[key] = kindOf(candidates)
	}
	return extended, nil
}

// A definition is what one CRD says.
type definition struct {
	key        groupKind
	namespaced bool
	// installedIn has the feature sets that the CRD is meant for.
	installedIn release.Set
	// schemas are those of the versions that it serves.
	schemas map[string]*structural.Structural
}

// kindOf returns the kind that some CRDs define.
func kindOf(candidates []*definition) *kind {
	fallback := cmp.Or(lastFor(release.Default, candidates), candidates[len(candidates)-1])
	k := &kind{namespaced: fallback.namespaced, origin: fromUser, versions: map[string]*history{}}
	for _, featureSet := range release.FeatureSets {
		chosen := cmp.Or(lastFor(featureSet, candidates), fallback)
		for name, schema := range chosen.schemas {
			if k.versions[name] == nil {
				k.versions[name] = &history{}
			}
			k.versions[name].add(featureSet.Set(), func() *structural.Structural { return schema })
		}
	}
	return k
}

// lastFor returns the last CRD that is meant for a feature set, or nil.
func lastFor(featureSet release.FeatureSet, candidates []*definition) *definition {
	for _, d := range slices.Backward(candidates) {
		if d.installedIn&featureSet.Set() != 0 {
			return d
		}
	}
	return nil
}

func readCRD(object *manifest.Object) (*definition, error) {
	var spec apiextensionsv1.CustomResourceDefinitionSpec
	if err := json.Unmarshal(asJSON(object.Root.Key("spec")), &spec); err != nil {
		return nil, err
	}
	if spec.Group == "" || spec.Names.Kind == "" || len(spec.Versions) == 0 {
		return nil, errIncomplete
	}
	annotations := map[string]string{}
	for _, annotation := range entriesOf(object.Root.Get("metadata.annotations")) {
		annotations[annotation.Name()] = annotation.Text()
	}
	d := &definition{
		key:         groupKind{group: spec.Group, kind: spec.Names.Kind},
		namespaced:  spec.Scope == apiextensionsv1.NamespaceScoped,
		installedIn: release.InstalledIn(annotations),
		schemas:     map[string]*structural.Structural{},
	}
	for _, version := range spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			return nil, errIncomplete
		}
		schema, err := toStructural(version.Schema.OpenAPIV3Schema)
		if err != nil {
			return nil, err
		}
		if version.Served {
			d.schemas[version.Name] = schema
		}
	}
	return d, nil
}

func toStructural(props *apiextensionsv1.JSONSchemaProps) (*structural.Structural, error) {
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, &internal, nil); err != nil {
		return nil, err
	}
	return structural.NewStructural(&internal)
}

var errIncomplete = errors.New("a CRD must have spec.group, spec.names.kind, and an openAPIV3Schema for each version")
