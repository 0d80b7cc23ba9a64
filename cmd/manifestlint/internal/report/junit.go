package report

import (
	"encoding/xml"
	"slices"
	"strings"
)

// Spyglass finds the file by the pattern junit*.xml.
var junitFormat = Format{Name: "junit", FileName: "junit_manifestlint.xml", Render: renderJUnit}

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string       `xml:"name,attr"`
	Classname string       `xml:"classname,attr"`
	Failure   *junitDetail `xml:"failure"`
	Skipped   *junitDetail `xml:"skipped"`
	Output    string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func renderJUnit(d *Document, _ Options) []byte {
	suite := junitSuite{Name: Printable(d.SuiteName), Tests: len(d.Cases)}
	for _, c := range d.Cases {
		element := junitCase{Name: Printable(strings.TrimSpace(d.CasePrefix + " " + c.Name)), Classname: suite.Name, Output: c.Output}
		switch c.Status {
		case Failed:
			element.Failure = &junitDetail{Message: Printable(c.Message), Text: c.Details}
			suite.Failures++
		case Skipped:
			element.Skipped = &junitDetail{Message: Printable(c.Message)}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, element)
	}
	text, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	if err != nil {
		panic(err) // these types always encode
	}
	return slices.Concat([]byte(xml.Header), text, []byte("\n"))
}
