package driver

// This file reads and writes nested lists of integers. Their type belongs to the solver's package,
// and calling its methods by reflection would make the linker keep every method of every solver.

import "reflect"

type nestedPointer[T any] interface {
	*T
	IsInteger() bool
	GetInteger() int
	SetInteger(int)
	Add(T)
	GetList() []*T
}

// nested is empty unless AddNested was called.
var nested struct {
	of     reflect.Type
	decode func(*reader) reflect.Value
	encode func(*writer, reflect.Value)
}

// AddNested declares the type of nested lists.
func AddNested[T any, P nestedPointer[T]]() {
	nested.of = reflect.TypeOf((*T)(nil)).Elem()
	nested.decode = func(input *reader) reflect.Value {
		return reflect.ValueOf(decodeNested[T, P](input))
	}
	nested.encode = func(w *writer, value reflect.Value) {
		list := value.Interface().(T)
		if P(&list).IsInteger() {
			w.encode(reflect.ValueOf(P(&list).GetInteger()))
		} else {
			w.encode(reflect.ValueOf(P(&list).GetList()))
		}
	}
}

func decodeNested[T any, P nestedPointer[T]](input *reader) (list T) {
	if !input.take('[') {
		integer := 0
		decode(input, reflect.ValueOf(&integer).Elem())
		P(&list).SetInteger(integer)
		return list
	}
	for !input.take(']') {
		P(&list).Add(decodeNested[T, P](input))
	}
	return list
}
