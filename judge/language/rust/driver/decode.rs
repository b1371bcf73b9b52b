//! Reads arguments. A solver can take any type that implements `Decode`.

use std::collections::VecDeque;

use crate::reader::reject;
use crate::{Encode, Reader, Writer};

pub trait Decode: Encode + Sized + 'static {
    fn decode(reader: &mut Reader) -> Self;

    /// Returns a handle through which this argument can be read again after the call. There is none
    /// for a value that the call takes by move.
    fn watch(&self) -> Option<Box<dyn Encode>> {
        None
    }

    /// Reads an `Option<Self>`. Nodes replace this, because their `None` is an empty table.
    fn decode_option(reader: &mut Reader) -> Option<Self> {
        (!reader.take_null()).then(|| reader.read())
    }

    /// Reads a `Vec<Self>`. Plain types replace this and `decode_grid` with code that is compiled
    /// with the driver, and not again for each solver.
    fn decode_row(reader: &mut Reader) -> Vec<Self> {
        decode_array(reader)
    }

    fn decode_grid(reader: &mut Reader) -> Vec<Vec<Self>> {
        decode_array(reader)
    }
}

fn decode_array<T: Decode>(reader: &mut Reader) -> Vec<T> {
    let mut items = Vec::new();
    reader.expect(b'[', "Vec");
    while !reader.take(b']') {
        items.push(reader.read());
    }
    items
}

macro_rules! decode_plain {
    ($($Type:ty),+ => $decode:expr) => {$(
        impl Decode for $Type {
            #[inline(never)]
            fn decode(reader: &mut Reader) -> Self {
                $decode(reader, stringify!($Type))
            }

            #[inline(never)]
            fn decode_row(reader: &mut Reader) -> Vec<Self> {
                decode_array(reader)
            }

            #[inline(never)]
            fn decode_grid(reader: &mut Reader) -> Vec<Vec<Self>> {
                decode_array(reader)
            }
        }
    )+};
}

decode_plain!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => decode_integer);
decode_plain!(f32, f64, bool => decode_parsed);
decode_plain!(char => Reader::character);
decode_plain!(String => Reader::string);

/// A character arrives as its code, for a solver that takes bytes.
fn decode_integer<T>(reader: &mut Reader, type_name: &str) -> T
where
    T: std::str::FromStr + TryFrom<u32>,
{
    if reader.peek() == b'"' {
        return reader.character(type_name);
    }
    reader.scalar(type_name, |word| {
        word.parse().ok().or_else(|| {
            // A whole double, such as 3.0 or 1e3, is displayed as plain digits.
            let number: f64 = word.parse().ok()?;
            (number + 0.0).to_string().parse().ok()
        })
    })
}

fn decode_parsed<T: std::str::FromStr>(reader: &mut Reader, type_name: &str) -> T {
    reader.scalar(type_name, |word| word.parse().ok())
}

impl<T: Decode> Decode for Option<T> {
    fn decode(reader: &mut Reader) -> Self {
        T::decode_option(reader)
    }

    fn watch(&self) -> Option<Box<dyn Encode>> {
        match self {
            Some(value) => value.watch(),
            None => Some(Box::new(None::<T>)),
        }
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(reader: &mut Reader) -> Self {
        T::decode_row(reader)
    }

    fn decode_row(reader: &mut Reader) -> Vec<Self> {
        T::decode_grid(reader)
    }
}

impl<T: Decode> Decode for VecDeque<T> {
    fn decode(reader: &mut Reader) -> Self {
        T::decode_row(reader).into()
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    fn decode(reader: &mut Reader) -> Self {
        T::decode_row(reader).try_into().unwrap_or_else(|items| {
            let found = format!("an array of {}", Vec::len(&items));
            reject(&found, &format!("array of {N}"))
        })
    }
}

macro_rules! decode_tuple {
    ($($Item:ident),+) => {
        impl<$($Item: Decode),+> Decode for ($($Item,)+) {
            fn decode(reader: &mut Reader) -> Self {
                reader.expect(b'[', "tuple");
                let tuple = ($(reader.read::<$Item>(),)+);
                if !reader.take(b']') {
                    reject("so long an array", "tuple");
                }
                tuple
            }
        }
    };
}

decode_tuple!(A, B);
decode_tuple!(A, B, C);
decode_tuple!(A, B, C, D);

/// A type that a solver can borrow. The value is leaked, so that it suits any lifetime.
pub trait Lend: Encode + 'static {
    fn lend(reader: &mut Reader) -> &'static mut Self;
}

impl<T: Decode> Lend for T {
    fn lend(reader: &mut Reader) -> &'static mut Self {
        Box::leak(Box::new(reader.read()))
    }
}

impl<T: Decode> Lend for [T] {
    fn lend(reader: &mut Reader) -> &'static mut Self {
        T::decode_row(reader).leak()
    }
}

impl Lend for str {
    fn lend(reader: &mut Reader) -> &'static mut Self {
        Box::leak(reader.string("&str").into_boxed_str())
    }
}

struct Lent<T: ?Sized>(*const T);

impl<T: Lend + ?Sized> Encode for Lent<T> {
    fn encode(&self, writer: &mut Writer) {
        // SAFETY: the value was leaked, and the call that borrowed it has returned.
        unsafe { &*self.0 }.encode(writer);
    }
}

impl<T: Lend + ?Sized> Decode for &'static T {
    fn decode(reader: &mut Reader) -> Self {
        T::lend(reader)
    }

    fn watch(&self) -> Option<Box<dyn Encode>> {
        Some(Box::new(*self))
    }
}

impl<T: Lend + ?Sized> Decode for &'static mut T {
    fn decode(reader: &mut Reader) -> Self {
        T::lend(reader)
    }

    fn watch(&self) -> Option<Box<dyn Encode>> {
        Some(Box::new(Lent::<T>(&**self)))
    }
}
