// Package standin is what the stand-ins for all clouds are made of. It never opens an outgoing
// connection, and nor do they: none has a client in it.
package standin

import (
	"cmp"
	"encoding/json"
	"net/http"
)

// A Cloud is an account in which everything that one install-config names exists.
type Cloud struct {
	// Serves reports whether a host is the cloud's. If it is nil, none is.
	Serves func(host string) bool
	// Routes are by the patterns of [http.ServeMux].
	Routes map[string]Handler
	// Refuse words the refusal of a call, so that the cloud's SDK neither retries it nor takes it for
	// success. If it is nil, that is a 403 with a message in JSON.
	Refuse func(c *Call, message string) Reply

	// Files go into the installer's home, by relative path. In Env, "$HOME" stands for that directory.
	Files map[string]string
	Env   []string
	// NeedsSystemTrust is set if the SDK can be given the run's certificate only through SSL_CERT_FILE.
	NeedsSystemTrust bool

	// Replacements are values of the install-config that the round's copy changes, and Notes say so in the report.
	Replacements map[string]string
	Notes        []string
}

// A Handler answers one kind of call.
type Handler func(*Call) Reply

// A Reply is an HTTP response, or a gap.
type Reply struct {
	// Status is 200 if it is 0.
	Status          int
	Header, Trailer map[string]string
	Body            string

	gap string
}

// Gap is the reply to a call that the stand-in has no answer to. The report gives its name.
func Gap(name string) Reply { return Reply{gap: name} }

// An Object is a part of a reply in JSON.
type Object = map[string]any

// Text writes an object as JSON.
func Text(o Object) string {
	text, err := json.Marshal(o)
	if err != nil {
		panic(err) // the stand-ins use only types that encode
	}
	return string(text)
}

// JSON is a successful reply.
func JSON(o Object) Reply {
	return Reply{Header: map[string]string{"Content-Type": "application/json"}, Body: Text(o)}
}

// XML is a successful reply.
func XML(body string) Reply {
	return Reply{Header: map[string]string{"Content-Type": "text/xml"}, Body: body}
}

// Always answers every call alike.
func Always(o Object) Handler { return func(*Call) Reply { return JSON(o) } }

// With gives the reply another status.
func (r Reply) With(status int) Reply {
	r.Status = status
	return r
}

func (r Reply) write(w http.ResponseWriter) {
	for name, value := range r.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(r.Status, http.StatusOK))
	_, _ = w.Write([]byte(r.Body)) // the installer may have been stopped
	for name, value := range r.Trailer {
		w.Header().Set(http.TrailerPrefix+name, value)
	}
}
