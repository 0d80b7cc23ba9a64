package gcp

import (
	"encoding/binary"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

// Key management speaks gRPC, whose messages each start with a zero and four bytes of length.
const frameHeader = 5

var grpcHeader = map[string]string{"Content-Type": "application/grpc"}

// keyRings has each of the config's rings in whichever project and location is asked about.
func (a *account) keyRings(c *standin.Call) standin.Reply {
	request := c.Content[min(frameHeader, len(c.Content)):]
	number, _, tagLength := protowire.ConsumeTag(request)
	if tagLength < 0 || number != 1 {
		return standin.Gap("a list of key rings with no parent")
	}
	parent, _ := protowire.ConsumeString(request[tagLength:])
	rings := standin.Union(a.PoolTexts("osDisk.encryptionKey.kmsKey.keyRing"), a.Settings("kmsKey.keyRing"))
	var message []byte
	for _, ring := range standin.Shuffled(c, c.Pattern, rings) {
		message = append(message, firstField(firstField([]byte(parent+"/keyRings/"+ring)))...)
	}
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...)
	return standin.Reply{Header: grpcHeader, Body: string(frame), Trailer: map[string]string{"Grpc-Status": "0"}}
}

func firstField(value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, 1, protowire.BytesType), value)
}

func refuse(c *standin.Call, message string) standin.Reply {
	const permissionDenied = "7"
	if strings.HasPrefix(c.Header.Get("Content-Type"), "application/grpc") {
		return standin.Reply{Header: grpcHeader, Trailer: map[string]string{"Grpc-Status": permissionDenied, "Grpc-Message": message}}
	}
	return standin.Forbidden(message)
}
