package vsphere

import (
	"cmp"
	"encoding/xml"
	"path"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

// Short names for building XML replies.
var (
	leaf = mock.Leaf
	node = mock.Node
)

const envelopeTag = `Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`

// A soapRequest is the one element in the body of a SOAP request. Its name is the method.
type soapRequest struct {
	XMLName       xml.Name
	Object        string `xml:"specSet>objectSet>obj"`
	InventoryPath string `xml:"inventoryPath"`
}

// handleSOAP replies to a call to the vSphere Web Services API. It does not reject an unknown method with a SOAP fault,
// because the installer would take that for a wrong password, and continue.
func (inv inventory) handleSOAP(c *mock.Call) mock.Reply {
	var envelope struct {
		Body struct {
			Request soapRequest `xml:",any"`
		}
	}
	_ = xml.Unmarshal(c.RawBody, &envelope) // a body that does not parse names no method, and is rejected below
	request := envelope.Body.Request
	method := request.XMLName.Local

	var results []mock.Element
	switch method {
	case "RetrieveServiceContent":
		results = append(results, serviceContent())
	case "Login":
		results = append(results, node("returnval"))
	case "Logout":
		results = nil
	case "FindByInventoryPath":
		results = append(results, inv.findByPath(request.InventoryPath))
	case "RetrievePropertiesEx":
		results = append(results, node("returnval", inv.describeChildren(c, request.Object, "objects")...))
	case "RetrieveProperties": // the older form, which 4.16 uses
		results = inv.describeChildren(c, request.Object, "returnval")
	default:
		return mock.UnknownCall("the vSphere method " + cmp.Or(method, "(none)"))
	}
	response := node(method+`Response xmlns="urn:vim25"`, results...)
	return mock.XML(node(envelopeTag, node("Body", response)))
}

func serviceContent() mock.Element {
	return node("returnval",
		leaf(`rootFolder type="Folder"`, "/"),
		leaf(`propertyCollector type="PropertyCollector"`, "collector"),
		leaf(`sessionManager type="SessionManager"`, "sessions"),
		leaf(`searchIndex type="SearchIndex"`, "index"),
	)
}

// findByPath returns a reference to the object at a path, or nothing if there is none.
func (inv inventory) findByPath(inventoryPath string) mock.Element {
	objectPath := path.Join("/", inventoryPath)
	objectType, ok := inv[objectPath]
	if !ok {
		return ""
	}
	return leaf(`returnval type="`+objectType+`"`, objectPath)
}

// describeChildren returns the reference and the name of each object directly below parent, in shuffled order.
func (inv inventory) describeChildren(c *mock.Call, parent, tag string) []mock.Element {
	var objects []mock.Element
	for _, child := range mock.Shuffled(c, parent, inv.children(parent)) {
		reference := leaf(`obj type="`+inv[child]+`"`, child)
		name := node("propSet", leaf("name", "name"), leaf(`val xsi:type="xsd:string"`, path.Base(child)))
		objects = append(objects, node(tag, reference, name))
	}
	return objects
}
