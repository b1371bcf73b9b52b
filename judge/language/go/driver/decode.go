package driver

// This file reads each argument as the type that reflection shows the solver to declare.

import (
	"reflect"
	"strconv"
	"unicode/utf8"
)

// decode reads the next value into target, which is zero and can be set.
func decode(input *reader, target reflect.Value) {
	start := *input
	if !tryDecode(input, target) {
		start.reject(typeName(target.Type()))
	}
}

func tryDecode(input *reader, target reflect.Value) bool {
	kind := target.Kind()
	switch {
	case input.peek() == 'n':
		input.value()
		return kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice ||
			kind == reflect.Map
	case target.CanInt() || target.CanUint():
		return decodeInteger(input, target)
	case target.CanFloat():
		number, err := strconv.ParseFloat(input.value(), target.Type().Bits())
		target.SetFloat(number)
		return err == nil
	case kind == reflect.Bool:
		word := input.value()
		target.SetBool(word == "true")
		return word == "true" || word == "false"
	case kind == reflect.String && input.peek() == '"':
		target.SetString(input.text())
		return true
	case kind == reflect.Slice || kind == reflect.Array:
		return decodeArray(input, target)
	case kind == reflect.Map:
		return decodeObject(input, target)
	case kind == reflect.Pointer:
		return decodePointer(input, target)
	case target.Type() == nested.of:
		target.Set(nested.decode(input))
		return true
	case kind == reflect.Interface && target.NumMethod() == 0:
		value := reflect.New(naturalType(*input)).Elem()
		decode(input, value)
		target.Set(value)
		return true
	}
	return false
}

// decodeInteger also takes a character, as its code, and a whole double such as 3.0 or 1e3.
func decodeInteger(input *reader, target reflect.Value) bool {
	if input.peek() == '"' {
		text := input.text()
		code, size := utf8.DecodeRuneInString(text)
		return size > 0 && size == len(text) && setInteger(target, strconv.Itoa(int(code)))
	}
	word := input.value()
	if setInteger(target, word) {
		return true
	}
	number, err := strconv.ParseFloat(word, 64)
	const exactBelow = 1 << 53
	return err == nil && number > -exactBelow && number < exactBelow &&
		setInteger(target, strconv.FormatFloat(number, 'f', -1, 64))
}

func setInteger(target reflect.Value, digits string) bool {
	if target.CanUint() {
		number, err := strconv.ParseUint(digits, 10, 64)
		target.SetUint(number)
		return err == nil && !target.OverflowUint(number)
	}
	number, err := strconv.ParseInt(digits, 10, 64)
	target.SetInt(number)
	return err == nil && !target.OverflowInt(number)
}

func decodeArray(input *reader, target reflect.Value) bool {
	if !input.take('[') {
		return false
	}
	length := input.length()
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), length, length))
	}
	for index := 0; index < min(length, target.Len()); index++ {
		decode(input, target.Index(index))
	}
	return length == target.Len() && input.take(']')
}

func decodeObject(input *reader, target reflect.Value) bool {
	if target.Type().Key().Kind() != reflect.String || !input.take('{') {
		return false
	}
	target.Set(reflect.MakeMap(target.Type()))
	for !input.take('}') {
		key := reflect.New(target.Type().Key()).Elem()
		value := reflect.New(target.Type().Elem()).Elem()
		decode(input, key)
		decode(input, value)
		target.SetMapIndex(key, value)
	}
	return true
}

func decodePointer(input *reader, target reflect.Value) bool {
	if layout := layoutOf(target.Type()); layout != nil {
		return input.take('[') && layout.decode(input, target)
	}
	target.Set(reflect.New(target.Type().Elem()))
	return tryDecode(input, target.Elem())
}

// naturalType is the type that the next value takes in an `any`.
func naturalType(input reader) reflect.Type {
	switch input.peek() {
	case '"':
		return reflect.TypeOf("")
	case '[':
		return reflect.TypeOf([]any(nil))
	case '{':
		return reflect.TypeOf(map[string]any(nil))
	case 't', 'f':
		return reflect.TypeOf(false)
	}
	for _, next := range input.value() {
		if next == '.' || next == 'e' || next == 'E' {
			return reflect.TypeOf(0.0)
		}
	}
	return reflect.TypeOf(0)
}

// typeName leaves out the package of the solver's own types.
func typeName(of reflect.Type) string {
	switch {
	case of.Name() != "":
		return of.Name()
	case of.Kind() == reflect.Pointer:
		return "*" + typeName(of.Elem())
	case of.Kind() == reflect.Slice:
		return "[]" + typeName(of.Elem())
	}
	return of.String()
}
