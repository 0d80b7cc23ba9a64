package cpms

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func letters(text string) []string { return strings.Split(text, "") }

func membersIn(domains []string) (members []member) {
	for i, domain := range domains {
		members = append(members, member{index: i, domain: domain})
	}
	return members
}

func TestAssignKeepsASlotForAnIndexPastTheLast(t *testing.T) {
	members := []member{{index: 1, domain: "b"}, {index: 2, domain: "c"}, {index: 7, domain: "f"}}
	if got := strings.Join(assign(letters("abc"), members, 3), ""); got != "bca" {
		t.Errorf("got %s", got)
	}
}

func TestAssignFollowsTheOperator(t *testing.T) {
	for _, c := range []struct{ current, listed, want string }{
		{current: "cab", listed: "abc", want: "cab"},
		{current: "dfa", listed: "abcdf", want: "dfa"},
		{current: "aba", listed: "ab", want: "aba"},
		{current: "abb", listed: "ab", want: "abb"},
		{current: "aab", listed: "abc", want: "acb"},
		{current: "aaa", listed: "ab", want: "aab"},
		{current: "abd", listed: "abc", want: "abc"},
		{current: "cfa", listed: "ab", want: "aba"},
		{current: "abcab", listed: "cba", want: "abcab"},
		{current: "aaabc", listed: "abc", want: "aabbc"},
	} {
		if got := strings.Join(assign(letters(c.listed), membersIn(letters(c.current)), len(c.current)), ""); got != c.want {
			t.Errorf("masters in %s with domains %s: got %s, want %s", c.current, c.listed, got, c.want)
		}
	}
}

func TestAssignIgnoresOrderAndAcceptsTheInstallersSpread(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		listed := shuffled(random, letters("abcdef"))[:1+random.IntN(6)]
		spread := make([]string, 3+2*random.IntN(2))
		var arbitrary []string
		for i := range spread {
			spread[i] = listed[i%len(listed)]
			arbitrary = append(arbitrary, letters("abcdef")[random.IntN(6)])
		}
		if got := assign(shuffled(random, listed), membersIn(spread), len(spread)); !slices.Equal(got, spread) {
			t.Fatalf("domains %v: the even spread %v was changed to %v", listed, spread, got)
		}
		one := assign(listed, membersIn(arbitrary), len(spread))
		other := assign(shuffled(random, listed), membersIn(arbitrary), len(spread))
		if !slices.Equal(one, other) {
			t.Fatalf("masters %v: the order of %v changed the plan from %v to %v", arbitrary, listed, one, other)
		}
	}
}

func shuffled(random *rand.Rand, list []string) []string {
	var result []string
	for _, i := range random.Perm(len(list)) {
		result = append(result, list[i])
	}
	return result
}
