package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/manifestlint/manifestlint/lint"
)

// Progress shows rounds as they finish: as a bar on a terminal, and as a line each elsewhere.
// It is safe for concurrent use.
type Progress struct {
	out        io.Writer
	isTerminal bool

	mu                  sync.Mutex
	total, done, failed int
}

// NewProgress returns a display that shows nothing until it expects rounds.
func NewProgress(out io.Writer, isTerminal bool) *Progress {
	return &Progress{out: out, isTerminal: isTerminal}
}

// Expect adds to the number of rounds.
func (p *Progress) Expect(rounds int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total += rounds
	p.drawBar()
}

// Checked shows a round that produced a generation, with the rules that found an error in it.
func (p *Progress) Checked(round string, took time.Duration, findings []lint.Finding) {
	var rules []string
	for _, finding := range findings {
		if finding.Severity == lint.Error {
			rules = AppendNew(rules, finding.Rule)
		}
	}
	if len(rules) == 0 {
		p.show(round, took, "generated", false)
		return
	}
	p.show(round, took, strings.Join(rules, ", "), true)
}

// Failed shows a round that produced no generation.
func (p *Progress) Failed(round string, took time.Duration) {
	p.show(round, took, "the installer failed", true)
}

// Skipped shows a round whose config is too new for the installer.
func (p *Progress) Skipped(round string, took time.Duration) {
	p.show(round, took, "skipped", false)
}

func (p *Progress) show(round string, took time.Duration, outcome string, failed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	if failed {
		p.failed++
	}
	if p.isTerminal {
		p.drawBar()
	} else {
		fmt.Fprintf(p.out, "[%d/%d] %s: %s (%.1fs)\n", p.done, p.total, Printable(round), outcome, took.Seconds())
	}
}

// Step shows one installer run, for a command that does not know beforehand how many there will be.
func (p *Progress) Step(number int64, what, outcome string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isTerminal {
		fmt.Fprintf(p.out, "%s[%d] %s", clearLine, number, Shorten(Printable(what), 60))
	} else {
		fmt.Fprintf(p.out, "[%d] %s: %s\n", number, Shorten(Printable(what), 120), outcome)
	}
}

const clearLine = "\r\x1b[K"

func (p *Progress) drawBar() {
	const width = 30
	if p.isTerminal && p.total > 0 {
		bar := strings.Repeat("#", width*p.done/p.total)
		fmt.Fprintf(p.out, "%s[%-*s] %d/%d runs, %d with errors", clearLine, width, bar, p.done, p.total, p.failed)
	}
}

// Close removes the bar, to make room for the report.
func (p *Progress) Close() {
	if p.isTerminal {
		fmt.Fprint(p.out, clearLine)
	}
}
