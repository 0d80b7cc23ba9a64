package report

import "fmt"

// A Format is one way to render a document. To add one, write its file and list it in formats.
type Format struct {
	// Name is the value of --format. It is empty for a format that is only written to the artifact directory.
	Name string
	// FileName is the format's name in the artifact directory. It is empty for a format that is not written there.
	FileName string
	// IsComment is set for a format that only a command with a comment for a pull request or a bug has.
	IsComment bool
	// ShowsProblems is set for a format in which a person can read what could not be checked.
	ShowsProblems bool
	Render        func(*Document, Options) []byte
}

// Options are the user's choices about text for a terminal.
type Options struct {
	Colour  bool
	Verbose bool
	// RepositoryRoot is the path of the Git repository that holds the working directory, or "".
	RepositoryRoot string
}

var formats = []Format{textFormat, lineFormat, githubFormat, jsonFormat, junitFormat, sarifFormat, markdownFormat, htmlFormat, patchFormat, baselineFormat}

func (f Format) suits(d *Document) bool {
	return !f.IsComment || d.Layout == Summary || d.Comment != nil
}

// FormatNames returns the values of --format, for a command that has a comment or for one that has none.
func FormatNames(hasComment bool) []string {
	var names []string
	for _, format := range formats {
		if format.Name != "" && (hasComment || !format.IsComment) {
			names = append(names, format.Name)
		}
	}
	return names
}

// Render returns the document in the format of that name, which must be one of [FormatNames].
func (d *Document) Render(name string, options Options) ([]byte, error) {
	for _, format := range formats {
		if format.Name == name && format.suits(d) {
			return format.Render(d, options), nil
		}
	}
	return nil, fmt.Errorf("this report has no format %q", name)
}

// ShowsProblems reports whether a person can read in the format of that name what could not be checked.
func ShowsProblems(name string) bool {
	for _, format := range formats {
		if format.Name == name {
			return format.ShowsProblems
		}
	}
	return false
}
