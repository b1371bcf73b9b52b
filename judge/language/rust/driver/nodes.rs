//! Lists and trees, read and written without recursion. Both are in level order: a list is a tree
//! whose nodes have one child.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::reader::reject;
use crate::{fail, Decode, Encode, Reader, Writer};

/// A `ListNode` or `TreeNode`, whoever defined it. The `node!` macro implements it.
pub trait Node {
    fn child_count() -> usize
    where
        Self: Sized;

    /// `next_child` gives the children in turn.
    fn make(value: i64, next_child: &mut dyn FnMut() -> Option<Self>) -> Self
    where
        Self: Sized;

    fn value(&self) -> i64;

    fn child(&self, index: usize) -> Option<&dyn Node>;
}

/// Implements `Node`, given the fields that hold children, and an expression for a node with none.
#[macro_export]
macro_rules! node {
    ($Node:ty, [$($child:ident,)+], |$value:ident| $leaf:expr) => {
        impl $crate::Node for $Node {
            fn child_count() -> usize {
                [$(stringify!($child)),+].len()
            }

            fn make(judge_value: i64, judge_next: &mut dyn FnMut() -> Option<Self>) -> Self {
                let $value = $crate::Narrow::narrow(judge_value);
                let mut judge_node = $leaf;
                $(judge_node.$child = judge_next().map($crate::Link::wrap);)+
                judge_node
            }

            fn value(&self) -> i64 {
                self.val as i64
            }

            fn child(&self, judge_index: usize) -> Option<&dyn $crate::Node> {
                Some($crate::Link::node([$(&self.$child),+][judge_index].as_ref()?))
            }
        }
    };
}

/// A type that a node's value may have.
pub trait Narrow {
    fn narrow(value: i64) -> Self;
}

impl<T: TryFrom<i64>> Narrow for T {
    fn narrow(value: i64) -> Self {
        T::try_from(value).unwrap_or_else(|_| reject_value(value))
    }
}

fn reject_value(value: i64) -> ! {
    reject(&value.to_string(), "node")
}

/// A pointer to a node.
pub trait Link {
    type Node;

    fn wrap(node: Self::Node) -> Self;
    fn node(&self) -> &Self::Node;
}

impl<N> Link for Box<N> {
    type Node = N;

    fn wrap(node: N) -> Self {
        Box::new(node)
    }

    fn node(&self) -> &N {
        self
    }
}

impl<N> Link for Rc<RefCell<N>> {
    type Node = N;

    fn wrap(node: N) -> Self {
        Rc::new(RefCell::new(node))
    }

    fn node(&self) -> &N {
        // SAFETY: nodes are only looked at between calls, when the solver is not changing them.
        unsafe { &*self.as_ptr() }
    }
}

macro_rules! link_as_value {
    ($Link:ty, $watch:expr) => {
        impl<N: Node + 'static> Decode for $Link {
            fn decode(reader: &mut Reader) -> Self {
                Self::decode_option(reader).unwrap_or_else(|| reject("[]", "node"))
            }

            fn decode_option(reader: &mut Reader) -> Option<Self> {
                build(reader).map(Link::wrap)
            }

            fn watch(&self) -> Option<Box<dyn Encode>> {
                $watch(self)
            }
        }

        impl<N: Node> Encode for $Link {
            fn encode(&self, writer: &mut Writer) {
                encode_levels(self.node(), N::child_count(), writer);
            }

            fn none() -> &'static str {
                "[]"
            }
        }
    };
}

link_as_value!(Box<N>, |_| None);
link_as_value!(Rc<RefCell<N>>, |link| Some(Box::new(Rc::clone(link)) as _));

/// Builds from the last node to the first, so that each node's children exist before it does.
fn build<N: Node>(reader: &mut Reader) -> Option<N> {
    let mut slots = read_slots(reader, N::child_count());
    let mut unclaimed = VecDeque::new();
    while let Some(slot) = slots.pop() {
        // The children were built in reverse, so `make` must take the last of them first.
        let mut remaining = N::child_count();
        let mut next_child = || {
            remaining -= 1;
            unclaimed.remove(remaining)?
        };
        let node = slot.map(|value| N::make(value, &mut next_child));
        unclaimed.push_back(node);
    }
    unclaimed.pop_front()?
}

/// The values in level order, with a slot for every child of every node.
fn read_slots(reader: &mut Reader, child_count: usize) -> Vec<Option<i64>> {
    let mut slots: Vec<Option<i64>> = reader.read::<Option<_>>().unwrap_or_default();
    let mut needed = 1;
    for (index, slot) in slots.iter().enumerate() {
        if slot.is_some() && index >= needed {
            reject("a value with no parent", "node");
        }
        needed += if slot.is_some() { child_count } else { 0 };
    }
    slots.resize(needed, None);
    slots
}

fn encode_levels(root: &dyn Node, child_count: usize, writer: &mut Writer) {
    if has_cycle(root, child_count) {
        let shape = if child_count == 1 { "list" } else { "tree" };
        fail(&format!("?the {shape} has a cycle"));
    }
    writer.add("[");
    let mut queue = VecDeque::from([Some(root)]);
    let mut gaps = 0;
    while let Some(slot) = queue.pop_front() {
        if let Some(node) = slot {
            (0..gaps).for_each(|_| writer.add_element(&()));
            gaps = 0;
            writer.add_element(&node.value());
            queue.extend((0..child_count).map(|index| node.child(index)));
        } else {
            gaps += 1;
        }
    }
    writer.add("]");
}

/// Sharing a subtree is no fault, so a node counts only if it is its own ancestor. A walk that has
/// entered a cycle repeats itself, so it is enough to watch one ancestor, chosen anew each time the
/// depth doubles (Brent's method).
fn has_cycle(root: &dyn Node, child_count: usize) -> bool {
    let address = |node: &dyn Node| node as *const dyn Node as *const ();
    let mut pending = vec![(root, 1_usize, root)];
    while let Some((node, depth, mut watched)) = pending.pop() {
        if depth.is_power_of_two() {
            watched = node;
        }
        for child in (0..child_count).filter_map(|index| node.child(index)) {
            if address(child) == address(watched) {
                return true;
            }
            pending.push((child, depth + 1, watched));
        }
    }
    false
}
