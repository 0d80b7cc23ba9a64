package main

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// fakeInstaller stands in for openshift-install. Each call takes the next turn in $FAKE_TURNS,
// and does what that word of $FAKE_PLAN says; the last word repeats. By default it copies the
// turn's generation from $FAKE_FROM.
func fakeInstaller() {
	if os.Args[1] == "version" {
		fmt.Println(os.Args[0], "was not built correctly")
		return
	}
	if os.Args[1] == "explain" {
		explainFakeSettings(os.Args[2])
		return
	}
	if os.Args[1] == "linger" {
		signal.Ignore(syscall.SIGTERM)
		must(0, os.WriteFile(filepath.Join(os.Getenv("FAKE_TURNS"), "child"), []byte(strconv.Itoa(os.Getpid())), 0o600))
		time.Sleep(time.Minute)
		return
	}
	dir, turn := os.Args[len(os.Args)-1], 0
	for os.Mkdir(filepath.Join(os.Getenv("FAKE_TURNS"), strconv.Itoa(turn)), 0o700) != nil {
		turn++
	}
	record := func(name, text string) {
		must(0, os.WriteFile(filepath.Join(os.Getenv("FAKE_TURNS"), strconv.Itoa(turn), name), []byte(text), 0o600))
	}
	config := string(must(os.ReadFile(filepath.Join(dir, "install-config.yaml"))))
	must(0, os.Remove(filepath.Join(dir, "install-config.yaml")))
	record("config", config)
	record("env", strings.Join(os.Environ(), "\n")+"\n")
	record("mode", must(os.Stat(dir)).Mode().String()+"\n")
	generate := func() {
		recorded := must(filepath.Glob(os.Getenv("FAKE_FROM") + "/*"))
		must(0, os.CopyFS(dir, os.DirFS(recorded[turn%len(recorded)])))
	}
	die := func(code int, log string) {
		fmt.Fprintln(os.Stderr, log)
		os.Exit(code)
	}

	plan := strings.Fields("ok " + os.Getenv("FAKE_PLAN"))
	switch plan[min(turn+1, len(plan)-1)] {
	case "ok":
		fmt.Fprintln(os.Stderr, "level=warning msg=routine chatter")
		generate()
	case "script":
		script := exec.Command("sh", "-ec", os.Getenv("FAKE_SCRIPT"))
		output, err := script.CombinedOutput()
		record("output", string(output))
		if err != nil {
			die(1, "level=fatal msg="+string(output))
		}
		generate()
	case "ask":
		// It goes nowhere but to the proxy that it was given.
		proxy := http.ProxyURL(must(url.Parse(os.Getenv("HTTPS_PROXY"))))
		response, err := (&http.Client{Transport: &http.Transport{Proxy: proxy}}).Get("https://compute.googleapis.com/compute/v1/projects/p/global/novelties")
		must(0, err)
		must(0, response.Body.Close())
		die(3, "level=error msg=failed to create install config: "+response.Status)
	case "settings":
		generate()
		if code, log := applyFakeSettings(dir, config); code != 0 {
			die(code, log)
		}
	case "nothing":
	case "fail":
		generate()
		die(1, "level=info msg=routine chatter\nlevel=fatal msg=the cloud is on fire")
	case "panic":
		die(2, "panic: no zones\n\ngoroutine 1 [running]:\ngithub.com/openshift/installer/pkg/asset/machines.Generate()\n\t/src/worker.go:416 +0x1\nmain.main()\n\t/src/main.go:39 +0x1")
	case "invalid":
		die(3, "level=error msg=failed to create install config: baseDomain: Required value")
	case "prompt":
		fmt.Print("\x1b[1;92m? AWS Access Key ID")
		must(io.ReadAll(os.Stdin))
		die(1, `level=fatal msg=failed to generate asset "Platform Credentials Check": EOF`)
	case "leak":
		die(3, fmt.Sprintf("%s\nlevel=error msg=%q", config,
			fmt.Sprintf("key %s: Invalid value: %q", os.Getenv("AWS_SECRET_ACCESS_KEY"), strings.ReplaceAll(config, "\npullSecret", "\nit"))))
	case "hang":
		generate()
		must(0, exec.Command(os.Args[0], "linger").Start())
		time.Sleep(time.Minute)
	}
}
