package manifest

import "strings"

// A Log is the text of .openshift_install.log. It is not redacted: do not quote it.
type Log struct {
	File string
	Text string
}

// readLog gives nil if the directory has no log.
func readLog(dir place) (*Log, *Problem) {
	file, mode, err := dir.child(logName).follow()
	if err != nil || !mode.IsRegular() {
		return nil, nil //nolint:nilerr // a log is optional
	}
	data, problem := file.read(false)
	if problem != nil {
		problem.File = file.path
		return nil, problem
	}
	return &Log{File: file.path, Text: string(toUTF8(data))}, nil
}

func (l *Log) endsInFailure() bool {
	text := strings.TrimSpace(l.Text)
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Contains(last, "level=fatal") || strings.Contains(last, "level=error")
}

// generationFailed tells a failure of create manifests from that of a later command, after which
// the user may have mended the manifests.
func (l *Log) generationFailed() bool {
	return l.endsInFailure() && strings.Count(l.Text, `msg="OpenShift Installer `) <= 1
}
