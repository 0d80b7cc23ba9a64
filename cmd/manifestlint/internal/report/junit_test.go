package report

import (
	"encoding/xml"
	"reflect"
	"testing"
)

func parseJUnit(t *testing.T, d *Document) junitSuite {
	t.Helper()
	var suites junitSuites
	if err := xml.Unmarshal(renderJUnit(d, Options{}), &suites); err != nil {
		t.Fatal(err)
	}
	return suites.Suite
}

func TestJUnitCountsEachStatus(t *testing.T) {
	d := &Document{SuiteName: "lint", CasePrefix: "[sig]", Cases: []Case{
		{Name: "a", Output: "fine"},
		{Name: "b", Status: Failed, Message: "broken", Details: "in detail"},
		{Name: "c", Status: Skipped, Message: "not applicable"},
		{Name: "d", Status: Skipped},
	}}
	suite := parseJUnit(t, d)
	if suite.Tests != 4 || suite.Failures != 1 || suite.Skipped != 2 {
		t.Errorf("got %d tests, %d failures and %d skipped", suite.Tests, suite.Failures, suite.Skipped)
	}
	want := []junitCase{
		{Name: "[sig] a", Classname: "lint", Output: "fine"},
		{Name: "[sig] b", Classname: "lint", Failure: &junitDetail{Message: "broken", Text: "in detail"}},
		{Name: "[sig] c", Classname: "lint", Skipped: &junitDetail{Message: "not applicable"}},
		{Name: "[sig] d", Classname: "lint", Skipped: &junitDetail{}},
	}
	if !reflect.DeepEqual(suite.Cases, want) {
		t.Errorf("got %+v", suite.Cases)
	}
}

func TestJUnitKeepsMarkupAsText(t *testing.T) {
	failure := parseJUnit(t, hostileDocument(Summary)).Cases[0].Failure
	wantText(t, failure.Message, Printable(hostile))
	wantParts(t, failure.Text, Printable(hostile))
}
