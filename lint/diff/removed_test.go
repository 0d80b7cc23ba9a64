package diff

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFindRemovals(t *testing.T) {
	cases := []struct {
		name string
		// before and after have the spec of each round.
		before, after []string
		want          []string
	}{
		{name: "a field", before: []string{"{a: one, b: two}"}, after: []string{"{a: one}"}, want: []string{".spec.b"}},
		{name: "an emptied field", before: []string{"{a: one, b: two}"}, after: []string{`{a: one, b: ""}`}, want: []string{".spec.b"}},
		{name: "a whole map is one", before: []string{"{a: one, m: {x: p, y: q}}"}, after: []string{"{a: one}"}, want: []string{".spec.m"}},
		{name: "an item", before: []string{"{l: [p, q, r]}"}, after: []string{"{l: [p, r]}"}, want: []string{".spec.l q"}},
		{name: "an item between commas", before: []string{`{s: "p,q,r"}`}, after: []string{`{s: "p,r"}`}, want: []string{".spec.s q"}},
		{name: "a line of an INI file", before: []string{`{s: "[g]\nx = p\ny = q\n"}`}, after: []string{`{s: "[g]\nx = p\n"}`}, want: []string{".spec.s y = q"}},
		{name: "a false that differs from no value", before: []string{"{a: one, m: {on: false}}"}, after: []string{"{a: one}"}, want: []string{".spec.m.on"}},
		{name: "a number that is now 0", before: []string{"{a: 5}"}, after: []string{"{a: 0}"}, want: []string{".spec.a"}},
		{name: "a line that is now false", before: []string{`{s: "x = true\n"}`}, after: []string{`{s: "x = false\n"}`}, want: []string{".spec.s x = true"}},
		{name: "a pointer that is now false", before: []string{"{a: true}"}, after: []string{"{a: false}"}},
		{name: "no replicas", before: []string{"{replicas: 1}"}, after: []string{"{replicas: 0}"}},
		{name: "a label with no value", before: []string{`{a: one, labels: {p: ""}}`}, after: []string{"{a: one}"}, want: []string{".spec.labels.p"}},
		{name: "another value", before: []string{"{a: one}"}, after: []string{"{a: two}"}},
		{name: "a replaced item", before: []string{"{l: [{name: p, x: one}]}"}, after: []string{"{l: [{name: q}]}"}},
		{name: "another order", before: []string{"{l: [p, q]}"}, after: []string{"{l: [q, p]}"}},
		{name: "a renamed field", before: []string{"{a: one, b: two}"}, after: []string{"{a: one, c: two}"}},
		{name: "a renamed false", before: []string{"{a: one, b: false}"}, after: []string{"{a: one, c: false}"}},
		{name: "a moved field", before: []string{"{a: one, b: two}"}, after: []string{"{a: one, m: {b: two}}"}},
		{name: "zeros", before: []string{`{a: one, b: 0, c: "", d: [], e: {}, f: null}`}, after: []string{"{a: one}"}},
		{name: "a field that some base round lacks", before: []string{"{a: one, b: two}", "{a: one}"}, after: []string{"{a: one}"}},
		{name: "a field that some new round has", before: []string{"{a: one, b: two}"}, after: []string{"{a: one}", "{a: one, b: three}"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			const object = "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: demo}, spec: SPEC}"
			if diff := cmp.Diff(c.want, removalsOf(t, object, c.before, c.after)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAZeroInAProviderSpecIsRemovedOnlyFromAPointer(t *testing.T) {
	const object = "{apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo}, spec: {providerSpec: {value: SPEC}}}"
	before := []string{"{kind: AWSMachineProviderConfig, publicIp: false, deviceIndex: 0}"}
	after := []string{"{kind: AWSMachineProviderConfig}"}
	if diff := cmp.Diff([]string{".spec.providerSpec.value.publicIp"}, removalsOf(t, object, before, after)); diff != "" {
		t.Error(diff)
	}
}

func TestARenamedObjectIsNotRemoved(t *testing.T) {
	const object = "{apiVersion: config.openshift.io/v1, kind: Proxy, SPEC}"
	before := []string{"metadata: {name: old}, spec: {noProxy: example.com}"}
	if got := removalsOf(t, object, before, []string{"metadata: {name: new}, spec: {noProxy: example.com}"}); got != nil {
		t.Errorf("got %q for a renamed object", got)
	}
	if got := removalsOf(t, object, before, []string{"metadata: {name: new}, spec: {}"}); len(got) != 1 {
		t.Errorf("got %q for an object whose values are gone", got)
	}
}

// removalsOf puts each round's text in place of SPEC in an object, and returns the field and the part of each removal.
func removalsOf(t *testing.T, object string, before, after []string) []string {
	t.Helper()
	seriesFor := func(specs []string) *Series {
		var documents []string
		for _, spec := range specs {
			documents = append(documents, strings.Replace(object, "SPEC", spec, 1))
		}
		return seriesOfDocuments(t, documents...)
	}
	var found []string
	for _, removal := range FindRemovals(seriesFor(before), seriesFor(after)) {
		found = append(found, strings.TrimSpace(removal.Field+" "+removal.Part))
	}
	return found
}
