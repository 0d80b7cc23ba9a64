package installer

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const installerModule = "github.com/openshift/installer/"

// A frame is one call of a Go stack trace.
type frame struct{ function, place string }

// describePanic gives a crash's message and the installer's own top frame, or "" if the log shows none.
func describePanic(log string) string {
	lines := strings.Split(strings.ReplaceAll(log, "\r", ""), "\n")
	start := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	})
	if start < 0 {
		return ""
	}
	_, message, _ := strings.Cut(lines[start], ": ")
	message = fmt.Sprintf("%.300s", message)
	frames := firstStack(lines[start:])
	for _, isTelling := range []func(frame) bool{frame.isInstallers, frame.isOutsideRuntime} {
		if top := slices.IndexFunc(frames, isTelling); top >= 0 {
			return fmt.Sprintf("%s, in %s", message, frames[top])
		}
	}
	return message
}

// firstStack reads the frames of the goroutine that crashed. If a deferred call panicked again, they
// start at the first panic.
func firstStack(lines []string) []frame {
	var frames []frame
	for i := 1; i < len(lines); i++ {
		if lines[i] == "" && len(frames) > 0 {
			break
		}
		place, isPlace := strings.CutPrefix(lines[i], "\t")
		arguments := strings.LastIndexByte(lines[i-1], '(')
		if !isPlace || arguments < 0 || !strings.Contains(place, ".go:") {
			continue
		}
		place, _, _ = strings.Cut(place, " +0x")
		frames = append(frames, frame{lines[i-1][:arguments], place})
		if frames[len(frames)-1].function == "panic" {
			frames = frames[len(frames)-1:]
		}
	}
	return frames
}

func (f frame) isInstallers() bool {
	return strings.HasPrefix(f.function, installerModule) && !strings.Contains(f.place, "/vendor/")
}

func (f frame) isOutsideRuntime() bool {
	return f.function != "panic" && !strings.HasPrefix(f.function, "runtime.") && !strings.HasPrefix(f.function, "internal/")
}

// String leaves out the directory in which the installer was built.
func (f frame) String() string {
	return fmt.Sprintf("%s (%s)", strings.TrimPrefix(f.function, installerModule), path.Base(f.place))
}
