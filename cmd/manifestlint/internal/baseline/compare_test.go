package baseline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// runOf returns a run of one config. Each letter is a round: a dot passes, and any other letter is the zone that master-0 is wrongly in.
func runOf(rounds string) Run {
	series := &checker.Series{ID: "aws-plain", Run: &checker.SeriesRun{}, Rules: []checker.Tally{{ID: "zone-mismatch", Passed: len(rounds)}}}
	result := &checker.Result{Series: []*checker.Series{series}}
	for i, letter := range rounds {
		round := fmt.Sprint("aws-plain/", i)
		series.Generations = append(series.Generations, round)
		if letter != '.' {
			finding := lint.Finding{Rule: "zone-mismatch", Severity: lint.Error, Series: series.ID, Generation: round, Subject: "master-0"}
			finding.Value = string(letter)
			result.Findings = append(result.Findings, finding)
		}
	}
	return Run{Result: result, Lowest: lint.Warning}
}

// verdictOf stores a baseline of one run as text, and says what another run is to it.
func verdictOf(t *testing.T, before, after string) string {
	t.Helper()
	file, err := Parse(Compare(&File{}, runOf(before)).Next.Text())
	if err != nil {
		t.Fatal(err)
	}
	c := Compare(file, runOf(after))
	return strings.Repeat("new", len(c.New)) + strings.Repeat("known", len(c.Known)) + strings.Repeat("fixed", len(c.Fixed))
}

func TestWhatIsNewKnownOrFixed(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{before: "aaaa", after: "aaaa", want: "known"},
		{before: "aaaa", after: "a..a", want: "known"},
		{before: "aaaa", after: "bbbb", want: "new"},
		{before: "aaaa", after: "....", want: "fixed"},
		{before: "....", after: "...a", want: "new"},
		{before: "a.b.c.a.d.", after: "e.ab.c.dd.", want: "known"},
		{before: "a.........", after: "abcabcabca", want: "new"},
		{before: "abcabcdd..", after: "aaaaaaaaaa", want: "new"},
		{before: "abcabcdd..", after: "aa", want: "known"},
		{before: "abcabcdd..", after: "..........", want: "fixed"},
		{before: "abcabcdd..", after: "..", want: ""},
		{before: "a.........", after: "..........", want: ""},
	} {
		if got := verdictOf(t, c.before, c.after); got != c.want {
			t.Errorf("%s and then %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestARandomBugIsSeldomNewOrFixedByChance(t *testing.T) {
	const nights = 1000
	random := rand.New(rand.NewPCG(30, 1))
	wrong := 0
	for range nights {
		rate := 0.4 + 0.55*random.Float64()
		var rounds [2]string
		for i := range 20 {
			letter := "."
			if random.Float64() < rate {
				letter = string(rune('a' + random.IntN(4)))
			}
			rounds[i%2] += letter
		}
		if verdict := verdictOf(t, rounds[0], rounds[1]); verdict == "new" || verdict == "fixed" {
			wrong++
		}
	}
	t.Logf("%d of %d", wrong, nights)
	if wrong > nights/100 {
		t.Errorf("an unchanged bug was new or fixed in %d of %d nights", wrong, nights)
	}
}

func TestABrokenBaselineIsRejected(t *testing.T) {
	for text, want := range map[string]string{
		"ignore: []":                 "not a baseline",
		"- 1":                        "not a baseline",
		"baseline: 2":                "newer manifestlint",
		"baseline: 1\nentries: [~]":  "needs a rule",
		"baseline: 1\nentries: [{}]": "line 2: an entry needs a rule",
		"baseline: 1\nentries: [{rule: r, severity: error, bugg: x}]":                    "bugg",
		"baseline: 1\nentries: [{rule: r, severity: error, rate: {failed: 3, runs: 2}}]": "a rate needs",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}
