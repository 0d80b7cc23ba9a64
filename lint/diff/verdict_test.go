package diff

import (
	"testing"
)

func countLetters(letters string) counts {
	byLetter := counts{}
	for _, letter := range letters {
		if letter == '-' {
			byLetter[Absent]++
		} else {
			byLetter[string(letter)]++
		}
	}
	return byLetter
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		before, after string
		manyValues    bool
		want          verdict
	}{
		{"a", "b", true, changed},
		{"aaa", "bbb", true, changed},
		{"abab", "--", true, changed},
		{"aaaaaaaaaa", "aaaaaaaaab", false, inconclusive},
		{"aaaa", "bcde", false, inconclusive},
		{"aaaaa", "bcdef", true, startedVarying},
		{"aabcdefghi", "aaaaa", true, stoppedVarying},
		{"aaabcdefgh", "aaaaa", true, inconclusive},
		{"abab", "baaa", false, noise},
		{"abab", "cdcd", false, changed},
		{"abab", "cdcd", true, noise},
		{"a", "abab", false, noise},
		{"c", "abab", false, inconclusive},
		{"c", "abab", true, noise},
		{"---", "a-a", false, inconclusive},
	} {
		if got := (sides{countLetters(c.before), countLetters(c.after), c.manyValues}).classify(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestRoundsToSettle(t *testing.T) {
	for after, want := range map[string]int{"bcd": 5, "ab": 12, "aaaaaaaaab": 70} {
		if got := (sides{before: countLetters("aaa"), after: countLetters(after)}).roundsToSettle(); got != want {
			t.Errorf("against %s: got %d, want %d", after, got, want)
		}
	}
}
