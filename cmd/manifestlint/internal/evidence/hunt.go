package evidence

import (
	"path/filepath"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// A Bug is one finding of hunt, as its directory holds it.
type Bug struct {
	// Name is that of the directory.
	Name        string
	Description string
	// InstallConfig shows the bug. ComparedWith is the config that it was compared with, and may be empty.
	InstallConfig string
	ComparedWith  string
}

// OfHunt returns the evidence of hunt: a directory for each bug, and a script that hunts again.
func OfHunt(rerun Rerun, result *checker.Result, bugs []Bug) *Files {
	f := newFiles(rerun)
	f.addBugs(bugs)
	s := newScript(rerun, "")
	if len(result.Series) > 0 {
		s.WriteString("\n# To use another installer, give its path as the argument.\n")
		s.findInstaller("installer", 1, result.Series[0].Run, "openshift-install")
		s.runInstaller(`[ -n "$installer" ]`, `hunt --installer "$installer"`, nil, nil)
	}
	s.giveUp("there is no installer to hunt with")
	f.texts[scriptName] = s.String()
	return f
}

// WriteBugs writes only the bugs' directories, into a directory of the user's choice.
func WriteBugs(dir string, bugs []Bug) error {
	f := newFiles(Rerun{})
	f.addBugs(bugs)
	return f.writeTo(dir)
}

func (f *Files) addBugs(bugs []Bug) {
	for _, bug := range bugs {
		f.texts[filepath.Join(bug.Name, bugName)] = bug.Description
		f.texts[filepath.Join(bug.Name, installConfigName)] = bug.InstallConfig
		f.texts[filepath.Join(bug.Name, comparedName)] = bug.ComparedWith
	}
}
