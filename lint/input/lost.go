package input

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Input that has been lost must not pass because something else was checked.
const (
	installerFailed = "the installer's log ends in a failure, so its manifests are missing or unfinished; generate again in an empty directory"
	roundIsEmpty    = "nothing to check: this round holds no manifests, unlike those beside it"
	filesAreEmpty   = "nothing to check: the installer's files here hold no objects; the disk may have been full"
	inputIsEmpty    = "nothing to check: the input holds no objects; the command that writes it may have failed"
)

func isNumber(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

// reportLostRounds finds the directories in which the installer should have written manifests, and wrote none.
func (f *finder) reportLostRounds() {
	holdsInstalls, holdsNumbered := map[string]bool{}, map[string]bool{}
	for _, install := range f.installs {
		if parent := filepath.Dir(install.dir.resolved); len(install.layers) > 1 {
			holdsInstalls[parent] = true
			holdsNumbered[parent] = holdsNumbered[parent] || isNumber(install.dir.name())
		}
	}
	for _, dir := range f.maybeRounds {
		if f.installs[dir.resolved] != nil || isConsumed(dir) || f.hasInstallBelow(dir) {
			continue
		}
		parent := filepath.Dir(dir.resolved)
		log, _ := readLog(dir)
		isRound := isNumber(dir.name()) && holdsNumbered[parent] || log != nil && holdsInstalls[parent] && !log.endsWithLaterCommand()
		switch {
		case log != nil && (log.showsLostGeneration() || isRound && log.endsInFailure()):
			f.loose.fail(dir.path, &manifest.Problem{Kind: manifest.ProblemRead, Message: installerFailed})
		case isRound:
			f.loose.fail(dir.path, &manifest.Problem{Kind: manifest.ProblemRead, Message: roundIsEmpty})
		default:
			continue
		}
		f.used[dir.resolved] = true // so that it is said once
	}
}

// isConsumed reports whether a later command of the installer has used up the manifests, and written its own files.
func isConsumed(dir place) bool {
	return dir.child("metadata.json").exists() || dir.child("auth").exists()
}

func (f *finder) hasInstallBelow(dir place) bool {
	for resolved := range f.installs {
		if strings.HasPrefix(resolved, dir.resolved+"/") {
			return true
		}
	}
	return false
}

// hasInstallersName is the only evidence left of a file that is broken or empty.
func hasInstallersName(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, "99_openshift-") || strings.HasPrefix(name, "10_inframachine_")
}

// whyNoGeneration says what became of a generation that a source should have held. It is empty if none is called for.
func whyNoGeneration(source *Source, set *Input, log *Log) string {
	isBlank := len(set.Objects)+set.Dropped == 0
	hasNames := slices.ContainsFunc(source.files, func(file sourceFile) bool { return hasInstallersName(file.path) })
	switch {
	case isConsumed(source.dir), log != nil && log.endsWithLaterCommand() && !hasNames:
	case log != nil && (log.showsLostGeneration() || isBlank && log.endsInFailure()):
		return installerFailed
	case isBlank && (hasNames || log != nil || len(source.layers) == len(layerNames)):
		return filesAreEmpty
	}
	return ""
}

// whyEmptyIsLost judges a file that the user named, and that holds no object. The installer writes
// some empty files of its own, which a pattern may have matched.
func whyEmptyIsLost(file sourceFile, data []byte) *manifest.Problem {
	isBlank := strings.TrimSpace(string(data[:min(len(data), 1<<10)])) == ""
	inInstallDir := slices.Contains(layerNames, filepath.Base(filepath.Dir(file.resolved)))
	switch {
	case file.isStream, isBlank && !inInstallDir:
		return &manifest.Problem{Kind: manifest.ProblemNothing, Message: inputIsEmpty}
	case !isBlank:
		return &manifest.Problem{Kind: manifest.ProblemNothing, Message: "it holds no objects", Ignorable: true}
	}
	return nil
}
