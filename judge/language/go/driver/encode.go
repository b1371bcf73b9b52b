package driver

// This file writes an answer as JSON, by the types that its values turn out to have.

import (
	"math"
	"reflect"
	"strconv"
	"syscall"
)

// Only a value that holds itself is nested deeper.
const depthLimit = 10_000

const partBytes = 1 << 16

// A writer makes one line of the reply.
type writer struct {
	line  []byte
	codes Codes
	depth int
}

func (w *writer) add(text string) {
	w.line = append(w.line, text...)
}

// sendIfLong sends a long line in parts, so that its text does not count against the memory limit.
// The last byte stays, for separate to look at.
func (w *writer) sendIfLong() {
	if last := len(w.line) - 1; last > partBytes {
		send(w.line[:last])
		w.line = append(w.line[:0], w.line[last])
	}
}

func (w *writer) encode(value reflect.Value) {
	if w.depth++; w.depth > depthLimit {
		fail("?the answer has a cycle: it holds itself")
	}
	kind := value.Kind()
	switch {
	case kind == reflect.Invalid:
		w.add("null")
	case kind == reflect.Uint8 && w.codes == Characters:
		w.text(string(rune(value.Uint())))
	case kind == reflect.Int32 && w.codes == Characters:
		w.text(string(rune(value.Int())))
	case value.CanInt():
		w.line = strconv.AppendInt(w.line, value.Int(), 10)
	case value.CanUint():
		w.line = strconv.AppendUint(w.line, value.Uint(), 10)
	case value.CanFloat():
		w.real(value.Float(), value.Type().Bits())
	case kind == reflect.Bool:
		w.line = strconv.AppendBool(w.line, value.Bool())
	case kind == reflect.String:
		w.text(value.String())
	case kind == reflect.Slice || kind == reflect.Array:
		w.array(value.Len(), value.Index)
	case kind == reflect.Map:
		w.object(value)
	case kind == reflect.Pointer || kind == reflect.Interface:
		w.pointer(value)
	case value.Type() == nested.of:
		nested.encode(w, value)
	default:
		fail("?the answer holds a " + typeName(value.Type()) + ", which is no JSON value")
	}
	w.depth--
}

func (w *writer) real(number float64, bits int) {
	switch size := math.Abs(number); {
	case math.IsInf(number, 1):
		w.add("Infinity")
	case math.IsInf(number, -1):
		w.add("-Infinity")
	case size == 0 || (size >= 1e-6 && size < 1e21):
		w.line = strconv.AppendFloat(w.line, number, 'f', -1, bits)
	default:
		w.line = strconv.AppendFloat(w.line, number, 'e', -1, bits)
	}
}

func (w *writer) text(text string) {
	const digits = "0123456789abcdef"
	w.add(`"`)
	for _, next := range []byte(text) {
		switch {
		case next == '"' || next == '\\':
			w.line = append(w.line, '\\', next)
		case next == '\n':
			w.add(`\n`)
		case next == '\t':
			w.add(`\t`)
		case next < ' ':
			w.line = append(w.line, '\\', 'u', '0', '0', digits[next/16], digits[next%16])
		default:
			w.line = append(w.line, next)
		}
	}
	w.add(`"`)
}

// separate adds a comma, unless an array or an object was just opened.
func (w *writer) separate() {
	if last := w.line[len(w.line)-1]; last != '[' && last != '{' {
		w.add(",")
	}
}

func (w *writer) array(length int, element func(int) reflect.Value) {
	w.add("[")
	for index := 0; index < length; index++ {
		w.separate()
		w.encode(element(index))
	}
	w.add("]")
}

// object writes a map to struct{}, which is how Go spells a set, as an array.
func (w *writer) object(value reflect.Value) {
	keys := value.MapKeys()
	if value.Type().Elem() == reflect.TypeOf(struct{}{}) {
		if _, isRefused := syscall.Getenv("JUDGE_REFUSE_SETS"); isRefused {
			fail("?the answer has a set where an array is wanted: use a slice")
		}
		w.array(len(keys), func(index int) reflect.Value { return keys[index] })
		return
	}
	w.add("{")
	for _, key := range keys {
		w.separate()
		name := writer{codes: w.codes, depth: w.depth}
		if name.encode(key); name.line[0] == '"' {
			w.line = append(w.line, name.line...)
		} else {
			w.text(string(name.line))
		}
		w.add(":")
		w.encode(value.MapIndex(key))
	}
	w.add("}")
}

func (w *writer) pointer(value reflect.Value) {
	if layout := layoutOf(value.Type()); layout != nil {
		layout.encode(w, value)
	} else {
		w.encode(value.Elem())
	}
}
