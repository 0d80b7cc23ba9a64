// Package catalogue lists AWS's IAM actions. scripts/gencatalogue makes its data.
package catalogue

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"slices"
	"strings"
	"sync"
)

//go:embed actions.tsv.gz
var packed []byte

// Notice is the data's licence, which must travel with the binary.
//
//go:embed NOTICE
var Notice string

// An Action is what AWS documents of one IAM action.
type Action struct {
	// Name is service:Action.
	Name string
	// ARNs are patterns for the resources that it can be limited to. With none, it needs Resource "*".
	ARNs []string
	// TagPrefixes are the X of each X:ResourceTag key that its requests carry, in lower case.
	TagPrefixes []string
	// TakesTags is set if its requests can set tags, and so carry aws:RequestTag keys.
	TakesTags bool
}

// lines returns the lines of the data, by service. It is unpacked on first use, so that a run with no policy pays nothing.
var lines = sync.OnceValue(func() map[string][]string {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	var text []byte
	if err == nil {
		text, err = io.ReadAll(reader)
	}
	if err != nil {
		panic(err) // the data is built in
	}
	byService := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		service, _, _ := strings.Cut(line, ":")
		byService[service] = append(byService[service], line)
	}
	return byService
})

// Find lists the actions of a service whose names are accepted.
func Find(service string, accept func(name string) bool) []Action {
	var actions []Action
	for _, line := range lines()[strings.ToLower(service)] {
		name, rest, _ := strings.Cut(line, "\t")
		if !accept(name) {
			continue
		}
		columns := strings.Split(rest, "\t")
		actions = append(actions, Action{
			Name:        name,
			ARNs:        strings.Fields(columns[0]),
			TagPrefixes: strings.Fields(columns[1]),
			TakesTags:   strings.TrimSpace(columns[2]) != "",
		})
	}
	return slices.Clip(actions)
}
