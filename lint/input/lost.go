package input

import (
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file reports input that should be there and is not. Such a run must not pass because something else was checked.

const (
	installerFailed = "the installer's log ends with an error, so manifests are missing or incomplete; rerun it in an empty directory"
	roundIsEmpty    = "nothing to check: this directory contains no manifests, although the directories next to it do"
	filesAreEmpty   = "nothing to check: the installer's files in this directory contain no objects; the disk may have been full"
	inputIsEmpty    = "nothing to check: the input contains no objects; the command that produced it may have failed"
)

// siblings says what kind of install directories one directory holds.
type siblings struct {
	hasInstallDir bool
	// hasNumbered is set if one of them has a number for a name, as the rounds of a series do.
	hasNumbered bool
}

// reportLostRounds reports the directories in which the installer should have written manifests, and wrote none.
func (f *finder) reportLostRounds() {
	byParent := map[string]siblings{}
	for _, install := range f.installs {
		if len(install.outputDirs) < 2 && len(install.ignition) == 0 && !install.isAgent {
			continue
		}
		parent := filepath.Dir(install.dir.resolved)
		hasNumbered := byParent[parent].hasNumbered || isNumber(install.dir.name())
		byParent[parent] = siblings{hasInstallDir: true, hasNumbered: hasNumbered}
	}
	for _, dir := range f.possibleRounds {
		if f.installs[dir.resolved] != nil || isConsumed(dir) || f.hasInstallBelow(dir) {
			continue
		}
		message := whyRoundIsLost(dir, byParent[filepath.Dir(dir.resolved)])
		if message != "" {
			f.standalone.addUnreadable(dir.path, message)
			f.nonEmpty[dir.resolved] = true // so that reportEmptyDirs does not report it too
		}
	}
}

// whyRoundIsLost returns the message for a directory with no manifests, or "" if it was not meant to have any.
func whyRoundIsLost(dir fileRef, beside siblings) string {
	log, _ := readLog(dir) // a log that cannot be read is no evidence
	isNumberedRound := beside.hasNumbered && isNumber(dir.name())
	isLoggedRound := beside.hasInstallDir && log != nil && !log.endsWithLaterCommand()
	isRound := isNumberedRound || isLoggedRound
	switch {
	case log != nil && log.showsLostGeneration():
		return installerFailed
	case !isRound:
		return ""
	case log != nil && log.endsInFailure():
		return installerFailed
	default:
		return roundIsEmpty
	}
}

// isConsumed reports whether a later command of the installer has used up the manifests, and written its own files.
func isConsumed(dir fileRef) bool {
	return dir.child(metadataName).exists() || dir.child("auth").exists()
}

func (f *finder) hasInstallBelow(dir fileRef) bool {
	for resolved := range f.installs {
		if strings.HasPrefix(resolved, dir.resolved+"/") {
			return true
		}
	}
	return false
}

// whyGenerationIsLost returns the message for a possible install directory that holds no generation,
// or "" if it was not meant to hold one. The input is its files, read as standalone ones.
func whyGenerationIsLost(source *Source, in *Input) string {
	if isConsumed(source.dir) {
		return ""
	}
	log, _ := readLog(source.dir) // a log that cannot be read is no evidence
	hasLog := log != nil
	hasInstallerNames := source.hasFileWithInstallerName()
	if hasLog && log.endsWithLaterCommand() && !hasInstallerNames {
		return ""
	}
	if hasLog && log.showsLostGeneration() {
		return installerFailed
	}
	if len(in.Objects)+len(in.Dropped) > 0 {
		return ""
	}
	if hasLog && log.endsInFailure() {
		return installerFailed
	}
	hasAllOutputDirs := len(source.outputDirs) == len(outputDirNames)
	if hasLog || hasInstallerNames || hasAllOutputDirs {
		return filesAreEmpty
	}
	return ""
}

// emptyFileProblem returns the problem with a file that the user named and that holds no object, and nil for any other file.
func emptyFileProblem(file loadedFile) *manifest.Problem {
	hasObjects := len(file.objects)+len(file.dropped.kinds) > 0
	if hasObjects || !file.named || file.kustomize.isPatch {
		return nil
	}
	position := manifest.Position{File: file.shownPath}
	if !file.isStream {
		if !file.isBlank {
			return &manifest.Problem{Kind: manifest.ProblemNothing, Position: position, Message: "the file contains no objects", Ignorable: true}
		}
		// The installer writes some empty files of its own, which a pattern may have matched.
		if isOutputDirName(filepath.Base(filepath.Dir(file.resolved))) {
			return nil
		}
	}
	return &manifest.Problem{Kind: manifest.ProblemNothing, Position: position, Message: inputIsEmpty}
}
