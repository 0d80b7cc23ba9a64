package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/release"
)

func TestEveryBuiltinSchemaLoadsAndHoldsOnlyFacts(t *testing.T) {
	if !slices.Contains(Builtin().InfraSpec("AWSMachine").Fields(), "nonRootVolumes[].size") {
		t.Fatal("the index was not read")
	}
	for key, kind := range Builtin().kinds {
		for name, h := range kind.versions {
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
			for _, variant := range h.variants {
				visitor.Visit(variant.schema())
			}
			visitor.Visit(h.union(release.All).schema())
		}
	}
}

func TestEveryReleaseHasEveryProviderSpec(t *testing.T) {
	kinds := Builtin().kindsIn(providerGroup)
	if len(kinds) == 0 {
		t.Fatal("there are no provider specs")
	}
	for _, name := range kinds {
		if Builtin().fragment(providerGroup, name).servedIn() != release.All {
			t.Errorf("some release lacks %s; if release.Supported has changed, run scripts/genschemas", name)
		}
	}
}

// Whatever a variant allows of a field, the union must allow.
func TestTheUnionOfReleasesIsNoStricterThanAny(t *testing.T) {
	compared := 0
	for key, kind := range Builtin().kinds {
		for _, h := range kind.versions {
			for _, variant := range h.variants[1:] {
				checkIsLooser(t, key.kind, h.union(release.All).schema(), variant.schema())
				compared++
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d variants were compared", compared)
	}
}

func checkIsLooser(t *testing.T, path string, merged, own *structural.Structural) {
	t.Helper()
	if merged == nil {
		t.Errorf("the union lacks %s", path)
		return
	}
	if merged.Type != own.Type {
		return // it then accepts anything
	}
	if strict := merged.ValueValidation; strict != nil {
		loose := cmp.Or(own.ValueValidation, &structural.ValueValidation{})
		for _, key := range strict.Required {
			if !slices.Contains(loose.Required, key) {
				t.Errorf("only the union requires %s.%s", path, key)
			}
		}
		for _, value := range loose.Enum {
			if strict.Enum != nil && !slices.Contains(strict.Enum, value) {
				t.Errorf("the union rejects %v in %s", value.Object, path)
			}
		}
		if strict.MaxItems != nil && (loose.MaxItems == nil || *loose.MaxItems > *strict.MaxItems) {
			t.Errorf("the union allows fewer items in %s", path)
		}
		if strict.Pattern != "" && (loose.Pattern == "" || !strings.Contains(strict.Pattern, loose.Pattern)) {
			t.Errorf("the union has a stricter pattern in %s", path)
		}
	}
	for key, property := range own.Properties {
		checkIsLooser(t, path+"."+key, schemaOfKey(merged, key), &property)
	}
	if own.Items != nil {
		checkIsLooser(t, path+"[]", merged.Items, own.Items)
	}
}
