package installer

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAnUnknownCallKeepsTheCauseOfTheFailure(t *testing.T) {
	exit := exec.CommandContext(t.Context(), "sh", "-c", "exit 2").Run()
	job := &Job{}
	for log, want := range map[string]string{
		"panic: no zones\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:39 +0x1\n": "the run then crashed with a panic: no zones",
		"level=error msg=no such image\n":                                                  "no such image",
		"":                                                                                 "the run then failed (exit status 2)",
	} {
		failure := classifyFailure(job, &Run{Dir: "/round", Log: log, UnknownCalls: []string{"GET /novelties"}}, exit)
		if failure.Cause != UnknownCall || !strings.Contains(failure.Message, want) {
			t.Errorf("got %q, want %q", failure.Message, want)
		}
	}
}
