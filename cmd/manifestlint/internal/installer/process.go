package installer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"
)

// grace is how long a program has between SIGTERM and SIGKILL. The installer needs 20 ms.
const grace = time.Second

// runGroup runs a program in a process group of its own, and leaves nothing of that group behind.
// Its standard input is the null device, since an installer with no credentials would prompt for ever.
func runGroup(ctx context.Context, program string, args []string, where Surroundings, stdout, stderr io.Writer) error {
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Dir, command.Stdout, command.Stderr = where.Env, where.Dir, stdout, stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	command.WaitDelay = grace
	err := command.Run()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // as a rule the group is gone already
	}
	if errors.Is(err, exec.ErrWaitDelay) { // it succeeded, but a child still held its pipe
		return nil
	}
	return err
}

// Ask runs a command of the installer that only prints something. Its error is not redacted.
func Ask(ctx context.Context, installer string, args []string, where Surroundings, timeout time.Duration) (string, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer where.leave()
	var stdout, stderr tail
	if err := runGroup(limited, installer, args, where, &stdout, &stderr); err != nil {
		return "", fmt.Errorf("the installer failed (%w)%s", err, lastWords(stderr.String()))
	}
	return stdout.String(), nil
}

// A tail keeps the end of what is written to it.
type tail struct {
	text []byte
	cut  bool
}

func (t *tail) Write(data []byte) (int, error) {
	const size = 256 << 10
	t.text = append(t.text, data...)
	if len(t.text) > 2*size {
		t.text, t.cut = bytes.Clone(t.text[len(t.text)-size:]), true
	}
	return len(data), nil
}

// String gives whole lines only, since half a secret would escape redaction.
func (t *tail) String() string {
	if !t.cut {
		return string(t.text)
	}
	_, whole, _ := bytes.Cut(t.text, []byte("\n"))
	return string(whole)
}
