package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// seriesOfDocuments adds one document for each sample.
func seriesOfDocuments(t *testing.T, documents ...string) *Series {
	t.Helper()
	series := NewSeries(Store{})
	for _, text := range documents {
		objects, err := manifest.Parse("d.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		only := entry{entryID: entryID{object: objects[0].Identity}, root: Copy(objects[0].Root)}
		series.Add("", &Snapshot{entries: []entry{only}})
	}
	return series
}

// differencesOf lists what differs between documents, as "path: value | value".
func differencesOf(t *testing.T, documents ...string) []string {
	t.Helper()
	var lines []string
	for _, field := range seriesOfDocuments(t, documents...).varyingFields() {
		var values []string
		for _, variant := range field.values {
			values = append(values, variant.text)
		}
		if field.orderOnly {
			field.path += " (order)"
		}
		lines = append(lines, field.path+": "+strings.Join(values, " | "))
	}
	return lines
}

func TestWhatDiffers(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"{a: 1, b: null}", "{a: 1}", ""},
		{"{a: 0x78, b: y, c: 1.50}", "{a: 120, b: true, c: 1.5}", ""},
		{`a: '{"b": 1, "c": 2}'`, `a: '{"c":2,"b":1}'`, ""},
		{"a: 1", `a: "1"`, `.a: 1 | "1"`},
		{"a: [true]", `a: ["true"]`, `.a[0]: true | "true"`},
		{`a: "1"`, `a: "2"`, ".a: 1 | 2"},
		{"a: {b: 1}", "c: 1", ".a: {b: 1} | (absent); .c: (absent) | 1"},
		{"a: [{name: p, v: 1}, {name: q, v: 2}]", "a: [{name: q, v: 3}, {name: p, v: 1}]", ".a (order): p, q | q, p; .a[1].v: 2 | 3"},
		{"a: zones=b,c", "a: zones=b,c d", ".a: zones=b,c | zones=b,c d"},
		{"a: b,c", "a: c,b", ".a (order): b,c | c,b"},
		{"a: \"one\\ntwo\\nthree\"", "a: \"one\\n2\\nthree\"", ".a: two | 2"},
		{"token: one", "token: one", ""},
		{"token: one", "token: two", ".token: <redacted> (value 1) | <redacted> (value 2)"},
		{"a: 'data:,one'", "a: 'data:,two'", ".a: data:<redacted> (value 1) | data:<redacted> (value 2)"},
		{`a: "b: 1\npassword: one"`, `a: "b: 1\npassword: two"`, ".a | from_yaml | .password: <redacted> (value 1) | <redacted> (value 2)"},
	} {
		if got := strings.Join(differencesOf(t, c.before, c.after), "; "); got != c.want {
			t.Errorf("%s against %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestAShuffledListDiffersOnlyInItsOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var items []string
		for range 2 + random.IntN(6) {
			items = append(items, fmt.Sprintf("{name: n%d, size: %d}", random.IntN(4), random.IntN(2)))
		}
		shuffled := slices.Clone(items)
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		got := differencesOf(t, "a: ["+strings.Join(items, ", ")+"]", "a: ["+strings.Join(shuffled, ", ")+"]")
		if slices.Equal(items, shuffled) != (len(got) == 0) || len(got) > 1 || len(got) == 1 && !strings.HasPrefix(got[0], ".a (order)") {
			t.Fatalf("%v against %v: got %q", items, shuffled, got)
		}
	}
}

// hunt compares one series with several others at once, so a comparison must only read its sides. CI runs this under the race detector.
func TestComparingIsSafeForConcurrentUse(t *testing.T) {
	seriesOf := func(text string) *Series {
		objects, err := manifest.Parse("d.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		series := NewSeries(Store{})
		series.Add("01", &Snapshot{entries: []entry{{root: Copy(objects[0].Root)}}})
		return series
	}
	shared := seriesOf("a: shared")
	var work sync.WaitGroup
	for i := range 8 {
		other := seriesOf(fmt.Sprintf("a: %d", i))
		work.Go(func() {
			if changed := CompareSeries(shared, other).Changed; len(changed) != 1 {
				t.Errorf("got %d changes, want 1", len(changed))
			}
		})
	}
	work.Wait()
	if len(shared.store) != 1 {
		t.Errorf("comparing added %d trees to a side's store", len(shared.store)-1)
	}
}
