package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFixKeepsTheGroupOfAnotherUsersFiles(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can act as two users")
	}
	const (
		owner     = 2001
		colleague = 2002
		group     = 3000
	)
	// The test's own directories, and its binary, are closed to other users.
	top := must(os.MkdirTemp("", "manifestlint-group-"))
	t.Cleanup(func() { must(0, os.RemoveAll(top)) })
	must(0, os.Chmod(top, 0o755))
	binary := filepath.Join(top, "manifestlint")
	must(0, os.WriteFile(binary, must(os.ReadFile(must(os.Executable()))), 0o755))

	dir := filepath.Join(top, "install")
	must(0, os.CopyFS(dir, os.DirFS(fixtures+"/generations/aws-default")))
	set := filepath.Join(dir, "openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml")
	must(0, os.WriteFile(set, bytes.ReplaceAll(must(os.ReadFile(set)), []byte("m6i.xlarge"), []byte("m6i.2xlarge")), 0o600))
	must(0, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chown(path, owner, group), os.Chmod(path, 0o770))
	}))

	command := exec.CommandContext(t.Context(), binary, "fix", dir, "--from", "cpms")
	command.Dir = top
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: colleague, Gid: colleague, Groups: []uint32{group}}}
	if output, err := command.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("6 files changed")) {
		t.Fatalf("%v:\n%s", err, output)
	}
	for _, path := range must(filepath.Glob(dir + "/openshift/*master-machines*")) {
		if got := must(os.Stat(path)).Sys().(*syscall.Stat_t).Gid; got != group {
			t.Errorf("%s has the group %d, want %d", path, got, group)
		}
	}
}
