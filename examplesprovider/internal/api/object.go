package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// object is a decoded JSON object. Its numbers are json.Number.
type object map[string]any

// text returns a field that is a string, or else "".
func (o object) text(field string) string {
	s, _ := o[field].(string)
	return s
}

// clone returns a copy that shares nothing with o.
func (o object) clone() object {
	var c object
	if err := decode(encode(o), &c); err != nil {
		panic(err) // encode writes valid JSON
	}
	return c
}

// merge applies a JSON merge patch (RFC 7386), in which null removes a field.
func (o object) merge(patch object) {
	for field, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(o, field)
		case map[string]any:
			inner, ok := o[field].(map[string]any)
			if !ok {
				inner = map[string]any{}
				o[field] = inner
			}
			object(inner).merge(value)
		default:
			o[field] = value
		}
	}
}

// object returns the request's body.
func (r *request) object() (object, error) {
	var obj object
	if err := decode(r.body, &obj); err != nil || obj == nil {
		return nil, errors.New("the body must be one JSON object")
	}
	return obj, nil
}

func decode(data []byte, into any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	d.DisallowUnknownFields()
	if err := d.Decode(into); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return errors.New("text follows the JSON value")
	}
	return nil
}

func encode(value any) []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	if err := e.Encode(value); err != nil {
		panic(fmt.Errorf("a collection's rule stored a value that is not JSON: %w", err))
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}
