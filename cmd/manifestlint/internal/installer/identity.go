package installer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

// versionTimeout is how long [Identification.Wait] waits for the "version" command.
const versionTimeout = 2 * time.Second

// An Identity says which installer ran. A field that could not be determined is empty.
type Identity struct {
	// Version is the first line that "version" printed, redacted.
	Version string
	SHA256  string
}

// An Identification is an [Identity] that is still being determined.
type Identification struct {
	identity      Identity
	work          sync.WaitGroup
	cancelVersion context.CancelFunc
	// build may be read once versionRead is closed.
	build       Build
	versionRead chan struct{}
}

// Identify starts to identify a job's installer. It works in the background, since the binary has hundreds of megabytes.
func Identify(ctx context.Context, job *Job) *Identification {
	versionCtx, cancel := context.WithCancel(ctx)
	i := &Identification{cancelVersion: cancel, versionRead: make(chan struct{})}
	i.work.Go(func() { i.identity.SHA256 = fileDigest(ctx, job.Path) })
	i.work.Go(func() {
		defer close(i.versionRead)
		output := runVersion(versionCtx, job)
		i.build = parseBuild(output)
		firstLine, _, _ := strings.Cut(strings.TrimSpace(job.Redact(output)), "\n")
		i.identity.Version = fmt.Sprintf("%.200s", firstLine)
	})
	return i
}

// Build waits for the "version" command, up to a time limit, and returns what it says.
func (i *Identification) Build(timeout time.Duration) Build {
	timer := time.AfterFunc(timeout, i.cancelVersion)
	defer timer.Stop()
	<-i.versionRead
	return i.build
}

// Wait returns the identity. It gives up on the version if the installer does not print it soon.
func (i *Identification) Wait() Identity {
	defer i.cancelVersion()
	timer := time.AfterFunc(versionTimeout, i.cancelVersion)
	defer timer.Stop()
	i.work.Wait()
	return i.identity
}

// runVersion returns the output of "version", or "" if the command fails.
func runVersion(ctx context.Context, job *Job) string {
	process, err := job.newProcess(0)
	if err != nil {
		return ""
	}
	defer process.close()

	var stdout tailBuffer
	if err := process.run(ctx, []string{"version"}, &stdout, nil); err != nil {
		return ""
	}
	return stdout.String()
}

// fileDigest returns the SHA-256 of a file, or "" if it cannot be read before the context ends.
func fileDigest(ctx context.Context, path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	// Closing the file ends the copy.
	stop := context.AfterFunc(ctx, func() { file.Close() })
	defer stop()

	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return ""
	}
	return hex.EncodeToString(digest.Sum(nil))
}
