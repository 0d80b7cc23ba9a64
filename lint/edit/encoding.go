package edit

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// A fileEncoding converts a file to UTF-8 with no byte order mark, and back.
type fileEncoding struct {
	// utf16 is nil for a file in UTF-8, whose bytes are kept even if they are invalid.
	utf16 encoding.Encoding
	// utf8BOM is the byte order mark of a file in UTF-8, if it has one.
	utf8BOM []byte
}

func detectEncoding(data []byte) fileEncoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return fileEncoding{utf16: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return fileEncoding{utf16: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return fileEncoding{utf8BOM: []byte("\ufeff")}
	default:
		return fileEncoding{}
	}
}

func (e fileEncoding) decode(data []byte) []byte {
	if e.utf16 == nil {
		return data[len(e.utf8BOM):]
	}
	body, _ := e.utf16.NewDecoder().Bytes(data) // it replaces what is invalid, and so never fails
	return body
}

func (e fileEncoding) encode(body []byte) []byte {
	if e.utf16 == nil {
		return slices.Concat(e.utf8BOM, body)
	}
	data, _ := e.utf16.NewEncoder().Bytes(body) // it replaces what is invalid, and so never fails
	return data
}
