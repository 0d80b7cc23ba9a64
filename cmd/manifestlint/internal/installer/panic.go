package installer

import (
	"fmt"
	"path"
	"strings"
)

const installerModule = "github.com/openshift/installer/"

// A frame is one call of a Go stack trace.
type frame struct {
	function string
	// position is the file and the line.
	position string
}

// describePanic returns a panic's message and the frame that is most likely to blame, or "" if the log shows no panic.
func describePanic(log string) string {
	lines := panicLines(log)
	if lines == nil {
		return ""
	}
	_, message, _ := strings.Cut(lines[0], ": ")
	message = fmt.Sprintf("%.300s", message)
	if blamed, ok := blamedFrame(firstStack(lines)); ok {
		return fmt.Sprintf("%s, in %s", message, blamed)
	}
	return message
}

// panicLines returns the lines of a log from the start of a panic onwards, or nil.
func panicLines(log string) []string {
	lines := strings.Split(strings.ReplaceAll(log, "\r", ""), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			return lines[i:]
		}
	}
	return nil
}

// firstStack returns the frames of the goroutine that crashed. If a deferred call panicked again, they start at the first panic.
func firstStack(lines []string) []frame {
	var frames []frame
	for i := 1; i < len(lines); i++ {
		if lines[i] == "" && len(frames) > 0 {
			break
		}
		f, ok := parseFrame(lines[i-1], lines[i])
		if !ok {
			continue
		}
		if f.function == "panic" {
			frames = nil
		}
		frames = append(frames, f)
	}
	return frames
}

// parseFrame reads the two lines of a frame, such as "main.run(0x1)" and "\t/src/main.go:39 +0x125".
func parseFrame(callLine, positionLine string) (frame, bool) {
	position, isIndented := strings.CutPrefix(positionLine, "\t")
	if !isIndented || !strings.Contains(position, ".go:") {
		return frame{}, false
	}
	argumentsStart := strings.LastIndexByte(callLine, '(')
	if argumentsStart < 0 {
		return frame{}, false
	}
	position, _, _ = strings.Cut(position, " +0x")
	return frame{function: callLine[:argumentsStart], position: position}, true
}

// blamedFrame returns the top frame of the installer's own code, or else the top frame outside Go's runtime.
func blamedFrame(frames []frame) (frame, bool) {
	for _, f := range frames {
		if f.isInInstaller() {
			return f, true
		}
	}
	for _, f := range frames {
		if !f.isInRuntime() {
			return f, true
		}
	}
	return frame{}, false
}

func (f frame) isInInstaller() bool {
	return strings.HasPrefix(f.function, installerModule) && !strings.Contains(f.position, "/vendor/")
}

func (f frame) isInRuntime() bool {
	return f.function == "panic" || strings.HasPrefix(f.function, "runtime.") || strings.HasPrefix(f.function, "internal/")
}

// String returns the function, file and line, without the directory in which the installer was built.
func (f frame) String() string {
	return fmt.Sprintf("%s (%s)", strings.TrimPrefix(f.function, installerModule), path.Base(f.position))
}
