package driver

import (
	"strconv"
	"syscall"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

const shownBytes = 40

// A reader gives the values of the input. That is compact, valid JSON, as judge wrote it, so only
// types can be at fault.
type reader struct {
	rest string
}

// The input is a file in memory, so one read takes all of it.
func readStandardInput() *reader {
	var status syscall.Stat_t
	syscall.Fstat(0, &status)
	input := make([]byte, status.Size)
	if count, _ := syscall.Read(0, input); count != len(input) {
		fail("!the input cannot be read")
	}
	return &reader{unsafe.String(unsafe.SliceData(input), len(input))}
}

func isSeparator(next byte) bool {
	return next == ',' || next == ':' || next == '\n'
}

// peek gives the first byte of the next token.
func (r *reader) peek() byte {
	for isSeparator(r.rest[0]) {
		r.rest = r.rest[1:]
	}
	return r.rest[0]
}

// take takes the next token if it is this bracket.
func (r *reader) take(bracket byte) bool {
	found := r.peek() == bracket
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

// value takes a whole value, and gives it as it is written.
func (r *reader) value() string {
	r.peek()
	rest, end := r.rest, 0
	for depth := 0; depth > 0 || !endsValue(rest[end]); end++ {
		switch rest[end] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case '"':
			end = closingQuote(rest, end+1)
		}
	}
	r.rest = rest[end:]
	return rest[:end]
}

func endsValue(next byte) bool {
	return isSeparator(next) || next == ']' || next == '}'
}

func closingQuote(text string, at int) int {
	for ; text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// integer takes a number of the protocol: a count, an index or a link.
func (r *reader) integer() int {
	integer, _ := strconv.Atoi(r.value())
	return integer
}

// length counts what is left of the open array, and takes nothing.
func (r reader) length() (length int) {
	for ; r.peek() != ']'; length++ {
		r.value()
	}
	return length
}

// text takes a string, and gives its characters.
func (r *reader) text() string {
	written := r.value()
	text := make([]byte, 0, len(written))
	for at := 1; at < len(written)-1; {
		if written[at] == '\\' {
			character, size := unescape(written[at:])
			text = utf8.AppendRune(text, character)
			at += size
		} else {
			text = append(text, written[at])
			at++
		}
	}
	return string(text)
}

var escapes = [256]rune{
	'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '/': '/',
}

func unescape(written string) (character rune, size int) {
	const unitSize = len(`\u0000`)
	if written[1] != 'u' {
		return escapes[written[1]], 2
	}
	first := codeUnit(written)
	if rest := written[unitSize:]; hasPrefix(rest, `\u`) {
		if pair := utf16.DecodeRune(first, codeUnit(rest)); pair != utf8.RuneError {
			return pair, 2 * unitSize
		}
	}
	return first, unitSize
}

func codeUnit(escape string) rune {
	unit, _ := strconv.ParseUint(escape[2:6], 16, 16)
	return rune(unit)
}

func hasPrefix(text, prefix string) bool {
	return len(text) >= len(prefix) && text[:len(prefix)] == prefix
}

// reject ends the case, as the type cannot hold the next value.
func (r reader) reject(typeName string) {
	found := r.value()
	if len(found) > shownBytes {
		end := shownBytes
		for end > 0 && !utf8.RuneStart(found[end]) {
			end--
		}
		found = found[:end] + "..."
	}
	fail("!the input has " + found + ", which the solver's " + typeName + " cannot hold")
}
