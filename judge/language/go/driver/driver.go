// Package driver speaks the protocol of docs/drivers.md for Go. The glue hands it the solver's
// functions, and their own types decide, by reflection, how the arguments are decoded.
//
// A panic is left to print as usual: judge reads it off standard error, as it does for a program.
// The package imports little, as every import is linked into each solver and started for each case.
package driver

import (
	"reflect"
	"strconv"
	"syscall"
	"unsafe"
)

const (
	replyDescriptor = 3
	processCPUClock = 2
)

// Codes says what a byte or a rune in an answer stands for.
type Codes bool

// The meanings of a byte or a rune.
const (
	Numbers    Codes = false
	Characters Codes = true
)

// A Method is a function of the solver. For a design class it is a method expression, such as
// (*Cache).Get.
type Method struct {
	Function any
	Result   Codes
}

// SentBack is an argument that is replied after the result, as the call left it.
type SentBack struct {
	Index int
	Codes Codes
}

type values = []reflect.Value

// Function runs one case of a function, and ends the process. If there are several entries, the
// input starts with the index of one.
func Function(sentBack []SentBack, entries ...Method) {
	serve(func(input *reader) {
		entry := entries[0]
		if len(entries) > 1 {
			entry = entries[input.integer()]
		}
		arguments, results := call(reflect.ValueOf(entry.Function), input, nil)
		reply(results, entry.Result)
		for _, argument := range sentBack {
			reply(arguments[argument.Index:][:1], argument.Codes)
		}
	})
}

// Design runs one case of a design class, and ends the process.
func Design(constructor any, methods ...Method) {
	serve(func(input *reader) {
		var object reflect.Value
		for calls := input.integer(); calls > 0; calls-- {
			if index := input.integer(); !object.IsValid() {
				_, results := call(reflect.ValueOf(constructor), input, nil)
				object = pointerTo(results[0])
				reply(nil, Numbers)
			} else {
				method := methods[index-1]
				_, results := call(reflect.ValueOf(method.Function), input, values{object})
				reply(results, method.Result)
			}
		}
	})
}

// serve is called from an init function, so that a main of the solver's own never runs. The
// goroutine that runs those is tied to its thread, which would make the solver's channels slow.
func serve(runCase func(*reader)) {
	go func() {
		runCase(readStandardInput())
		syscall.Exit(0)
	}()
	select {}
}

// call reads whichever arguments come after those that are given, and calls the function.
func call(function reflect.Value, input *reader, given values) (arguments, results values) {
	signature := function.Type()
	for len(given) < signature.NumIn() {
		argument := reflect.New(signature.In(len(given))).Elem()
		decode(input, argument)
		given = append(given, argument)
	}
	if signature.IsVariadic() {
		return given, timed(function.CallSlice, given)
	}
	return given, timed(function.Call, given)
}

func nowNs() int64 {
	var now syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processCPUClock, uintptr(unsafe.Pointer(&now)), 0)
	return now.Nano()
}

// timed makes one of the solver's calls, and replies with its time where judge asks for that.
func timed(call func(values) values, arguments values) values {
	if _, isWanted := syscall.Getenv("JUDGE_TIME_CALLS"); !isWanted {
		return call(arguments)
	}
	startedNs := nowNs()
	results := call(arguments)
	send(append(strconv.AppendInt([]byte{'t'}, nowNs()-startedNs, 10), '\n'))
	return results
}

func pointerTo(value reflect.Value) reflect.Value {
	if value.Kind() == reflect.Pointer {
		return value
	}
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer
}

// reply sends one answer at once, so that a crash is blamed on the right call of a design class.
// Several results are sent as an array.
func reply(results values, codes Codes) {
	output := writer{line: append(make([]byte, 0, 32), '='), codes: codes}
	switch len(results) {
	case 0:
		output.add("null")
	case 1:
		output.encode(results[0])
	default:
		output.array(len(results), func(index int) reflect.Value { return results[index] })
	}
	send(append(output.line, '\n'))
}

func fail(failure string) {
	send([]byte("\n" + failure))
	syscall.Exit(0)
}

func send(bytes []byte) {
	for len(bytes) > 0 {
		written, err := syscall.Write(replyDescriptor, bytes)
		if err != nil {
			syscall.Exit(1)
		}
		bytes = bytes[written:]
	}
}
