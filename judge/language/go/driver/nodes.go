package driver

import "reflect"

// A shape tells where a ListNode or TreeNode, whoever defined it, keeps its value and children.
// Both travel in level order, without recursion: a list is a tree whose nodes have one child.
type shape struct {
	value    int
	children []int
}

// shapeOf gives nil for a type that is no pointer to a node.
func shapeOf(pointer reflect.Type) *shape {
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return nil
	}
	value, next, left, right := -1, -1, -1, -1
	for index := 0; index < pointer.Elem().NumField(); index++ {
		field := pointer.Elem().Field(index)
		switch field.Name {
		case "Val", "val", "Value", "value", "Data", "data":
			value = index
		}
		if field.Type != pointer {
			continue
		}
		switch field.Name {
		case "Next", "next":
			next = index
		case "Left", "left":
			left = index
		case "Right", "right":
			right = index
		}
	}
	switch {
	case value >= 0 && left >= 0 && right >= 0:
		return &shape{value, []int{left, right}}
	case value >= 0 && next >= 0:
		return &shape{value, []int{next}}
	}
	return nil
}

// settable gives a node's field in a form that can be set even if it is not exported.
func settable(node reflect.Value, index int) reflect.Value {
	field := node.Elem().Field(index)
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func (s *shape) decode(input *reader, root reflect.Value) bool {
	if !input.take('[') {
		return false
	}
	slots := []reflect.Value{root}
	for !input.take(']') {
		if input.peek() == 'n' {
			input.word()
			slots = slots[min(1, len(slots)):]
			continue
		}
		if len(slots) == 0 {
			return false
		}
		node := reflect.New(root.Type().Elem())
		decode(input, settable(node, s.value))
		slots[0].Set(node)
		for _, child := range s.children {
			slots = append(slots, settable(node, child))
		}
		slots = slots[1:]
	}
	return true
}

func (s *shape) encode(w *writer, root reflect.Value) {
	if s.hasCycle(root) {
		if len(s.children) == 1 {
			fail("?the list has a cycle")
		}
		fail("?the tree has a cycle")
	}
	w.add("[")
	lastValueEnd := len(w.line)
	for queue := []reflect.Value{root}; len(queue) > 0; queue = queue[1:] {
		w.separate()
		if queue[0].IsNil() {
			w.add("null")
			continue
		}
		node := queue[0].Elem()
		w.encode(node.Field(s.value))
		lastValueEnd = len(w.line)
		for _, child := range s.children {
			queue = append(queue, node.Field(child))
		}
	}
	w.line = append(w.line[:lastValueEnd], ']')
}

// hasCycle counts a node only if it is its own ancestor, as sharing a subtree is no fault. A walk
// that has entered a cycle repeats itself, so it is enough to watch one ancestor, chosen anew each
// time the depth doubles (Brent's method).
func (s *shape) hasCycle(root reflect.Value) bool {
	type visit struct {
		node    reflect.Value
		depth   int
		watched uintptr
	}
	for pending := []visit{{node: root, depth: 1}}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at.node.IsNil() {
			continue
		}
		if at.node.Pointer() == at.watched {
			return true
		}
		if at.depth&(at.depth-1) == 0 {
			at.watched = at.node.Pointer()
		}
		for _, child := range s.children {
			pending = append(pending, visit{at.node.Elem().Field(child), at.depth + 1, at.watched})
		}
	}
	return false
}
