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
	// Version is the first line that "version" printed, redacted. It is not parsed, since a development build prints no version.
	Version string
	SHA256  string
}

// An Identification is an [Identity] that is still being determined.
type Identification struct {
	identity      Identity
	work          sync.WaitGroup
	cancelVersion context.CancelFunc
}

// Identify starts to identify a job's installer. It works in the background, since the binary has hundreds of megabytes.
func Identify(ctx context.Context, job *Job) *Identification {
	versionCtx, cancel := context.WithCancel(ctx)
	i := &Identification{cancelVersion: cancel}
	i.work.Go(func() { i.identity.SHA256 = fileDigest(ctx, job.Path) })
	i.work.Go(func() { i.identity.Version = readVersion(versionCtx, job) })
	return i
}

// Wait returns the identity. It gives up on the version if the installer does not print it soon.
func (i *Identification) Wait() Identity {
	defer i.cancelVersion()
	timer := time.AfterFunc(versionTimeout, i.cancelVersion)
	defer timer.Stop()
	i.work.Wait()
	return i.identity
}

// readVersion returns the first line of the installer's version, or "" if the command fails.
func readVersion(ctx context.Context, job *Job) string {
	process, err := job.newProcess(0)
	if err != nil {
		return ""
	}
	defer process.close()

	var stdout tailBuffer
	if err := process.run(ctx, []string{"version"}, &stdout, nil); err != nil {
		return ""
	}
	output := strings.TrimSpace(job.Redact(stdout.String()))
	firstLine, _, _ := strings.Cut(output, "\n")
	return fmt.Sprintf("%.200s", firstLine)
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
