package main

import (
	"bytes"
	"encoding/json"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// asStructural gives a schema in the form that the validator works on, which loads several times as fast as OpenAPI's.
func asStructural(schema object) (object, error) {
	var props apiextensionsv1.JSONSchemaProps
	if err := recode(schema, &props); err != nil {
		return nil, err
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&props, &internal, nil); err != nil {
		return nil, err
	}
	converted, err := structural.NewStructural(&internal)
	if err != nil {
		return nil, err
	}
	var fields object
	err = recode(converted, &fields)
	dropBlanks(fields)
	return fields, err
}

func recode[From, To any](from From, into *To) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// dropBlanks does what omitempty would, had the struct any tags.
func dropBlanks(fields object) {
	for key, value := range fields {
		switch key {
		case "Object": // a default or a choice, which may well be blank
			if value == nil {
				delete(fields, key)
			}
			continue
		case "Properties":
			for _, property := range part(fields, key) {
				dropBlanks(property.(object))
			}
		default:
			for _, each := range append(list(fields, key), value) {
				if inner, isStruct := each.(object); isStruct {
					dropBlanks(inner)
				}
			}
		}
		inner, isStruct := value.(object)
		isEmptyValue := isStruct && len(inner) == 0 && (key == "Default" || key == "Example" || key == "ValueValidation")
		if value == nil || value == "" || value == false || isEmptyValue {
			delete(fields, key)
		}
	}
}
