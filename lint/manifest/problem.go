package manifest

import "errors"

// A Problem is something that kept input from being checked. Its message never quotes a value from a file.
type Problem struct {
	Kind       ProblemKind `json:"kind"`
	Series     string      `json:"series,omitempty"`
	Generation string      `json:"generation,omitempty"`
	Position
	Message string `json:"message"`
	// Ignorable is set for a file that a search found outside any generation, and that does not fail the run.
	Ignorable bool `json:"-"`
}

// A ProblemKind is the cause of a [Problem]. JSON reports show it, and it decides the exit code.
type ProblemKind string

// The kinds of [Problem].
const (
	ProblemRead        ProblemKind = "read"
	ProblemParse       ProblemKind = "parse"
	ProblemLimit       ProblemKind = "limit"
	ProblemKustomize   ProblemKind = "kustomize"
	ProblemExcluded    ProblemKind = "excluded"
	ProblemCrash       ProblemKind = "crash"
	ProblemInvalid     ProblemKind = "invalid"
	ProblemNothing     ProblemKind = "nothing-checked"
	ProblemRequire     ProblemKind = "require"
	ProblemUndecided   ProblemKind = "undecided"
	ProblemInstaller   ProblemKind = "installer"
	ProblemMockCloud   ProblemKind = "stand-in"
	ProblemTimeout     ProblemKind = "timeout"
	ProblemInterrupted ProblemKind = "interrupted"
)

// ProblemOf returns the Problem that an error is, or else one of the kind [ProblemInvalid].
func ProblemOf(err error) Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return *problem
	}
	return Problem{Kind: ProblemInvalid, Message: err.Error()}
}

// Error returns the message, after the position if there is one.
func (p *Problem) Error() string {
	if p.File == "" { // inside a string, whose own position the caller knows
		return p.Message
	}
	return p.Place() + ": " + p.Message
}
