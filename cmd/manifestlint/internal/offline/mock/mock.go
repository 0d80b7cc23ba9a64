// Package mock provides the types and helpers from which every mock cloud is built.
//
// Neither this package nor any mock cloud contains a client, so none of them opens an outgoing connection.
package mock

import "net/http"

// A Cloud is a mock cloud account that contains every resource that one install-config names.
type Cloud struct {
	// ServesHost reports whether a host belongs to the cloud. If it is nil, no host does.
	ServesHost func(host string) bool
	// Routes maps each [net/http.ServeMux] pattern to its handler.
	Routes map[string]Handler
	// RejectUnknown returns the error reply to an unknown call, in a form that the cloud's SDK neither retries
	// nor mistakes for success. If it is nil, the reply is [Forbidden].
	RejectUnknown func(c *Call, message string) Reply

	// Files maps a path, relative to the installer's home directory, to the content that is written there.
	Files map[string]string
	// Programs maps the name of a program to a script that takes its place, at the start of the installer's PATH.
	Programs map[string]string
	// Env lists variables for the installer, as NAME=value. "$HOME" in a value expands to its home directory.
	Env []string
	// NeedsSystemTrust is set if SSL_CERT_FILE is the only means of making the SDK trust the proxy's certificate.
	NeedsSystemTrust bool

	// Replacements maps a value of the install-config to the value that replaces it in the installer's copy.
	Replacements map[string]string
	// Notes explain the replacements in the report.
	Notes []string
}

// A Call is one request from the installer.
type Call struct {
	*http.Request
	// RawBody is the content of the request's body, which can still be read as well.
	RawBody []byte

	service *Service
}

// A Handler returns the reply to one kind of call.
type Handler func(*Call) Reply

// StaticHandler returns a handler that replies to every call with the same JSON.
func StaticHandler(body Object) Handler {
	return func(*Call) Reply { return JSON(body) }
}

// ListHandler returns a handler that replies to every call with a [List] of the items.
func ListHandler[T any](key string, items []T, describe func(T) Object) Handler {
	return func(c *Call) Reply { return List(c, key, items, describe) }
}
