package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func violationsOf(library *Library, options Options, text string) string {
	options.IsDefined = func(*manifest.Object) bool { return false }
	var messages []string
	validation := library.Check(must(manifest.Parse("a.yaml", []byte(text)))[0], options)
	validation.CheckConstraints()
	for _, violation := range validation.Violations {
		messages = append(messages, fmt.Sprintf("%d: %s", violation.Node.Position().Line, violation.Message))
	}
	return strings.Join(messages, "\n")
}

func TestTheCacheOfValidObjectsHidesNoViolation(t *testing.T) {
	const scheduler = "{apiVersion: config.openshift.io/v1, kind: Scheduler, metadata: {name: %s}, spec: {}}"
	for _, c := range []struct {
		infraID, name string
		isValid       bool
	}{
		{"demo-abcde", "demo-abcde", true},
		{"demo-fghij", "demo-fghij", true},
		{"demo-ABCDE", "demo-ABCDE", false},
		{"Demo-abcde", "Demo-abcde", false},
		{"demo-abcde", "demo-abcde_", false},
	} {
		got := violationsOf(Builtin(), Options{InfraID: c.infraID}, fmt.Sprintf(scheduler, c.name))
		if (got == "") != c.isValid {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

const vaultCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vaults.example.com}
spec:
  group: example.com
  names: {kind: Vault}
  scope: Cluster
  versions:
  - {name: v1beta1, served: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              phrase:
                type: string
                x-kubernetes-validations: [{rule: "self.size() > 20", messageExpression: "self + ' is too short'"}]
              password: {type: string, description: what opens it}
              lockPassword: {type: boolean}
              size: {type: integer, default: 1, maximum: 9}
              code: {type: string, pattern: "^[0-9]+$"}
              serial: {type: string, pattern: "^(alpha|beta|gamma|delta)-[0-9]{4}-[A-Z]{2}-[0-9]{6}$"}
              count: {type: integer, format: int32}
              keys: {type: array, items: {type: integer}, maxItems: 2, x-kubernetes-list-type: set}
              when: {type: string, format: date-time}
              limits: {type: object, additionalProperties: {type: integer, minimum: 1}}
              door: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
            x-kubernetes-validations: [{rule: "self.size != 7", message: seven is taken}]
`

func TestAUsersCRD(t *testing.T) {
	library := must(Builtin().WithCRDs(must(manifest.Parse("crd.yaml", []byte(vaultCRD)))))
	for spec, want := range map[string]string{
		"{}":                        "",
		"{size: 7}":                 "4: spec fails a validation rule of its CRD: seven is taken",
		"{size: '${SIZE}'}":         "",
		"{size: 10}":                "4: spec.size must be at most 9, but is 10",
		"{phrase: open-sesame}":     "4: spec.phrase fails a validation rule of its CRD: <redacted> is too short",
		"{code: open-sesame}":       "4: spec.code must match the pattern ^[0-9]+$",
		"{when: open-sesame}":       `4: spec.when must be a date and time, such as "2026-01-31T12:00:00Z"`,
		"{size: open-sesame}":       "4: spec.size must be an integer, but is a string",
		"\n  limits:\n    a.b/c: 0": `6: spec.limits["a.b/c"] must be at least 1, but is 0`,
		"{limits: {a: 0, .a: 1}}":   "4: spec.limits.a must be at least 1, but is 0",
		"{limits: {a: 1, .a: 0}}":   `4: spec.limits[".a"] must be at least 1, but is 0`,
		"{door: {a: x, b: z}}":      `4: spec.door must have a combination of keys that its schema allows; see "oc explain vault.spec.door"`,
		"{serial: open-sesame}":     `4: spec.serial must match the pattern in its schema; see "oc explain vault.spec.serial"`,
		"{count: 4294967296}":       "4: spec.count must fit in a 32-bit integer",
		"{keys: [1, 2, 3]}":         "4: spec.keys must have at most 2 entries, but has 3",
		"{keys: [1, 1]}":            "4: spec.keys[1] must be unique in its list, but duplicates an earlier item",
		"{keys: 1}":                 "4: spec.keys must be a list, but is a number",
		"{size: '1'}":               "4: spec.size must be an integer, but is a string; remove the quotes",
		"{code: 1}":                 "4: spec.code must be a string, but is a number; put it in quotes",
	} {
		if got := violationsOf(library, Options{}, "apiVersion: example.com/v1\nkind: Vault\nmetadata: {name: a}\nspec: "+spec); got != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
	if got := violationsOf(library, Options{}, "{apiVersion: example.com/v1beta1, kind: Vault}"); !strings.Contains(got, "is not served") {
		t.Errorf("a version that is not served: got %q", got)
	}
}
