package driver

// This file makes linked nodes from the table in which they travel, and writes the table of an
// answer's nodes. docs/drivers.md describes a table.

import (
	"reflect"
	"strconv"
	"unsafe"
)

type shape struct {
	name  string
	links []string
}

var shapes []shape

// AddShape declares a kind of node, whose links are named with a capital. A struct that has the
// fields of several shapes has the one that was added last.
func AddShape(name string, links ...string) {
	shapes = append([]shape{{name, links}}, shapes...)
}

// A layout tells where a struct of some shape keeps its value and its links. Fields are reached by
// their offsets, because they need not be exported.
type layout struct {
	name  string
	value reflect.StructField
	links []uintptr
}

// findField also finds a field that has one of the names in lower case.
func findField(node reflect.Type, names ...string) (found reflect.StructField) {
	for index := 0; index < node.NumField(); index++ {
		field := node.Field(index)
		for _, name := range names {
			if field.Name[1:] == name[1:] && field.Name[0]&^0x20 == name[0] {
				found = field
			}
		}
	}
	return found
}

// layoutOf returns nil for a type that is no pointer to a node.
func layoutOf(pointer reflect.Type) *layout {
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return nil
	}
	value := findField(pointer.Elem(), "Val", "Value", "Data")
	for _, shape := range shapes {
		var links []uintptr
		for _, name := range shape.links {
			if link := findField(pointer.Elem(), name); link.Type == pointer {
				links = append(links, link.Offset)
			}
		}
		if value.Type != nil && len(links) == len(shape.links) {
			return &layout{shape.name, value, links}
		}
	}
	return nil
}

func (l *layout) valueOf(node unsafe.Pointer) reflect.Value {
	return reflect.NewAt(l.value.Type, unsafe.Add(node, l.value.Offset)).Elem()
}

func linkOf(node unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(node, offset))
}

// decode makes the nodes of the open array, which is a table if it starts with a tag.
func (l *layout) decode(input *reader, root reflect.Value) bool {
	if input.peek() != '"' {
		return l.decodeLevelOrder(input, root)
	}
	if !hasPrefix(input.value(), `"\u0000`) {
		return false
	}
	nodeType := root.Type().Elem()
	nodes := []unsafe.Pointer{nil}
	newest := 0
	readLink := func() unsafe.Pointer {
		number := -input.integer()
		if number < 0 {
			newest++
			number = newest
		}
		for len(nodes) <= number {
			nodes = append(nodes, reflect.New(nodeType).UnsafePointer())
		}
		return nodes[number]
	}
	root.Set(reflect.NewAt(nodeType, readLink()))
	for number := 1; !input.take(']'); number++ {
		node := nodes[number]
		decode(input, l.valueOf(node))
		for _, offset := range l.links {
			*linkOf(node, offset) = readLink()
		}
	}
	return true
}

// In level order, each item fills the next link.
func (l *layout) decodeLevelOrder(input *reader, root reflect.Value) bool {
	unfilled := []*unsafe.Pointer{linkOf(root.Addr().UnsafePointer(), 0)}
	for ; !input.take(']'); unfilled = unfilled[min(1, len(unfilled)):] {
		if input.peek() == 'n' {
			input.value()
			continue
		}
		if len(unfilled) == 0 {
			return false
		}
		node := reflect.New(root.Type().Elem()).UnsafePointer()
		decode(input, l.valueOf(node))
		*unfilled[0] = node
		for _, offset := range l.links {
			unfilled = append(unfilled, linkOf(node, offset))
		}
	}
	return true
}

// A walk numbers the nodes in the order in which links to them are written.
type walk struct {
	nodes []unsafe.Pointer
	// One mark for each 8 bytes of memory, in blocks. They tell that a node is new far more cheaply
	// than `numbers` could, so that is filled in only when a node is met again.
	marks   map[uintptr]*[markBlockBytes / 8]bool
	numbers map[unsafe.Pointer]int
}

const markBlockBytes = 1 << 12

// link returns what the table has for a link to the node.
func (w *walk) link(node unsafe.Pointer) int {
	if node == nil {
		return 0
	}
	block, at := uintptr(node)/markBlockBytes, uintptr(node)%markBlockBytes/8
	marks := w.marks[block]
	if marks == nil {
		marks = new([markBlockBytes / 8]bool)
		w.marks[block] = marks
	}
	if !marks[at] {
		marks[at] = true
		w.nodes = append(w.nodes, node)
		return 1
	}
	for number := len(w.numbers) + 1; number <= len(w.nodes); number++ {
		w.numbers[w.nodes[number-1]] = number
	}
	return -w.numbers[node]
}

func (l *layout) encode(w *writer, root reflect.Value) {
	met := walk{marks: map[uintptr]*[markBlockBytes / 8]bool{}, numbers: map[unsafe.Pointer]int{}}
	writeLink := func(node unsafe.Pointer) {
		w.line = strconv.AppendInt(append(w.line, ','), int64(met.link(node)), 10)
	}
	w.add(`["\u0000` + l.name + `"`)
	writeLink(root.UnsafePointer())
	for at := 0; at < len(met.nodes); at++ {
		w.add(",")
		w.encode(l.valueOf(met.nodes[at]))
		for _, offset := range l.links {
			writeLink(*linkOf(met.nodes[at], offset))
		}
		w.sendIfLong()
	}
	w.add("]")
}
