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

// An Identity says which installer ran. What could not be found out is empty.
type Identity struct {
	// Version is the first line that "version" printed, redacted. It is not parsed, since a development build prints no version.
	Version string
	SHA256  string
}

// Identify starts beside the rounds, since the binary is hundreds of megabytes. The function that
// it returns waits for the answer, but not long.
func Identify(ctx context.Context, job *Job) func() Identity {
	installer := job.Installer
	var identity Identity
	var asking sync.WaitGroup
	asking.Go(func() { identity.SHA256 = digestOf(ctx, installer) })

	patience, cancel := context.WithCancel(ctx)
	asking.Go(func() {
		where, err := job.Surround(0)
		if err != nil {
			return
		}
		defer where.leave()
		var stdout tail
		if runGroup(patience, installer, []string{"version"}, where, &stdout, nil) == nil {
			line, _, _ := strings.Cut(strings.TrimSpace(job.Redact(stdout.String())), "\n")
			identity.Version = fmt.Sprintf("%.200s", line)
		}
	})
	return func() Identity {
		defer cancel()
		impatience := time.AfterFunc(2*grace, cancel)
		defer impatience.Stop()
		asking.Wait()
		return identity
	}
}

func digestOf(ctx context.Context, path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	// Closing the file ends the copy.
	defer context.AfterFunc(ctx, func() { file.Close() })()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return ""
	}
	return hex.EncodeToString(digest.Sum(nil))
}
