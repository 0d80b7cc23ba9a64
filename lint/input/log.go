package input

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Log is the text of .openshift_install.log. It is not redacted: do not quote it.
type Log struct {
	File string
	Text string
	// Stderr is what the installer printed, if manifestlint ran it.
	Stderr string
}

// runStart is in the first line of each run of the installer. A directory's log holds them all.
const runStart = `msg="OpenShift Installer `

// unknownKeyPattern matches the message of pkg/asset/installconfig/installconfigbase.go, in the log file and on standard error.
// It takes only the start of a key, since with the space after a colon missing, a password is a part of it.
var unknownKeyPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`failed to parse first occurrence of unknown field.*unknown field \\*"\W*([\w./-]{1,80})`)
})

// UnknownConfigKey returns the install-config key that the installer did not know, and the log's line. The installer
// names only the first. The key is empty if there was none in the last run that read an install-config.
func (l *Log) UnknownConfigKey() (key string, line int) {
	start := 0
	if consumed := strings.LastIndex(l.Text, "Consuming Install Config from target directory"); consumed >= 0 {
		start = max(0, strings.LastIndex(l.Text[:consumed], runStart))
	}
	if match := unknownKeyPattern().FindStringSubmatchIndex(l.Text[start:]); match != nil {
		keyStart := start + match[2]
		keyEnd := start + match[3]
		return l.Text[keyStart:keyEnd], 1 + strings.Count(l.Text[:keyStart], "\n")
	}
	if match := unknownKeyPattern().FindStringSubmatch(l.Stderr); match != nil {
		return match[1], 1
	}
	return "", 0
}

// AddStderr adds what the installer printed to a generation that we have just made. That may have no log.
func (in *Input) AddStderr(stderr string) {
	if in.Log == nil {
		in.Log = &Log{File: filepath.Join(in.Dir, LogName)}
	}
	in.Log.Stderr = stderr
}

// readLog returns the installer's log in a directory, or nil if there is none.
func readLog(dir fileRef) (*Log, *manifest.Problem) {
	file, found := dir.regularFile(LogName)
	if !found {
		return nil, nil
	}
	data, problem := file.read(false)
	if problem != nil {
		problem.File = file.path
		return nil, problem
	}
	return &Log{File: file.path, Text: string(manifest.ToUTF8(data))}, nil
}

func (l *Log) endsInFailure() bool {
	text := strings.TrimSpace(l.Text)
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Contains(last, "level=fatal") || strings.Contains(last, "level=error")
}

// generationFailed reports whether "create manifests" failed. The failure of a later command
// does not count, since the user may have fixed the manifests since.
func (l *Log) generationFailed() bool {
	return l.endsInFailure() && strings.Count(l.Text, runStart) <= 1 && !l.endsWithLaterCommand()
}

// GeneratedTwice reports whether "create manifests" ran again in the same directory. The installer then saves
// the edited manifests in its state file, as if it had written them.
func (l *Log) GeneratedTwice() bool { return strings.Count(l.Text, "Manifests created in") > 1 }

// laterCommandWords appear in the log of gather, wait-for, destroy or create cluster, and never in that of create manifests.
var laterCommandWords = []string{
	"Pulling debug logs", "Pulling VM console", "bootstrap logs", "Bootstrap gather", "gather bootstrap", "bootstrap host address",
	"Waiting up to", "loading kubeconfig", "Uninstallation complete", "destroy cluster", "Creating infrastructure resources",
}

// endsWithLaterCommand reports whether the last run in the log was of a command that writes no manifests.
func (l *Log) endsWithLaterCommand() bool {
	last := l.Text[max(0, strings.LastIndex(l.Text, runStart)):]
	return containsAny(last, laterCommandWords)
}

// assetWords appear in the log of any run that started to generate manifests.
var assetWords = []string{"install config", "install-config", "manifests", "failed to fetch", "failed to generate asset"}

// showsLostGeneration reports whether the installer started to write manifests, and failed.
func (l *Log) showsLostGeneration() bool {
	hasStarted := containsAny(strings.ToLower(l.Text), assetWords)
	return hasStarted && l.endsInFailure() && !l.endsWithLaterCommand()
}

func containsAny(text string, phrases []string) bool {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

// expiredPattern matches the message of warnIfCertificatesExpired, in pkg/asset/ignition/bootstrap/common.go.
var expiredPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Bootstrap Ignition-Config Certificate ([\w.-]{1,80}) expired at (\d[\d:TZ+-]{9,30})`)
})

// An ExpiredCertificate is one that the installer warned of when it reused a bootstrap.ign.
type ExpiredCertificate struct {
	Name, ExpiredAt string
	Line            int
}

// ExpiredCertificate returns the first certificate that the log says has expired.
func (l *Log) ExpiredCertificate() (ExpiredCertificate, bool) {
	match := expiredPattern().FindStringSubmatch(l.Text)
	if match == nil {
		return ExpiredCertificate{}, false
	}
	before, _, _ := strings.Cut(l.Text, match[0])
	line := 1 + strings.Count(before, "\n")
	return ExpiredCertificate{Name: match[1], ExpiredAt: match[2], Line: line}, true
}

// ShowsFinishedBootstrap reports whether the last cluster of this directory got past its bootstrap.
func (l *Log) ShowsFinishedBootstrap() bool {
	since := l.Text[max(0, strings.LastIndex(l.Text, "Ignition-Configs created in")):]
	return containsAny(since, []string{"Install complete!", "It is now safe to remove the bootstrap resources"})
}
