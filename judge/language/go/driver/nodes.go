package driver

// This file makes linked nodes from the table in which they travel, and writes the table of an
// answer's nodes. docs/drivers.md describes a table.

import (
	"reflect"
	"strconv"
	"unsafe"
)

// A Shape is a kind of node. Its links are named with a capital.
type Shape struct {
	Name        string
	Class       string
	Links       []string
	HasLinkList bool
}

var shapes []Shape

// AddShape declares a shape. A struct that has the fields of several shapes has the one whose class
// it is named as, or else the one that was added last.
func AddShape(shape Shape) {
	shapes = append([]Shape{shape}, shapes...)
}

// given has nil, and then all the nodes of the arguments. It is nil unless nodes are tracked.
var given []unsafe.Pointer

// TrackNodes makes each answer say which of its nodes came in the arguments.
func TrackNodes() {
	given = []unsafe.Pointer{nil}
}

// A layout tells where a struct of some shape keeps its value and its links. Fields are reached by
// their offsets, because they need not be exported.
type layout struct {
	shape *Shape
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
func layoutOf(pointer reflect.Type) (found *layout) {
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return nil
	}
	value := findField(pointer.Elem(), "Val", "Value", "Data")
	for index := range shapes {
		shape := &shapes[index]
		if found != nil && shape.Class != pointer.Elem().Name() {
			continue
		}
		if links := shape.findLinks(pointer); value.Type != nil && len(links) == len(shape.Links) {
			found = &layout{shape, value, links}
		}
	}
	return found
}

// findLinks returns the offsets of those of the shape's links that the struct has.
func (s *Shape) findLinks(pointer reflect.Type) (offsets []uintptr) {
	for _, name := range s.Links {
		link := findField(pointer.Elem(), name)
		isList := link.Type != nil && link.Type.Kind() == reflect.Slice
		if isList {
			link.Type = link.Type.Elem()
		}
		if link.Type == pointer && isList == s.HasLinkList {
			offsets = append(offsets, link.Offset)
		}
	}
	return offsets
}

func (l *layout) valueOf(node unsafe.Pointer) reflect.Value {
	return reflect.NewAt(l.value.Type, unsafe.Add(node, l.value.Offset)).Elem()
}

func linkOf(node unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(node, offset))
}

func (l *layout) linkListOf(node unsafe.Pointer) *[]unsafe.Pointer {
	return (*[]unsafe.Pointer)(unsafe.Add(node, l.links[0]))
}

// A tableReader makes each node when its number first comes up.
type tableReader struct {
	input    *reader
	nodeType reflect.Type
	nodes    []unsafe.Pointer // by their numbers, so the first is nil
	newest   int              // the number that the last link of 1 stood for
}

func (t *tableReader) node(number int) unsafe.Pointer {
	for len(t.nodes) <= number {
		t.nodes = append(t.nodes, reflect.New(t.nodeType).UnsafePointer())
	}
	return t.nodes[number]
}

func (t *tableReader) link() unsafe.Pointer {
	number := -t.input.integer()
	if number < 0 {
		t.newest++
		number = t.newest
	}
	return t.node(number)
}

func (t *tableReader) linkList() []unsafe.Pointer {
	t.input.take('[')
	list := make([]unsafe.Pointer, t.input.length())
	for index := range list {
		list[index] = t.link()
	}
	t.input.take(']')
	return list
}

// decode makes the nodes of the open array, which is a table if it starts with a tag.
func (l *layout) decode(input *reader, root reflect.Value) bool {
	if input.peek() != '"' {
		// The shapes that share a class's name are not spelled in level order.
		return (l.shape.Name == l.shape.Class || input.peek() == ']') && l.decodeLevelOrder(input, root)
	}
	if !hasPrefix(input.value(), `"\u0000`) {
		return false
	}
	table := tableReader{input, root.Type().Elem(), []unsafe.Pointer{nil}, 0}
	if given != nil {
		table.nodes, table.newest = given, len(given)-1
	}
	first := table.newest + 1
	root.Set(reflect.NewAt(table.nodeType, table.link()))
	for number := first; !input.take(']'); number++ {
		l.decodeNode(&table, table.node(number))
	}
	if given != nil {
		given = table.nodes
	}
	return true
}

func (l *layout) decodeNode(table *tableReader, node unsafe.Pointer) {
	decode(table.input, l.valueOf(node))
	if l.shape.HasLinkList {
		*l.linkListOf(node) = table.linkList()
		return
	}
	for _, offset := range l.links {
		*linkOf(node, offset) = table.link()
	}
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

// givenNumbers is filled when the first node of an answer is written.
var givenNumbers map[unsafe.Pointer]int

// givenNumber returns 0 for a node that the solver made.
func givenNumber(node unsafe.Pointer) int {
	if givenNumbers == nil {
		givenNumbers = make(map[unsafe.Pointer]int, len(given))
		for number, each := range given {
			givenNumbers[each] = number
		}
	}
	return givenNumbers[node]
}

func (w *writer) item(number int) {
	w.separate()
	w.line = strconv.AppendInt(w.line, int64(number), 10)
}

func (l *layout) encode(w *writer, root reflect.Value) {
	met := walk{marks: map[uintptr]*[markBlockBytes / 8]bool{}, numbers: map[unsafe.Pointer]int{}}
	w.add(`["\u0000` + l.shape.Name + `"`)
	w.item(met.link(root.UnsafePointer()))
	for at := 0; at < len(met.nodes); at++ {
		l.encodeNode(w, &met, met.nodes[at])
		w.sendIfLong()
	}
	w.add("]")
}

func (l *layout) encodeNode(w *writer, met *walk, node unsafe.Pointer) {
	if given != nil {
		w.item(givenNumber(node))
	}
	w.add(",")
	w.encode(l.valueOf(node))
	if !l.shape.HasLinkList {
		for _, offset := range l.links {
			w.item(met.link(*linkOf(node, offset)))
		}
		return
	}
	w.add(",[")
	for _, link := range *l.linkListOf(node) {
		w.item(met.link(link))
	}
	w.add("]")
}
