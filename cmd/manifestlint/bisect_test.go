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
	script := filepath.Join(t.TempDir(), "bisect.sh")
	checkout := t.TempDir()
	must(0, os.WriteFile(script, []byte(recipe), 0o600))
	git := func(args ...string) string {
		identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
		command := exec.CommandContext(t.Context(), "git", append(identity, args...)...)
		command.Dir = checkout
		command.Env = append(os.Environ(),
			"FAKE_TURNS="+t.TempDir(), "FAKE_FROM="+fixtures+"/series/fixed", "GIT_CONFIG_GLOBAL=/dev/null", "LC_ALL=C")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, output)
		}
		return string(output)
	}
	git("init")
	// The commits in the middle, which are tried first, cannot generate or do not build.
	// The good ones have another finding, a warning.
	faulty := "FAKE_FROM=" + fixtures + "/series/faulty"
	for i, setting := range []string{"", "FAKE_PLAN=panic", "FAKE_PLAN=invalid", "FAKE_PLAN=nothing", "unbuildable", "", faulty, faulty} {
		source := fmt.Appendf(nil, "#!/bin/sh\n%s exec openshift-install \"$@\"\n", setting)
		must(0, os.WriteFile(filepath.Join(checkout, "source"), source, 0o700))
		git("add", "source")
		git("commit", "--allow-empty", "-m", fmt.Sprint("commit ", i))
	}
	git("bisect", "start", "HEAD", "HEAD~7")
	build := "! grep -q unbuildable source && cp source installer"
	config := fixtures + "/install-configs/default-zones.yaml"
	output := git("bisect", "run", "sh", script, "zone-mismatch", config, "./installer", "sh", "-c", build)
	blamed := git("log", "-1", "--format=%s", "refs/bisect/bad")
	log := git("bisect", "log")
	if blamed != "commit 6\n" || !strings.Contains(log, "git bisect skip") {
		t.Errorf("it blamed %s, or skipped nothing:\n%s", blamed, output)
	}
}
