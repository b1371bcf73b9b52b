package driver

import (
	"strconv"
	"syscall"
	"unicode/utf16"
	"unicode/utf8"
)

const shownBytes = 40

// A reader gives the tokens of the input. That is valid JSON, as judge wrote it, so only types can
// be at fault.
type reader struct {
	rest []byte
}

func readStandardInput() *reader {
	var status syscall.Stat_t
	err := syscall.Fstat(0, &status)
	input := make([]byte, status.Size)
	for filled := 0; err == nil && filled < len(input); {
		var count int
		if count, err = syscall.Read(0, input[filled:]); count == 0 {
			err = syscall.EIO
		}
		filled += count
	}
	if err != nil {
		fail("!the input cannot be read: " + err.Error())
	}
	return &reader{input}
}

// peek gives the first byte of the next token, or 0 at the end.
func (r *reader) peek() byte {
	for ; len(r.rest) > 0; r.rest = r.rest[1:] {
		if next := r.rest[0]; next != ',' && next != ':' && next > ' ' {
			return next
		}
	}
	return 0
}

// take takes the next token if it is this bracket.
func (r *reader) take(bracket byte) bool {
	found := r.peek() == bracket
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

// word takes a number, true, false or null.
func (r *reader) word() []byte {
	r.peek()
	size := 0
	for size < len(r.rest) && !endsWord(r.rest[size]) {
		size++
	}
	word := r.rest[:size]
	r.rest = r.rest[size:]
	return word
}

func endsWord(next byte) bool {
	return next == ',' || next == ']' || next == '}' || next <= ' '
}

// integer takes a number of the protocol: a count, an index or a link.
func (r *reader) integer() int {
	integer, _ := strconv.Atoi(string(r.word()))
	return integer
}

// length counts what is left of the open array, and takes nothing.
func (r reader) length() int {
	length := 0
	for ; r.peek() != ']' && len(r.rest) > 0; length++ {
		r.skipValue()
	}
	return length
}

func (r *reader) skipValue() {
	for depth := 0; ; {
		switch r.peek() {
		case '[', '{':
			depth++
			r.rest = r.rest[1:]
		case ']', '}':
			depth--
			r.rest = r.rest[1:]
		case '"':
			r.quoted()
		default:
			r.word()
		}
		if depth == 0 || len(r.rest) == 0 {
			return
		}
	}
}

// quoted takes a string, and gives it as it is written between its quotes.
func (r *reader) quoted() []byte {
	end := 1
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
		}
	}
	written := r.rest[1:end]
	r.rest = r.rest[end+1:]
	return written
}

func (r *reader) text() []byte {
	written := r.quoted()
	text := make([]byte, 0, len(written))
	for len(written) > 0 {
		if written[0] == '\\' {
			character, size := unescape(written)
			text = utf8.AppendRune(text, character)
			written = written[size:]
		} else {
			text = append(text, written[0])
			written = written[1:]
		}
	}
	return text
}

var escapes = [256]rune{
	'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '/': '/',
}

func unescape(written []byte) (character rune, size int) {
	const unitSize = len(`\u0000`)
	if written[1] != 'u' {
		return escapes[written[1]], 2
	}
	first := codeUnit(written)
	if rest := written[unitSize:]; len(rest) >= unitSize && rest[0] == '\\' && rest[1] == 'u' {
		if pair := utf16.DecodeRune(first, codeUnit(rest)); pair != utf8.RuneError {
			return pair, 2 * unitSize
		}
	}
	return first, unitSize
}

func codeUnit(escape []byte) rune {
	unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
	return rune(unit)
}

// reject ends the case, as the type cannot hold the next value.
func (r reader) reject(typeName string) {
	r.peek()
	start := r.rest
	r.skipValue()
	found := start[:len(start)-len(r.rest)]
	if len(found) > shownBytes {
		end := shownBytes
		for end > 0 && !utf8.RuneStart(found[end]) {
			end--
		}
		found = append(found[:end:end], "..."...)
	}
	fail("!the input has " + string(found) + ", which the solver's " + typeName + " cannot hold")
}
