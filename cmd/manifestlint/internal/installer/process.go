package installer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
)

// killDelay is how long a process has between SIGTERM and SIGKILL. The installer needs 20 ms.
const killDelay = time.Second

// A Program is an installer binary, and the environment that it runs in.
type Program struct {
	// Path is absolute, because an offline run has another working directory.
	Path string
	Env  []string
	// Cloud is the mock cloud that answers the installer's calls. It is nil for a real account.
	Cloud *offline.Cloud
}

// Output runs a command that only prints something, such as "explain", and returns its standard output.
// Neither the output nor the error is redacted.
func (p Program) Output(ctx context.Context, timeout time.Duration, args ...string) (string, error) {
	process, err := p.newProcess(0)
	if err != nil {
		return "", err
	}
	defer process.close()

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr tailBuffer
	if err := process.run(ctx, args, &stdout, &stderr); err != nil {
		return "", fmt.Errorf("the installer failed (%w)%s", err, errorSuffix(stderr.String()))
	}
	return stdout.String(), nil
}

// A process is one invocation of a program.
type process struct {
	path string
	env  []string
	// dir is empty for the user's own working directory.
	dir string
	// proxy is nil unless the process runs offline.
	proxy *offline.Proxy
}

// newProcess prepares an invocation, which the caller must close. Offline, it gets a private home directory, none of
// the user's credentials, and a proxy that leads only to the mock cloud. The round is 0 if it generates nothing.
func (p Program) newProcess(round int) (*process, error) {
	if p.Cloud == nil {
		return &process{path: p.Path, env: p.Env}, nil
	}
	proxy, err := p.Cloud.Start(round)
	if err != nil {
		return nil, fmt.Errorf("cannot start the mock cloud API: %w", err)
	}
	return &process{path: p.Path, env: proxy.Environment(p.Env), dir: proxy.Home, proxy: proxy}, nil
}

// run runs the program in a process group of its own, and leaves nothing of that group behind.
// Its standard input is the null device, since an installer with no credentials would prompt for ever.
func (p *process) run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	command := exec.CommandContext(ctx, p.path, args...)
	command.Env = p.env
	command.Dir = p.dir
	command.Stdout = stdout
	command.Stderr = stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	command.WaitDelay = killDelay

	err := command.Run()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // usually the group is already gone
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil // the program succeeded, but a child still held its pipe
	}
	return err
}

// close stops the proxy, if there is one, and returns the calls that the mock cloud had no answer to.
func (p *process) close() (unknownCalls []string) {
	if p.proxy == nil {
		return nil
	}
	_ = p.proxy.Close() // any files that it leaves hold only dummy credentials
	return p.proxy.UnknownCalls()
}
