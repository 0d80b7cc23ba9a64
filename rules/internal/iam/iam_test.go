package iam

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestWildcardsMatchAsARegularExpressionDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	word := func(letters string) string {
		text := make([]byte, random.IntN(7))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 5000 {
		pattern, name := word("aAb:*?"), word("aBb:")
		want := regexp.MustCompile("(?i)^" + strings.NewReplacer("*", ".*", "?", ".").Replace(pattern) + "$").MatchString(name)
		if matchesAction(pattern, name) != want {
			t.Fatalf("%q against %q should be %v", pattern, name, want)
		}
	}
}

func TestTheCatalogueHasEveryActionOfTheInstaller(t *testing.T) {
	for _, group := range permissionGroups() {
		for name := range strings.FieldsSeq(group.actions) {
			if len(lookUp(name)) != 1 {
				t.Errorf("%s is not in the catalogue", name)
			}
		}
	}
}

func TestTheGroupsAreTheInstallers(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/facts/installer-permissions.json")
	if err != nil {
		t.Skip("../shared is absent")
	}
	var facts struct {
		Groups map[string]struct {
			Phase   string
			Actions []string
		}
	}
	if err := json.Unmarshal(data, &facts); err != nil {
		t.Fatal(err)
	}
	for _, group := range permissionGroups() {
		want := facts.Groups[group.name]
		if !slices.Equal(strings.Fields(group.actions), want.Actions) || (want.Phase == "destroy") != group.onlyToDestroy {
			t.Errorf("%s differs from the fact sheet", group.name)
		}
	}
}

func FuzzPolicies(f *testing.F) {
	for _, seed := range []string{
		`{"Statement": [{"Effect": "Allow", "Action": ["ec2:Describe*", "s3:GetObject"], "Resource": "arn:aws:s3:::b", "Condition": {"Null": {"a:ResourceTag/b": false}}}]}`,
		`{PolicyDocument: "%7B%22Statement%22%3A%5B%5D%7D", PolicyName: a}`,
		`{Resources: {R: {Type: "AWS::IAM::Role", Properties: {Policies: [{PolicyDocument: {Statement: [!If [a, b, c]]}}]}}}}`,
		`{format_version: 1, planned_values: {root_module: {resources: [{type: aws_iam_policy_document, values: {statement: [{actions: ["a:b"], condition: [{test: x}]}]}}]}}}`,
		`{UserDetailList: [{GroupList: [g], AttachedManagedPolicies: {PolicyArn: a}}], Policies: [{Arn: a, PolicyVersionList: [{IsDefaultVersion: true}]}]}`,
	} {
		f.Add([]byte(seed))
	}
	images := lookUp("ec2:DescribeImages")[0]
	denial, err := manifest.Parse("deny.yaml", []byte(`{Statement: {Effect: Deny, Action: "*", Resource: "*"}}`))
	if err != nil {
		f.Fatal(err)
	}
	denyAll := read(denial).identities[0].policies
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, _ := manifest.Parse("fuzz.yaml", data)
		r := read(objects)
		for _, m := range r.problems {
			if m.node.Position().Line == 0 {
				t.Errorf("a problem has no line: %s", m.message)
			}
		}
		for _, id := range r.identities {
			for _, pol := range id.policies {
				for _, s := range pol.statements {
					for _, pattern := range s.actions {
						whyUngranted(id, s, lookUp(pattern.Text()))
					}
				}
			}
			id.policies = append(id.policies, denyAll...)
			if id.grants(images) != no {
				t.Error("something is granted in spite of a Deny of everything")
			}
		}
	})
}
