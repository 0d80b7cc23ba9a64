package diff

import (
	"math"
	"math/big"
	"testing"
)

func countsOf(letters string) Counts {
	counts := Counts{}
	for _, letter := range letters {
		if letter == '-' {
			counts[Absent]++
		} else {
			counts[string(letter)]++
		}
	}
	return counts
}

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		before, after string
		manyValues    bool
		want          Verdict
	}{
		{"a", "b", true, Changed},
		{"aaa", "bbb", true, Changed},
		{"abab", "--", true, Changed},
		{"aaaaaaaaaa", "aaaaaaaaab", false, Inconclusive},
		{"aaaa", "bcde", false, Inconclusive},
		{"aaaaa", "bcdef", true, StartedVarying},
		{"aabcdefghi", "aaaaa", true, StoppedVarying},
		{"aaabcdefgh", "aaaaa", true, Inconclusive},
		{"abab", "baaa", false, Varying},
		{"abab", "cdcd", false, Changed},
		{"abab", "cdcd", true, Varying},
		{"a", "abab", false, Varying},
		{"c", "abab", false, Inconclusive},
		{"c", "abab", true, Varying},
		{"---", "a-a", false, Inconclusive},
	} {
		if got := (Sides{countsOf(c.before), countsOf(c.after), c.manyValues}).Classify(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestTheProbabilityIsTheHypergeometricOne(t *testing.T) {
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	for constant := 1; constant <= 12; constant++ {
		for others := 1; others <= 12; others++ {
			for alike := range others {
				want, _ := new(big.Rat).SetFrac(choose(constant+alike, constant), choose(constant+others, constant)).Float64()
				if got := (exactTest{constant, others, alike}).probability(); math.Abs(got-want) > 1e-12 {
					t.Fatalf("%d against %d of %d: got %v, want %v", constant, alike, others, got, want)
				}
			}
		}
	}
}

func TestRoundsToSettle(t *testing.T) {
	for after, want := range map[string]int{"bcd": 5, "ab": 12, "aaaaaaaaab": 70} {
		if got := (Sides{Before: countsOf("aaa"), After: countsOf(after)}).RoundsToSettle(); got != want {
			t.Errorf("against %s: got %d, want %d", after, got, want)
		}
	}
}
