package standin

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
)

// A Service answers the calls of one round.
type Service struct {
	cloud *Cloud
	mux   *http.ServeMux
	order Order
	round int

	mu       sync.Mutex
	shuffles map[string]int // how often each list has been sent
	gaps     map[string]bool
}

// An Order decides how every list comes out. Unless it is steady, the round's number has a part in that, and each reply differs.
type Order struct {
	Seed   uint64
	Steady bool
}

// Serve starts a round.
func (c *Cloud) Serve(order Order, round int) *Service {
	s := &Service{cloud: c, mux: http.NewServeMux(), order: order, round: round, shuffles: map[string]int{}, gaps: map[string]bool{}}
	for pattern, handler := range c.Routes {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.answer(w, r, handler) })
	}
	return s
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The mux would answer 404 or 405 by itself, and an SDK can take that for an answer.
	if _, pattern := s.mux.Handler(r); pattern == "" {
		s.answer(w, r, func(*Call) Reply { return Gap(r.Method + " " + r.Host + r.URL.Path) })
		return
	}
	s.mux.ServeHTTP(w, r)
}

func (s *Service) answer(w http.ResponseWriter, r *http.Request, handler Handler) {
	const longestBody = 1 << 20
	call := &Call{Request: r, service: s}
	call.Content, _ = io.ReadAll(io.LimitReader(r.Body, longestBody)) // a broken one does not parse, and is refused
	r.Body = io.NopCloser(bytes.NewReader(call.Content))
	reply := handler(call)
	if reply.gap != "" {
		message := s.NoteGap(reply.gap)
		reply = Forbidden(message)
		if s.cloud.Refuse != nil {
			reply = s.cloud.Refuse(call, message)
		}
	}
	reply.write(w)
}

// Forbidden has its message in each place where an SDK looks for one.
func Forbidden(message string) Reply {
	return JSON(Object{"message": message, "error": Object{"message": message}}).With(http.StatusForbidden)
}

// NoteGap records a call that has no answer, and gives the words to refuse it with.
func (s *Service) NoteGap(name string) (message string) {
	const mostNames, longestName = 50, 200
	name = fmt.Sprintf("%.*s", longestName, name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.gaps) < mostNames {
		s.gaps[name] = true
	}
	return "manifestlint --offline does not answer " + name
}

// Gaps lists what was asked for and refused, since the stand-in has no answer to it.
func (s *Service) Gaps() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.gaps))
}

// A Call is one request.
type Call struct {
	*http.Request
	Content []byte

	service *Service
}

// Shuffled gives a list in a new order. No cloud promises one, and this brings out an installer
// that relies on it. Each list has its own sequence of orders, so that another call changes none.
func Shuffled[T any](c *Call, list string, items []T) []T {
	s := c.service
	s.mu.Lock()
	s.shuffles[list]++
	turn := s.shuffles[list]
	s.mu.Unlock()

	stream := fnv.New64a()
	if s.order.Steady {
		fmt.Fprintln(stream, list)
	} else {
		fmt.Fprintln(stream, s.round, turn, list)
	}
	shuffled := append([]T{}, items...)
	rand.New(rand.NewPCG(s.order.Seed, stream.Sum64())).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	return shuffled
}

// Each describes some things, in a new order.
func Each[T any](c *Call, items []T, describe func(T) Object) []Object {
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = describe(item)
	}
	return Shuffled(c, c.Pattern, objects)
}

// Listing answers with one list under a key.
func Listing[T any](key string, items []T, describe func(T) Object) Handler {
	return func(c *Call) Reply { return JSON(Object{key: Each(c, items, describe)}) }
}

// Named describes a thing that has only a name.
func Named(name string) Object { return Object{"name": name} }
