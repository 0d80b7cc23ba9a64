package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file has the two formats with one line for each finding, which editors and CI systems parse.

var (
	lineFormat   = Format{Name: "line", ShowsProblems: true, Render: renderLines}
	githubFormat = Format{Name: "github", ShowsProblems: true, Render: renderGitHub}
)

// A diagnostic is a finding, or something that could not be checked.
type diagnostic struct {
	manifest.Position
	severity lint.Severity
	message  string
	// code is the id of a rule, or the kind of a problem.
	code string
}

func diagnosticsOf(d *Document) []diagnostic {
	var all []diagnostic
	for _, finding := range d.Findings {
		message := finding.Message + describeVariants(finding.Variants)
		if finding.KnownBug != "" {
			message += "; matches the known installer bug " + finding.KnownBug
		}
		all = append(all, diagnostic{Position: positionOf(finding), severity: finding.Severity, message: message, code: finding.Rule})
	}
	for _, problem := range d.Problems {
		position := problem.Position
		position.File = cmp.Or(position.File, problem.Generation)
		all = append(all, diagnostic{Position: position, severity: lint.Error, message: problem.Message, code: string(problem.Kind)})
	}
	return all
}

// positionOf returns where a finding is, or else the nearest thing to that: a related file, its generation or its series.
func positionOf(finding lint.Finding) manifest.Position {
	if finding.File != "" {
		return finding.Position
	}
	for _, related := range finding.Related {
		if related.File != "" {
			return related.Position
		}
	}
	return manifest.Position{File: cmp.Or(finding.Generation, finding.Series, ".")}
}

// describeVariants returns the values of something that varies, to follow a message.
func describeVariants(variants []diff.Variant) string {
	text := ""
	for _, variant := range FirstN(variants, MaxListed) {
		text += "; " + Shorten(variant.Value, maxValueLength) + " in " + baseNames(variant.Generations)
	}
	return text
}

// renderLines writes file:line:column: severity: message [rule]. Every line has all the fields, so that one pattern parses them.
func renderLines(d *Document, options Options) []byte {
	t := terminal{Options: options}
	for _, item := range diagnosticsOf(d) {
		place := fmt.Sprintf("%s:%d:%d: ", cmp.Or(item.File, "manifestlint"), max(item.Line, 1), max(item.Column, 1))
		t.line(0, bold(place), bySeverity(item.severity, item.severity.String()+":"), plain(" "+item.message), faint(" ["+item.code+"]"))
	}
	return t.Bytes()
}

var (
	githubLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Info: "notice"}

	// Line breaks need no escape of GitHub's, since Printable leaves none.
	githubMessageEscapes  = strings.NewReplacer("%", "%25")
	githubPropertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// renderGitHub writes the workflow commands from which GitHub Actions makes annotations.
func renderGitHub(d *Document, options Options) []byte {
	var out bytes.Buffer
	for _, item := range diagnosticsOf(d) {
		var properties []string
		if item.File != "" && item.File != stdinName {
			file := pathInRepository(item.File, options.RepositoryRoot)
			properties = append(properties, "file="+githubPropertyEscapes.Replace(Printable(file)))
			properties = append(properties, fmt.Sprintf("line=%d,col=%d", max(item.Line, 1), max(item.Column, 1)))
		}
		properties = append(properties, "title="+githubPropertyEscapes.Replace(Printable(item.code)))
		message := githubMessageEscapes.Replace(Printable(item.message))
		fmt.Fprintf(&out, "::%s %s::%s\n", githubLevels[item.severity], strings.Join(properties, ","), message)
	}
	return out.Bytes()
}

// pathInRepository returns a file's path from the root of the repository, which is the only form that GitHub can annotate.
// A file outside it keeps its path.
func pathInRepository(file, root string) string {
	absoluteFile, fileErr := filepath.Abs(file)
	absoluteRoot, rootErr := filepath.Abs(root)
	relative, err := filepath.Rel(absoluteRoot, absoluteFile)
	if root == "" || errors.Join(fileErr, rootErr, err) != nil || !filepath.IsLocal(relative) {
		return file
	}
	return relative
}
