package mock

import (
	"cmp"
	"encoding/json"
	"net/http"
)

// A Reply is an HTTP response, or the marker that [UnknownCall] returns.
type Reply struct {
	// Status is the HTTP status code. Zero means 200.
	Status  int
	Header  map[string]string
	Trailer map[string]string
	Body    string

	unknownCall string
}

// An Object is a JSON object.
type Object = map[string]any

// Named returns an object that has only a name.
func Named(name string) Object {
	return Object{"name": name}
}

// EncodeJSON returns an object as JSON text.
func EncodeJSON(object Object) string {
	text, err := json.Marshal(object)
	if err != nil {
		panic(err) // the mock clouds use only types that can be encoded
	}
	return string(text)
}

// JSON returns a successful reply with a JSON body.
func JSON(body Object) Reply {
	return Reply{Header: map[string]string{"Content-Type": "application/json"}, Body: EncodeJSON(body)}
}

// XML returns a successful reply with an XML body.
func XML(body Element) Reply {
	return Reply{Header: map[string]string{"Content-Type": "text/xml"}, Body: string(body)}
}

// List returns a successful JSON reply that has a description of each item under key, in shuffled order.
func List[T any](c *Call, key string, items []T, describe func(T) Object) Reply {
	return JSON(Object{key: DescribeShuffled(c, items, describe)})
}

// Forbidden returns a 403 reply. It repeats the message in each field where some SDK looks for one.
func Forbidden(message string) Reply {
	body := Object{"message": message, "error": Object{"message": message}}
	return JSON(body).WithStatus(http.StatusForbidden)
}

// UnknownCall returns the reply to a call that the mock cloud does not implement.
// The [Service] records the name for the report, and sends an error.
func UnknownCall(name string) Reply {
	return Reply{unknownCall: name}
}

// UnknownRoute returns an [UnknownCall] that is named by the call's method, host and path.
func UnknownRoute(c *Call) Reply {
	return UnknownCall(c.Method + " " + c.Host + c.URL.Path)
}

// WithStatus returns the reply with another status code.
func (r Reply) WithStatus(status int) Reply {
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
