//! Writes answers as JSON. A solver can return any type that implements `Encode`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::{Arguments, Write};

use crate::Bytes;

pub trait Encode {
    fn encode(&self, writer: &mut Writer);

    /// How the `None` of an `Option<Self>` is spelled.
    fn none() -> &'static str
    where
        Self: Sized,
    {
        "null"
    }
}

/// One line of the reply.
pub struct Writer {
    pub(crate) line: String,
    bytes: Bytes,
}

impl Writer {
    pub(crate) fn new(start: &str, bytes: Bytes) -> Self {
        let line = start.to_string();
        Writer { line, bytes }
    }

    #[inline(never)]
    pub(crate) fn add(&mut self, text: &str) {
        self.line.push_str(text);
    }

    /// Adds an element of the array that is open.
    #[inline(never)]
    pub(crate) fn add_element(&mut self, element: &dyn Encode) {
        if !self.line.ends_with('[') {
            self.line.push(',');
        }
        element.encode(self);
    }

    /// Adds a member of the object that is open. A key that is no string is put in quotes.
    fn add_member(&mut self, key: &dyn Encode, value: &dyn Encode) {
        if !self.line.ends_with('{') {
            self.line.push(',');
        }
        let mut name = Writer::new("", self.bytes);
        key.encode(&mut name);
        if name.line.starts_with('"') {
            self.add(&name.line);
        } else {
            name.line.encode(self);
        }
        self.add(":");
        value.encode(self);
    }

    fn add_formatted(&mut self, arguments: Arguments) {
        // Writing to a String cannot fail.
        let _ = self.line.write_fmt(arguments);
    }
}

macro_rules! encode_displayed {
    ($($Type:ty),+) => {$(
        impl Encode for $Type {
            #[inline(never)]
            fn encode(&self, writer: &mut Writer) {
                writer.add_formatted(format_args!("{self}"));
            }
        }
    )+};
}

encode_displayed!(i8, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize, bool);

macro_rules! encode_real {
    ($($Type:ty),+) => {$(
        impl Encode for $Type {
            fn encode(&self, writer: &mut Writer) {
                if self.is_infinite() {
                    writer.add(if *self < 0.0 { "-Infinity" } else { "Infinity" });
                } else {
                    writer.add_formatted(format_args!("{self:?}"));
                }
            }
        }
    )+};
}

encode_real!(f32, f64);

impl Encode for u8 {
    fn encode(&self, writer: &mut Writer) {
        match writer.bytes {
            Bytes::Numbers => u32::from(*self).encode(writer),
            Bytes::Characters => char::from(*self).encode(writer),
        }
    }
}

impl Encode for () {
    fn encode(&self, writer: &mut Writer) {
        writer.add("null");
    }
}

impl Encode for str {
    fn encode(&self, writer: &mut Writer) {
        writer.line.push('"');
        for character in self.chars() {
            match character {
                '"' => writer.add("\\\""),
                '\\' => writer.add("\\\\"),
                '\n' => writer.add("\\n"),
                '\t' => writer.add("\\t"),
                '\0'..='\x1f' => writer.add_formatted(format_args!("\\u{:04x}", character as u32)),
                _ => writer.line.push(character),
            }
        }
        writer.line.push('"');
    }
}

impl Encode for char {
    fn encode(&self, writer: &mut Writer) {
        self.encode_utf8(&mut [0; 4]).encode(writer);
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, writer: &mut Writer) {
        match self {
            Some(value) => value.encode(writer),
            None => writer.add(T::none()),
        }
    }
}

macro_rules! encode_target {
    ($([$($generics:tt)*] $Type:ty),+) => {$(
        impl<$($generics)*> Encode for $Type {
            fn encode(&self, writer: &mut Writer) {
                (**self).encode(writer);
            }
        }
    )+};
}

encode_target! {
    [] String,
    [] Cow<'_, str>,
    [T: Encode + ?Sized] &T,
    [T: Encode + ?Sized] &mut T
}

macro_rules! encode_array {
    (is_set: $is_set:expr, $([$($generics:tt)*] $Type:ty),+) => {$(
        impl<T: Encode, $($generics)*> Encode for $Type {
            fn encode(&self, writer: &mut Writer) {
                if $is_set && std::env::var_os("JUDGE_REFUSE_SETS").is_some() {
                    crate::fail("?the answer has a set where an array is wanted: use a Vec");
                }
                writer.add("[");
                for element in self {
                    writer.add_element(element);
                }
                writer.add("]");
            }
        }
    )+};
}

encode_array! {
    is_set: false,
    [] [T],
    [const N: usize] [T; N],
    [] Vec<T>,
    [] VecDeque<T>,
    [] LinkedList<T>,
    [] BinaryHeap<T>
}

encode_array! {
    is_set: true,
    [] BTreeSet<T>,
    [S] HashSet<T, S>
}

macro_rules! encode_object {
    ($([$($generics:tt)*] $Type:ty),+) => {$(
        impl<K: Encode, V: Encode, $($generics)*> Encode for $Type {
            fn encode(&self, writer: &mut Writer) {
                writer.add("{");
                for (key, value) in self {
                    writer.add_member(key, value);
                }
                writer.add("}");
            }
        }
    )+};
}

encode_object! {
    [] BTreeMap<K, V>,
    [S] HashMap<K, V, S>
}

macro_rules! encode_tuple {
    ($($Item:ident $index:tt),+) => {
        impl<$($Item: Encode),+> Encode for ($($Item,)+) {
            fn encode(&self, writer: &mut Writer) {
                writer.add("[");
                $(writer.add_element(&self.$index);)+
                writer.add("]");
            }
        }
    };
}

encode_tuple!(A 0, B 1);
encode_tuple!(A 0, B 1, C 2);
encode_tuple!(A 0, B 1, C 2, D 3);
