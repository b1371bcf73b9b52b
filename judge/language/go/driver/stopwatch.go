package driver

import (
	"strconv"
	"syscall"
	"unsafe"
)

const processCPUClock = 2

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
