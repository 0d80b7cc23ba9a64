package report

import (
	"strings"
	"testing"
)

func TestATableAlignsWhatIsPrinted(t *testing.T) {
	table := Table{{"é", "a", ""}, {"x\ty", "b"}, {"a row of one cell runs across"}}
	wantText(t, strings.Join(table.Lines(), "\n"), "é      a\n"+`x\ty   b`+"\na row of one cell runs across")
}

func TestWrapBreaksBetweenWords(t *testing.T) {
	fits := strings.Repeat("a", 49) + " " + strings.Repeat("b", 50)
	wantText(t, strings.Join(Wrap(fits+"\n c"), "|"), fits+"|c")
}
