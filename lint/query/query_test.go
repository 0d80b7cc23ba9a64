package query_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/query"
)

const machine = `kind: Machine
spec:
  password: HUSH
  disks:
  - size: 100
  - size: 200
  config: |
    zone: a
`

func parseMachine(t *testing.T) *manifest.Object {
	t.Helper()
	objects, err := manifest.Parse("m.yaml", []byte(machine))
	if err != nil {
		t.Fatal(err)
	}
	return objects[0]
}

func compile(t *testing.T, expression string) *query.Query {
	t.Helper()
	compiled, err := query.Compile(expression)
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return compiled
}

func TestCompileRejectsForbiddenOperators(t *testing.T) {
	for expression, want := range map[string]string{
		`env(NAME)`:                   "must not read the environment",
		`select(.a == strenv(NAME))`:  "must not read the environment",
		`.a | envsubst(ne)`:           "must not read the environment",
		`load("other.yaml")`:          "must not read files",
		`{"a": load_str("note.txt")}`: "must not read files",
		`system("true")`:              "must not run programs",
		`eval(.a)`:                    "must not use eval",
		`now`:                         "must not use the current time",
		`.a | shuffle`:                "must not use shuffle",
		`.a[10001]`:                   "index must not be greater than 10000",
		``:                            "the expression is empty",
	} {
		_, err := query.Compile(expression)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expression, err, want)
		}
	}
}

func TestAMatchKnowsItsOrigin(t *testing.T) {
	object := parseMachine(t)
	for _, c := range []struct{ expression, path, text string }{
		{expression: `.spec.disks[].size | select(. == 200)`, path: ".spec.disks[1].size", text: "200"},
		{expression: `.spec.absent`, path: ".spec.absent"},
		{expression: `.spec.config | from_yaml | .zone`, path: ".spec.config | from_yaml | .zone", text: "a"},
		{expression: `.spec.password`, path: ".spec.password", text: manifest.Redacted},
		{expression: `"computed"`, path: ".", text: "computed"},
	} {
		matches, err := compile(t, c.expression).Select(object, time.Minute)
		if err != nil || len(matches) != 1 {
			t.Errorf("%s: got %d matches, and the error %v", c.expression, len(matches), err)
			continue
		}
		if path := matches[0].Node.Path().String(); path != c.path || matches[0].Text != c.text {
			t.Errorf("%s: got %q at %s, want %q at %s", c.expression, matches[0].Text, path, c.text, c.path)
		}
	}
}

func TestSelectStopsAtTheTimeLimit(t *testing.T) {
	object := parseMachine(t)
	// Five nested loops over the object's nodes take some hundred thousand steps.
	slow := compile(t, `[..] as $all | $all[] as $a | $all[] as $b | $all[] as $c | $all[] as $d | $all[] as $e | $e`)
	if _, err := slow.Select(object, time.Millisecond); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got the error %v", err)
	}

	// The limit is for each call, so the query still works on a smaller object.
	if _, err := slow.Select(manifest.EmptyObject("v1", "Pod"), time.Minute); err != nil {
		t.Errorf("the next call failed: %v", err)
	}
}
