package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheBisectRecipeBlamesTheRightCommit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is absent")
	}
	_, recipe, _ := strings.Cut(string(must(os.ReadFile("../../docs/rehearse.md"))), "```sh\n#!/bin/sh\n")
	recipe, _, _ = strings.Cut(recipe, "```")
	script, checkout := filepath.Join(t.TempDir(), "bisect.sh"), t.TempDir()
	must(0, os.WriteFile(script, []byte(recipe), 0o600))
	git := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		command.Dir, command.Env = checkout, append(os.Environ(), "FAKE_TURNS="+t.TempDir(), "FAKE_FROM="+fixtures+"/series/fixed", "GIT_CONFIG_GLOBAL=/dev/null", "LC_ALL=C")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, output)
		}
		return string(output)
	}
	git("init")
	// The commits in the middle, which are tried first, cannot generate or do not build. The sound ones have another fault, a warning.
	faulty := "FAKE_FROM=" + fixtures + "/series/faulty"
	for i, setting := range []string{"", "FAKE_PLAN=panic", "FAKE_PLAN=invalid", "FAKE_PLAN=nothing", "unbuildable", "", faulty, faulty} {
		must(0, os.WriteFile(filepath.Join(checkout, "source"), fmt.Appendf(nil, "#!/bin/sh\n%s exec openshift-install \"$@\"\n", setting), 0o700))
		git("add", "source")
		git("commit", "--allow-empty", "-m", fmt.Sprint("commit ", i))
	}
	git("bisect", "start", "HEAD", "HEAD~7")
	build := "! grep -q unbuildable source && cp source installer"
	output := git("bisect", "run", "sh", script, "zone-mismatch", fixtures+"/install-configs/default-zones.yaml", "./installer", "sh", "-c", build)
	if blamed := git("log", "-1", "--format=%s", "refs/bisect/bad"); blamed != "commit 6\n" || !strings.Contains(git("bisect", "log"), "git bisect skip") {
		t.Errorf("it blamed %s, or skipped nothing:\n%s", blamed, output)
	}
}
