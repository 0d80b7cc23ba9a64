package mock

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
)

const (
	maxBodyBytes      = 1 << 20
	maxUnknownCalls   = 50
	maxCallNameLength = 200
)

// A Service is the HTTP handler of a mock cloud for one installer run.
type Service struct {
	cloud *Cloud
	mux   *http.ServeMux
	order Order
	round int

	mu            sync.Mutex
	shuffleCounts map[string]int // how often each list has been shuffled
	unknownCalls  map[string]bool
}

// NewService returns the handler for one installer run. The order and the run's number seed the shuffling of lists.
func NewService(cloud *Cloud, order Order, round int) *Service {
	s := &Service{
		cloud:         cloud,
		mux:           http.NewServeMux(),
		order:         order,
		round:         round,
		shuffleCounts: map[string]int{},
		unknownCalls:  map[string]bool{},
	}
	for pattern, handler := range cloud.Routes {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.handle(w, r, handler) })
	}
	return s
}

// ServeHTTP passes a request to the handler of its route, or rejects it as an unknown call.
func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, pattern := s.mux.Handler(r)
	if pattern == "" {
		// The mux would send 404 or 405, which an SDK can mistake for a real answer.
		s.handle(w, r, UnknownRoute)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// handle runs a handler and writes its reply. It turns an [UnknownCall] into the cloud's error reply.
func (s *Service) handle(w http.ResponseWriter, r *http.Request, handler Handler) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes)) // a truncated body fails to parse, and is rejected then
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := &Call{Request: r, RawBody: body, service: s}

	reply := handler(call)
	if reply.unknownCall != "" {
		reply = s.rejectUnknown(call, reply.unknownCall)
	}
	reply.write(w)
}

func (s *Service) rejectUnknown(call *Call, name string) Reply {
	message := s.RecordUnknownCall(name)
	if s.cloud.RejectUnknown == nil {
		return Forbidden(message)
	}
	return s.cloud.RejectUnknown(call, message)
}

// RecordUnknownCall records a call that the mock cloud does not implement, and returns the error message for its reply.
func (s *Service) RecordUnknownCall(name string) (message string) {
	name = fmt.Sprintf("%.*s", maxCallNameLength, name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unknownCalls) < maxUnknownCalls {
		s.unknownCalls[name] = true
	}
	return "manifestlint's mock cloud API does not implement " + name
}

// UnknownCalls returns the sorted names of the calls that were rejected because the mock cloud does not implement them.
func (s *Service) UnknownCalls() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.unknownCalls))
}
