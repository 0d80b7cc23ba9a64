package report

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestRoundsThatFailAlikeShareALine(t *testing.T) {
	inFile := manifest.Problem{Generation: "a/03", Position: manifest.Position{File: "a/03/x.yaml", Line: 2}, Message: "bad YAML"}
	problems := []manifest.Problem{
		{Series: "a", Generation: "a/01", Message: "timed out"},
		inFile,
		{Series: "b", Generation: "b/02", Message: "timed out"},
	}
	wantText(t, string(Problems(problems)), "error: a/01 b/02: timed out\nerror: a/03/x.yaml:2: bad YAML\n")
}
