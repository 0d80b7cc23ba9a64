package input

import (
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const machine = `apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: m
spec:
  zone: us-east-1a
`

func TestTheSizeLimit(t *testing.T) {
	if _, problem := readLimited(strings.NewReader(strings.Repeat(" ", maxFileBytes)), 0); problem != nil {
		t.Errorf("a file at the limit is rejected: %v", problem)
	}
	_, problem := readLimited(strings.NewReader(strings.Repeat(" ", maxFileBytes+1)), 0)
	if problem == nil || !strings.Contains(problem.Message, "size limit of 40 MiB") {
		t.Errorf("got %v", problem)
	}
}
