//! Makes linked nodes from the table in which they travel, and writes the table of an answer's
//! nodes. docs/drivers.md describes a table. The glue names each shape's fields with `node!`, so
//! nothing here knows of any one shape.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use crate::reader::reject;
use crate::{Decode, Encode, Reader, Writer};

/// A node of some shape, whoever defined it. The `node!` macro implements it.
pub trait Node {
    /// Makes the nodes of the next table, and returns the root.
    fn read<Root: Link<Node = Self>>(reader: &mut Reader) -> Option<Root>
    where
        Self: Sized;

    fn shape_name(&self) -> &'static str;

    /// Writes the node's value and its links.
    fn write<'a>(&'a self, table: &mut TableWriter<'a, '_>);
}

/// Implements `Node`, given the fields that hold links, and an expression for a node with none.
#[macro_export]
macro_rules! node {
    ($Node:ident, [$($link:ident,)+], |$value:ident| $leaf:expr) => {
        impl $crate::Node for $Node {
            fn read<R: $crate::Link<Node = Self>>(judge_input: &mut $crate::Reader) -> Option<R> {
                $crate::build_nodes(
                    judge_input,
                    [$(stringify!($link)),+].len(),
                    |judge_value| {
                        let $value = $crate::Narrow::narrow(judge_value);
                        $leaf
                    },
                    |judge_node: &mut Self, judge_links: &mut Vec<Option<_>>| {
                        $(judge_node.$link = judge_links.pop().flatten();)+
                    },
                )
            }

            fn shape_name(&self) -> &'static str {
                stringify!($Node)
            }

            fn write<'a>(&'a self, judge_table: &mut $crate::TableWriter<'a, '_>) {
                judge_table.add_value(self.val as i64);
                $(judge_table.add_link(self.$link.as_ref().map($crate::Link::target));)+
            }
        }
    };
}

/// Lets a nested list of integers be an argument or an answer, given the name of its enum.
#[macro_export]
macro_rules! nested {
    ($Nested:ident) => {
        impl $crate::Decode for $Nested {
            fn decode(judge_input: &mut $crate::Reader) -> Self {
                match judge_input.peek() {
                    b'[' => Self::List(judge_input.read()),
                    _ => Self::Int(judge_input.read()),
                }
            }
        }

        impl $crate::Encode for $Nested {
            fn encode(&self, judge_writer: &mut $crate::Writer) {
                match self {
                    Self::Int(judge_value) => $crate::Encode::encode(judge_value, judge_writer),
                    Self::List(judge_items) => $crate::Encode::encode(judge_items, judge_writer),
                }
            }
        }
    };
}

/// The nodes of the arguments, in the order of their numbers, and those numbers by address.
#[derive(Default)]
struct Given {
    nodes: Vec<Rc<dyn Any>>,
    numbers: BTreeMap<*const (), i64>,
}

thread_local! {
    /// It is `None` unless nodes are tracked. It is never dropped, as that would recurse as deep
    /// as a tree is tall.
    static GIVEN: ManuallyDrop<RefCell<Option<Given>>> = ManuallyDrop::default();
}

/// Makes each answer say which of its nodes came in the arguments.
pub fn track_nodes() {
    GIVEN.with(|given| given.replace(Some(Given::default())));
}

fn with_given<T>(use_it: impl FnOnce(&mut Given) -> T) -> Option<T> {
    GIVEN.with(|given| given.borrow_mut().as_mut().map(use_it))
}

/// Returns how many nodes the arguments have had so far, or `None` if nodes are not tracked.
#[inline(never)]
fn given_count() -> Option<u32> {
    with_given(|given| given.nodes.len() as u32)
}

#[inline(never)]
fn add_given(node: Rc<dyn Any>, address: *const ()) {
    with_given(|given| {
        given.nodes.push(node);
        given.numbers.insert(address, given.nodes.len() as i64);
    });
}

#[inline(never)]
fn given_node(number: u32) -> Option<Rc<dyn Any>> {
    with_given(|given| given.nodes.get(number as usize - 1).cloned())?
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

fn reject_unshared() -> ! {
    reject("a node that is reached in two ways", "Box")
}

/// The node that a link leads to, and whether another link may lead to it too.
pub struct Target<'a>(&'a dyn Node, bool);

/// A pointer to a node.
pub trait Link: Sized + 'static {
    type Node;

    fn wrap(node: Self::Node) -> Self;
    fn unwrap(self) -> Option<Self::Node>;
    fn change(&mut self, change: impl FnOnce(&mut Self::Node));
    fn target(&self) -> Target<'_>;

    /// Returns a pointer to the node in `slot`. One that cannot be shared is moved out of it.
    fn hand_out(slot: &mut Option<Self>) -> Option<Self>;

    /// These two add a node to the tracked ones, and find one. Only a shared pointer can do that.
    fn track(&self) {
        reject_unshared()
    }

    fn tracked(_number: u32) -> Option<Self> {
        reject_unshared()
    }
}

impl<N: Node + 'static> Link for Box<N> {
    type Node = N;

    fn wrap(node: N) -> Self {
        Box::new(node)
    }

    fn unwrap(self) -> Option<N> {
        Some(*self)
    }

    fn change(&mut self, change: impl FnOnce(&mut N)) {
        change(self);
    }

    fn target(&self) -> Target<'_> {
        Target(&**self, false)
    }

    fn hand_out(slot: &mut Option<Self>) -> Option<Self> {
        slot.take()
    }
}

impl<N: Node + 'static> Link for Rc<RefCell<N>> {
    type Node = N;

    fn wrap(node: N) -> Self {
        Rc::new(RefCell::new(node))
    }

    fn unwrap(self) -> Option<N> {
        Rc::try_unwrap(self).ok().map(RefCell::into_inner)
    }

    fn change(&mut self, change: impl FnOnce(&mut N)) {
        change(&mut self.borrow_mut());
    }

    fn target(&self) -> Target<'_> {
        // SAFETY: nodes are only looked at between calls, when the solver is not changing them.
        Target(unsafe { &*self.as_ptr() }, Rc::strong_count(self) > 1)
    }

    fn hand_out(slot: &mut Option<Self>) -> Option<Self> {
        slot.clone()
    }

    fn track(&self) {
        add_given(self.clone(), self.as_ptr() as *const ());
    }

    fn tracked(number: u32) -> Option<Self> {
        given_node(number)?.downcast().ok()
    }
}

macro_rules! link_as_value {
    ($Link:ty, $watch:expr) => {
        impl<N: Node + 'static> Decode for $Link {
            fn decode(reader: &mut Reader) -> Self {
                N::read(reader).unwrap_or_else(|| reject("[]", "node"))
            }

            fn decode_option(reader: &mut Reader) -> Option<Self> {
                N::read(reader)
            }

            fn watch(&self) -> Option<Box<dyn Encode>> {
                $watch(self)
            }
        }

        impl<N: Node + 'static> Encode for $Link {
            fn encode(&self, writer: &mut Writer) {
                write_table(self.target(), writer);
            }

            fn none() -> &'static str {
                "[]"
            }
        }
    };
}

link_as_value!(Box<N>, |_| None);
link_as_value!(Rc<RefCell<N>>, |link| Some(Box::new(Rc::clone(link)) as _));

/// Reads a table, or an array in level order, and gives each value to `add_node`. Returns the
/// numbers of the nodes that the links lead to, with the root first.
fn read_table(reader: &mut Reader, link_count: usize, add_node: &mut dyn FnMut(i64)) -> Vec<u32> {
    if reader.take_null() {
        return vec![0];
    }
    reader.expect(b'[', "node");
    if reader.peek() != b'"' {
        return read_level_order(reader, link_count, add_node);
    }
    reader.string("node");
    let mut newest = given_count().unwrap_or(0);
    let mut links = vec![reader.link(&mut newest)];
    while !reader.take(b']') {
        add_node(reader.read());
        links.extend((0..link_count).map(|_| reader.link(&mut newest)));
    }
    links
}

/// Each item fills the next link.
fn read_level_order(reader: &mut Reader, link_count: usize, add: &mut dyn FnMut(i64)) -> Vec<u32> {
    let mut links = vec![0];
    let (mut at, mut newest) = (0, 0);
    while !reader.take(b']') {
        if let Some(value) = reader.read::<Option<i64>>() {
            add(value);
            newest += 1;
            *links.get_mut(at).unwrap_or_else(|| reject_value(value)) = newest;
            links.resize(links.len() + link_count, 0);
        }
        at += 1;
    }
    links
}

/// Links the nodes from the last to the first, so that a `Box` is complete before it is moved.
/// `set_links` pops a node's links in the order of its fields.
pub fn build_nodes<Inner: Link, Root: Link<Node = Inner::Node>>(
    reader: &mut Reader,
    link_count: usize,
    make: fn(i64) -> Inner::Node,
    set_links: fn(&mut Inner::Node, &mut Vec<Option<Inner>>),
) -> Option<Root> {
    let mut nodes = vec![None];
    let mut add_node = |value| nodes.push(Some(Inner::wrap(make(value))));
    let mut numbers = read_table(reader, link_count, &mut add_node);
    let earlier = given_count();
    if earlier.is_some() {
        nodes.iter().flatten().for_each(Inner::track);
    }
    let mut links = Vec::new();
    for at in (1..nodes.len()).rev() {
        for _ in 0..link_count {
            let number = numbers.pop()?.saturating_sub(earlier.unwrap_or(0));
            links.push(Inner::hand_out(&mut nodes[number as usize]));
        }
        let node = nodes[at].as_mut()?;
        node.change(|node| set_links(node, &mut links));
    }
    // Only the root may be a node of an earlier table.
    if earlier.is_some() {
        return Root::tracked(numbers.pop().filter(|&number| number > 0)?);
    }
    let mut root = nodes[numbers.pop()? as usize].take();
    // A parameter may take the root by another kind of pointer than the one that links the nodes.
    match (&mut root as &mut dyn Any).downcast_mut::<Option<Root>>() {
        Some(same) => same.take(),
        None => root?.unwrap().map(Root::wrap),
    }
}

/// Numbers the nodes in the order in which links to them are written.
pub struct TableWriter<'a, 'w> {
    writer: &'w mut Writer,
    unwritten: VecDeque<&'a dyn Node>,
    count: i64,
    /// The numbers of the nodes that may be met again, by their addresses.
    shared: BTreeMap<*const (), i64>,
}

impl<'a> TableWriter<'a, '_> {
    /// Writes the digits itself, because `fmt` would take a large part of a long list's time.
    #[inline(never)]
    pub fn add_value(&mut self, value: i64) {
        fn add_digits(line: &mut String, number: u64) {
            if number >= 10 {
                add_digits(line, number / 10);
            }
            line.push(char::from(b'0' + (number % 10) as u8));
        }
        self.writer.line.push(',');
        if value < 0 {
            self.writer.line.push('-');
        }
        add_digits(&mut self.writer.line, value.unsigned_abs());
    }

    #[inline(never)]
    pub fn add_link(&mut self, target: Option<Target<'a>>) {
        let Target(node, is_shared) = match target {
            Some(target) => target,
            None => return self.writer.add(",0"),
        };
        if is_shared {
            let address = node as *const dyn Node as *const ();
            let number = *self.shared.entry(address).or_insert(self.count + 1);
            if number <= self.count {
                return self.add_value(-number);
            }
        }
        self.count += 1;
        self.unwritten.push_back(node);
        self.writer.line.push_str(",1");
    }
}

fn write_table(root: Target, writer: &mut Writer) {
    writer.add("[\"\\u0000");
    writer.add(root.0.shape_name());
    writer.add("\"");
    let mut table = TableWriter {
        writer,
        unwritten: VecDeque::new(),
        count: 0,
        shared: BTreeMap::new(),
    };
    table.add_link(Some(root));
    let is_tracked = given_count().is_some();
    while let Some(node) = table.unwritten.pop_front() {
        if is_tracked {
            let address = node as *const dyn Node as *const ();
            let number = with_given(|given| given.numbers.get(&address).copied());
            table.add_value(number.flatten().unwrap_or(0));
        }
        node.write(&mut table);
    }
    table.writer.add("]");
}
