package schema

import (
	"regexp"
	"slices"
	"testing"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

func TestEveryBuiltinSchemaLoadsAndHoldsOnlyFacts(t *testing.T) {
	if !slices.Contains(Builtin().InfraSpec("AWSMachine").Fields(), "nonRootVolumes[].size") {
		t.Fatal("the index was not read")
	}
	for key, kind := range Builtin().kinds {
		for name, load := range kind.versions {
			visitor := structural.Visitor{Structural: func(s *structural.Structural) bool {
				if s.Description != "" || len(s.XValidations) > 0 {
					t.Errorf("%v %s holds prose or CEL", key, name)
				}
				if s.ValueValidation != nil {
					if _, err := regexp.Compile(s.ValueValidation.Pattern); err != nil {
						t.Errorf("%v %s: %v", key, name, err)
					}
				}
				return false
			}}
			visitor.Visit(load().schema)
		}
	}
}
