package main

import (
	"crypto/rand"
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

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// fakeInstaller imitates openshift-install. Each run of "create manifests" takes the next turn in $FAKE_TURNS,
// and does what that word of $FAKE_PLAN says; the last word repeats. By default it copies the turn's generation from $FAKE_FROM.
func fakeInstaller() {
	switch os.Args[1] {
	case "version":
		fmt.Println(os.Args[0], "was not built correctly")
	case "explain":
		explainFakeSettings(os.Args[2])
	case "linger":
		signal.Ignore(syscall.SIGTERM)
		must(0, os.WriteFile(filepath.Join(os.Getenv("FAKE_TURNS"), "child"), []byte(strconv.Itoa(os.Getpid())), 0o600))
		time.Sleep(time.Minute)
	case "agent":
		runFakeAgent(os.Args[3], os.Args[len(os.Args)-1])
	default:
		dir := os.Args[len(os.Args)-1]
		if os.Args[2] == "ignition-configs" {
			createFakeIgnition(dir)
		} else {
			takeTurn(dir).followPlan()
		}
	}
}

// createFakeIgnition packs a directory's manifests, with the files in $FAKE_BOOTSTRAP. $FAKE_IGNITION can make it go wrong.
func createFakeIgnition(dir string) {
	must(os.MkdirTemp(os.Getenv("FAKE_TURNS"), ".ignition"))
	files := linttest.ReadTree(dir)
	switch os.Getenv("FAKE_IGNITION") {
	case "panic":
		die(2, "panic: template: start.sh:3:7: no such field\n\ngoroutine 1 [running]:\nmain.render()\n\t/src/main.go:39 +0x1")
	case "nothing":
		return
	case "forget":
		files = files.Without("cluster-scheduler")
	}
	if extra := os.Getenv("FAKE_BOOTSTRAP"); extra != "" {
		for path, text := range linttest.ReadTree(extra) {
			text = strings.ReplaceAll(text, "@RANDOM", rand.Text())
			files[path] = strings.ReplaceAll(text, "@ID", files.InfraID())
		}
	}
	must(0, os.RemoveAll(dir+"/manifests"))
	must(0, os.RemoveAll(dir+"/openshift"))
	files.Packed().WriteInto(dir)
}

// runFakeAgent writes the manifests in $FAKE_AGENT, or an Ignition config with the files in $FAKE_BOOTSTRAP.
func runFakeAgent(target, dir string) {
	if target == "cluster-manifests" {
		must(os.Stat(dir + "/agent-config.yaml"))
		must(0, os.Remove(dir+"/install-config.yaml"))
		if architecture := string(must(exec.Command("oc", "adm", "release", "info").Output())); architecture != "amd64\n" {
			die(1, "level=fatal msg=this is not the stub oc")
		}
		linttest.ReadTree(os.Getenv("FAKE_AGENT")).WriteInto(dir)
		return
	}
	must(0, os.Remove(dir+"/cluster-manifests/infraenv.yaml"))
	config := linttest.ReadTree(os.Getenv("FAKE_BOOTSTRAP")).Packed()["bootstrap.ign"]
	linttest.Tree{"unconfigured-agent.ign": config}.WriteInto(dir)
}

// A fakeTurn is one run of "create manifests".
type fakeTurn struct {
	number      int
	dir, config string
}

// takeTurn claims the next turn, consumes the install-config, and records what the run was given.
func takeTurn(dir string) fakeTurn {
	configPath := filepath.Join(dir, "install-config.yaml")
	turn := fakeTurn{dir: dir, config: string(must(os.ReadFile(configPath)))}
	must(0, os.Remove(configPath))
	for {
		if err := os.Mkdir(turn.recordDir(), 0o700); err == nil {
			break
		}
		turn.number++
	}
	turn.record("config", turn.config)
	turn.record("env", strings.Join(os.Environ(), "\n")+"\n")
	turn.record("mode", must(os.Stat(dir)).Mode().String()+"\n")
	return turn
}

func (turn fakeTurn) recordDir() string {
	return filepath.Join(os.Getenv("FAKE_TURNS"), strconv.Itoa(turn.number))
}

func (turn fakeTurn) record(name, text string) {
	must(0, os.WriteFile(filepath.Join(turn.recordDir(), name), []byte(text), 0o600))
}

func (turn fakeTurn) generate() {
	generations := must(filepath.Glob(os.Getenv("FAKE_FROM") + "/*"))
	must(0, os.CopyFS(turn.dir, os.DirFS(generations[turn.number%len(generations)])))
}

func die(code int, log string) {
	fmt.Fprintln(os.Stderr, log)
	os.Exit(code)
}

func (turn fakeTurn) followPlan() {
	plan := strings.Fields("ok " + os.Getenv("FAKE_PLAN"))
	switch plan[min(turn.number+1, len(plan)-1)] {
	case "ok":
		fmt.Fprintln(os.Stderr, "level=warning msg=routine chatter")
		turn.generate()
	case "script":
		script := exec.Command("sh", "-ec", os.Getenv("FAKE_SCRIPT"))
		output, err := script.CombinedOutput()
		turn.record("output", string(output))
		if err != nil {
			die(1, "level=fatal msg="+string(output))
		}
		turn.generate()
	case "ask":
		// It goes nowhere but to the proxy that it was given.
		proxy := http.ProxyURL(must(url.Parse(os.Getenv("HTTPS_PROXY"))))
		client := &http.Client{Transport: &http.Transport{Proxy: proxy}}
		response, err := client.Get("https://compute.googleapis.com/compute/v1/projects/p/global/novelties")
		must(0, err)
		must(0, response.Body.Close())
		die(3, "level=error msg=failed to create install config: "+response.Status)
	case "settings":
		turn.generate()
		code, log := applyFakeSettings(turn.dir, turn.config)
		if code != 0 {
			die(code, log)
		}
	case "nothing":
		return
	case "fail":
		turn.generate()
		die(1, "level=info msg=routine chatter\nlevel=fatal msg=the cloud is on fire")
	case "panic":
		die(2, "panic: no zones\n\ngoroutine 1 [running]:\n"+
			"github.com/openshift/installer/pkg/asset/machines.Generate()\n\t/src/worker.go:416 +0x1\nmain.main()\n\t/src/main.go:39 +0x1")
	case "invalid":
		die(3, "level=error msg=failed to create install config: baseDomain: Required value")
	case "prompt":
		fmt.Print("\x1b[1;92m? AWS Access Key ID")
		must(io.ReadAll(os.Stdin))
		die(1, `level=fatal msg=failed to generate asset "Platform Credentials Check": EOF`)
	case "leak":
		quoted := strings.ReplaceAll(turn.config, "\npullSecret", "\nit")
		message := fmt.Sprintf("key %s: Invalid value: %q", os.Getenv("AWS_SECRET_ACCESS_KEY"), quoted)
		die(3, fmt.Sprintf("%s\nlevel=error msg=%q", turn.config, message))
	case "hang":
		turn.generate()
		must(0, exec.Command(os.Args[0], "linger").Start())
		time.Sleep(time.Minute)
	}
}
