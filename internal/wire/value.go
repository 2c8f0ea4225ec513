package wire

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"tfrun/internal/trace"
)

// FromMsgpack decodes a Terraform value without its type, which the encoding
// tells well enough: an extension is unknown, and a pair that starts with bytes
// is a dynamic value behind its type.
func FromMsgpack(data []byte) (trace.Value, error) {
	if len(data) == 0 {
		return nil, nil
	}
	return next(msgpack.NewDecoder(bytes.NewReader(data)))
}

func next(dec *msgpack.Decoder) (trace.Value, error) {
	code, err := dec.PeekCode()
	switch {
	case err != nil:
		return nil, err
	case msgpcode.IsExt(code):
		return trace.Unknown(), dec.Skip()
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return nextObject(dec)
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		return nextList(dec)
	}
	v, err := dec.DecodeInterfaceLoose()
	switch v := v.(type) {
	case int64, uint64:
		return json.Number(fmt.Sprint(v)), err
	case float64:
		if math.IsInf(v, 0) || math.IsNaN(v) {
			return fmt.Sprint(v), err
		}
		return json.Number(strconv.FormatFloat(v, 'f', -1, 64)), err
	}
	return v, err
}

func nextObject(dec *msgpack.Decoder) (trace.Value, error) {
	n, err := dec.DecodeMapLen()
	out := trace.Object{}
	for ; n > 0 && err == nil; n-- {
		var key string
		if key, err = dec.DecodeString(); err == nil {
			out[trace.EscapeKey(key)], err = next(dec)
		}
	}
	return out, err
}

func nextList(dec *msgpack.Decoder) (trace.Value, error) {
	n, err := dec.DecodeArrayLen()
	if code, _ := dec.PeekCode(); err == nil && n == 2 && msgpcode.IsBin(code) {
		if err := dec.Skip(); err != nil {
			return nil, err
		}
		return next(dec)
	}
	out := []trace.Value{}
	for ; n > 0 && err == nil; n-- {
		var v trace.Value
		v, err = next(dec)
		out = append(out, v)
	}
	return out, err
}

// Private decodes a provider's private state. The framework keeps each key's
// JSON as base64 inside a JSON object, and that is unwrapped too.
func Private(data []byte) trace.Value {
	if !utf8.Valid(data) {
		return base64.StdEncoding.EncodeToString(data)
	}
	v := trace.FromText(data)
	keys, _ := v.(trace.Object)
	for key, value := range keys {
		text, _ := value.(string)
		if inner, err := base64.StdEncoding.DecodeString(text); err == nil {
			if decoded, err := trace.FromJSON(inner); err == nil {
				keys[key] = decoded
			}
		}
	}
	return v
}
