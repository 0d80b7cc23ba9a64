package gcp

import (
	"encoding/binary"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// Cloud KMS uses gRPC.
const (
	grpcFrameHeaderSize  = 5 // a zero byte, and the length of the message in four bytes
	grpcOK               = "0"
	grpcPermissionDenied = "7"
)

var grpcHeader = map[string]string{"Content-Type": "application/grpc"}

// listKeyRings returns every key ring that the config names, in whichever project and location is requested.
func (a *account) listKeyRings(c *mock.Call) mock.Reply {
	request := c.RawBody[min(grpcFrameHeaderSize, len(c.RawBody)):]
	fieldNumber, _, tagLength := protowire.ConsumeTag(request)
	if tagLength < 0 || fieldNumber != 1 {
		return mock.UnknownCall("ListKeyRings without a parent")
	}
	parent, _ := protowire.ConsumeString(request[tagLength:])

	names := mock.Union(a.PoolValues("osDisk.encryptionKey.kmsKey.keyRing"), a.PlatformValues("kmsKey.keyRing"))
	var response []byte
	for _, name := range mock.Shuffled(c, c.Pattern, names) {
		keyRing := appendFirstField(nil, []byte(parent+"/keyRings/"+name)) // KeyRing.name
		response = appendFirstField(response, keyRing)                     // ListKeyRingsResponse.key_rings
	}
	return mock.Reply{Header: grpcHeader, Body: grpcFrame(response), Trailer: map[string]string{"Grpc-Status": grpcOK}}
}

// appendFirstField appends a value to a protobuf message, as field number 1.
func appendFirstField(message, value []byte) []byte {
	message = protowire.AppendTag(message, 1, protowire.BytesType)
	return protowire.AppendBytes(message, value)
}

// grpcFrame returns a message with its frame header.
func grpcFrame(message []byte) string {
	header := binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message)))
	return string(header) + string(message)
}
