package cpms

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func letters(text string) []string { return strings.Split(text, "") }

func seatsIn(domains []string) (seats []seat) {
	for i, domain := range domains {
		seats = append(seats, seat{index: i, domain: domain})
	}
	return seats
}

func TestAssignKeepsASlotForAnIndexPastTheLast(t *testing.T) {
	seats := []seat{{index: 1, domain: "b"}, {index: 2, domain: "c"}, {index: 7, domain: "f"}}
	if got := strings.Join(assign(letters("abc"), seats, 3), ""); got != "bca" {
		t.Errorf("got %s", got)
	}
}

func TestAssignFollowsTheOperator(t *testing.T) {
	for _, c := range []struct{ held, listed, want string }{
		{"cab", "abc", "cab"},
		{"dfa", "abcdf", "dfa"},
		{"aba", "ab", "aba"},
		{"abb", "ab", "abb"},
		{"aab", "abc", "acb"},
		{"aaa", "ab", "aab"},
		{"abd", "abc", "abc"},
		{"cfa", "ab", "aba"},
		{"abcab", "cba", "abcab"},
		{"aaabc", "abc", "aabbc"},
	} {
		if got := strings.Join(assign(letters(c.listed), seatsIn(letters(c.held)), len(c.held)), ""); got != c.want {
			t.Errorf("masters in %s with domains %s: got %s, want %s", c.held, c.listed, got, c.want)
		}
	}
}

func TestAssignIgnoresOrderAndAcceptsTheInstallersSpread(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := func(list []string) []string {
		list = slices.Clone(list)
		random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		return list
	}
	for range 500 {
		listed := shuffled(letters("abcdef"))[:1+random.IntN(6)]
		spread, arbitrary := make([]string, 3+2*random.IntN(2)), []string{}
		for i := range spread {
			spread[i] = listed[i%len(listed)]
			arbitrary = append(arbitrary, letters("abcdef")[random.IntN(6)])
		}
		if got := assign(shuffled(listed), seatsIn(spread), len(spread)); !slices.Equal(got, spread) {
			t.Fatalf("domains %v: the even spread %v was changed to %v", listed, spread, got)
		}
		one, other := assign(listed, seatsIn(arbitrary), len(spread)), assign(shuffled(listed), seatsIn(arbitrary), len(spread))
		if !slices.Equal(one, other) {
			t.Fatalf("masters %v: the order of %v changed the plan from %v to %v", arbitrary, listed, one, other)
		}
	}
}
