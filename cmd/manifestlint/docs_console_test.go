package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/agext/levenshtein"
)

const (
	prompt  = "$ "
	elision = "..."
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```\n")
	// notRun matches the commands whose output is pasted in: they need a real installer, or would run this test again.
	notRun  = regexp.MustCompile(`manifestlint (repeat|rehearse|hunt) |^go test `)
	catFile = regexp.MustCompile(`^cat (\S+)$`)
)

// A consoleStep is one command of a console block, with the output that the page shows for it.
type consoleStep struct {
	command string
	output  []string
}

// rerunConsoleBlocks runs the commands in a page's console blocks, and returns the page with their current output.
// They run in order, in one temporary directory that has a copy of fixtures/.
func rerunConsoleBlocks(t *testing.T, page string) string {
	t.Helper()
	if !consoleBlock.MatchString(page) {
		return page
	}
	session := consoleSession{dir: t.TempDir()}
	for _, name := range []string{"config-folder", "generations", "series", "install-configs"} {
		must(0, os.CopyFS(filepath.Join(session.dir, "fixtures", name), os.DirFS(filepath.Join(fixtures, name))))
	}
	return consoleBlock.ReplaceAllStringFunc(page, func(block string) string {
		var lines []string
		for _, step := range parseConsoleBlock(t, consoleBlock.FindStringSubmatch(block)[1]) {
			lines = append(lines, prompt+step.command)
			lines = append(lines, session.run(t, step)...)
		}
		return codeBlock("console", lines)
	})
}

func parseConsoleBlock(t *testing.T, text string) []consoleStep {
	t.Helper()
	var steps []consoleStep
	for _, line := range splitLines(text) {
		if command, ok := strings.CutPrefix(line, prompt); ok {
			steps = append(steps, consoleStep{command: command})
			continue
		}
		if len(steps) == 0 {
			t.Fatalf("a console block must start with %q:\n%s", prompt, text)
		}
		last := &steps[len(steps)-1]
		if strings.HasSuffix(last.command, `\`) {
			last.command += "\n" + line
		} else {
			last.output = append(last.output, line)
		}
	}
	return steps
}

// A consoleSession is the state that the commands of one page share.
type consoleSession struct {
	dir      string
	lastCode int
}

// run returns the output to show for a step. "cat FILE" creates a missing FILE from the page, so that a page can supply input.
func (s *consoleSession) run(t *testing.T, step consoleStep) []string {
	t.Helper()
	if notRun.MatchString(step.command) {
		return step.output
	}
	if match := catFile.FindStringSubmatch(step.command); match != nil {
		path := filepath.Join(s.dir, match[1])
		if _, err := os.Stat(path); err != nil {
			must(0, os.WriteFile(path, []byte(strings.Join(step.output, "\n")+"\n"), 0o600))
		}
	}
	command := strings.ReplaceAll(step.command, "go run ./cmd/manifestlint", "manifestlint")
	output, code := runShell(t, s.dir, fmt.Sprintf("(exit %d); %s", s.lastCode, command))
	s.lastCode = code
	// Without this, -update would put a usage error in the manual in place of the output.
	if len(output) > 0 && strings.HasPrefix(output[0], "manifestlint: ") {
		t.Fatalf("%s: %s", step.command, output[0])
	}
	return elideLike(step.output, output)
}

// elideLike shortens output in the way that the page does. Each run of lines between "..." lines keeps its length,
// and is replaced by the lines of the output that resemble it most. So if the page is right, it is returned unchanged.
func elideLike(shown, output []string) []string {
	if !slices.Contains(shown, elision) {
		return output
	}
	var result []string
	for len(shown) > 0 {
		if shown[0] == elision {
			result = append(result, elision)
			shown = shown[1:]
			continue
		}
		length := slices.Index(shown, elision)
		isLast := length < 0
		if isLast {
			length = len(shown)
		}
		var start int
		switch {
		case len(result) == 0:
			start = 0
		case isLast:
			start = max(0, len(output)-length)
		default:
			start = closestLines(shown[:length], output)
		}
		end := min(start+length, len(output))
		result = append(result, output[start:end]...)
		output = output[end:]
		shown = shown[length:]
	}
	return result
}

// closestLines returns the index in output of the lines that differ least from the excerpt.
func closestLines(excerpt, output []string) int {
	best := 0
	bestDistance := math.MaxInt
	for start := 0; start+len(excerpt) <= len(output); start++ {
		distance := 0
		for i, line := range excerpt {
			distance += levenshtein.Distance(line, output[start+i], nil)
		}
		if distance < bestDistance {
			best = start
			bestDistance = distance
		}
	}
	return best
}

func TestConsoleBlocksGetTheCurrentOutput(t *testing.T) {
	const count = "$ printf '%s\\n' one two three four five\n"
	for name, c := range map[string]struct{ page, want string }{
		"whole output":       {"$ echo new\nold\nolder\n", "$ echo new\nnew\n"},
		"correct excerpts":   {count + "one\n...\nthree\n...\nfive\n", count + "one\n...\nthree\n...\nfive\n"},
		"a changed excerpt":  {count + "...\nthre\nfor\n...\n", count + "...\nthree\nfour\n...\n"},
		"both ends anchored": {count + "two\n...\nfour\n", count + "one\n...\nfive\n"},
		"exit code":          {"$ exit 3\n$ echo $?\n0\n", "$ exit 3\n$ echo $?\n3\n"},
		"a supplied file":    {"$ cat a\nx\n$ tr x y \\\n  <a\n", "$ cat a\nx\n$ tr x y \\\n  <a\ny\n"},
		"needs an installer": {"$ manifestlint hunt -j 1\npasted\n", "$ manifestlint hunt -j 1\npasted\n"},
	} {
		got := rerunConsoleBlocks(t, codeBlock("console", splitLines(c.page)))
		if want := codeBlock("console", splitLines(c.want)); got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}
