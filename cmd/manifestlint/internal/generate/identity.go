package generate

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
	// Version is the first line of "version", which is not parsed: a development build prints none.
	Version string
	SHA256  string
}

// identify starts beside the rounds, since the binary is hundreds of megabytes. The function that
// it returns waits for the answer.
func (p *Plan) identify(ctx context.Context) func() Identity {
	var identity Identity
	var asking sync.WaitGroup
	asking.Go(func() { identity.SHA256 = digestOf(p.Installer) })

	limited, cancel := context.WithTimeout(ctx, p.Timeout)
	asking.Go(func() {
		var stdout tail
		if runGroup(limited, p.Installer, []string{"version"}, p.Jobs[0].Env, &stdout, nil) != nil {
			return
		}
		text := stdout.String()
		for _, job := range p.Jobs {
			text = job.Redact(text)
		}
		line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		identity.Version = fmt.Sprintf("%.200s", line)
	})
	return func() Identity {
		defer cancel()
		impatience := time.AfterFunc(2*grace, cancel)
		defer impatience.Stop()
		asking.Wait()
		return identity
	}
}

func digestOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return ""
	}
	return hex.EncodeToString(digest.Sum(nil))
}
