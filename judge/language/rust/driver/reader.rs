//! Reads the tokens of the input. judge wrote it, so it is compact, valid JSON, and the only fault
//! is a value that the solver's type cannot hold.

use std::io::{stdin, Read};

use crate::{fail, Decode};

const BLOCK_SIZE: u64 = 1 << 16;
const SHOWN_CHARACTERS: usize = 40;

/// Holds one block at a time, so that a large input does not count against the solver's memory.
#[derive(Default)]
pub struct Reader {
    block: Vec<u8>,
    position: usize,
    word: String,
}

impl Reader {
    /// Reads the next argument, or the next element of an array.
    pub fn read<T: Decode>(&mut self) -> T {
        T::decode(self)
    }

    /// Returns the first byte of the next token, or 0 at the end.
    pub fn peek(&mut self) -> u8 {
        while matches!(self.peek_byte(), b'\n' | b',') {
            self.position += 1;
        }
        self.peek_byte()
    }

    /// Takes the next token if it is this bracket.
    pub fn take(&mut self, bracket: u8) -> bool {
        let found = self.peek() == bracket;
        self.position += usize::from(found);
        found
    }

    pub fn take_null(&mut self) -> bool {
        self.peek() == b'n' && self.word() == "null"
    }

    pub fn expect(&mut self, bracket: u8, type_name: &str) {
        if !self.take(bracket) {
            self.reject_next(type_name);
        }
    }

    /// Takes a link of a table, and returns the number of its node, or 0 for none. `newest` is the
    /// node that the last link of 1 stood for.
    pub(crate) fn link(&mut self, newest: &mut u32) -> u32 {
        if self.take(b'-') {
            return self.read();
        }
        if self.next_byte() == b'0' {
            return 0;
        }
        *newest += 1;
        *newest
    }

    /// Takes a number, `true` or `false`, as `parse` reads it.
    pub(crate) fn scalar<T>(&mut self, type_name: &str, parse: fn(&str) -> Option<T>) -> T {
        if matches!(self.peek(), b'"' | b'[' | b']' | b'{') {
            self.reject_next(type_name);
        }
        let word = self.word();
        parse(word).unwrap_or_else(|| reject(word, type_name))
    }

    pub(crate) fn string(&mut self, type_name: &str) -> String {
        self.expect(b'"', type_name);
        let mut bytes = Vec::new();
        loop {
            match self.next_byte() {
                b'"' | 0 => break,
                b'\\' => bytes.extend_from_slice(self.escape().encode_utf8(&mut [0; 4]).as_bytes()),
                byte => bytes.push(byte),
            }
        }
        String::from_utf8(bytes).unwrap_or_else(|_| reject("text that is not UTF-8", type_name))
    }

    /// Takes a string of one character, which must fit the type.
    pub(crate) fn character<T: TryFrom<u32>>(&mut self, type_name: &str) -> T {
        let text = self.string(type_name);
        let mut characters = text.chars();
        let code = match (characters.next(), characters.next()) {
            (Some(only), None) => T::try_from(u32::from(only)).ok(),
            _ => None,
        };
        code.unwrap_or_else(|| reject(&quote(&text), type_name))
    }

    fn reject_next(&mut self, type_name: &str) -> ! {
        let found = match self.peek() {
            b'[' => "an array".to_string(),
            b']' => "so short an array".to_string(),
            b'{' => "an object".to_string(),
            b'"' => quote(&self.string(type_name)),
            _ => self.word().to_string(),
        };
        reject(&found, type_name)
    }

    fn word(&mut self) -> &str {
        self.word.clear();
        loop {
            match self.peek_byte() {
                b',' | b']' | b'}' | b'\n' | 0 => return &self.word,
                byte => self.word.push(char::from(byte)),
            }
            self.position += 1;
        }
    }

    fn escape(&mut self) -> char {
        match self.next_byte() {
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => self.unicode_escape(),
            byte => char::from(byte),
        }
    }

    fn unicode_escape(&mut self) -> char {
        let mut units = vec![self.code_unit()];
        let needs_second = (0xd800..0xdc00).contains(&units[0]);
        if needs_second && self.next_byte() == b'\\' && self.next_byte() == b'u' {
            units.push(self.code_unit());
        }
        match char::decode_utf16(units).next() {
            Some(Ok(character)) => character,
            _ => reject("half of a surrogate pair", "String"),
        }
    }

    fn code_unit(&mut self) -> u16 {
        (0..4).fold(0, |unit, _| {
            let digit = char::from(self.next_byte()).to_digit(16).unwrap_or(0);
            unit * 16 + digit as u16
        })
    }

    fn next_byte(&mut self) -> u8 {
        let byte = self.peek_byte();
        self.position += 1;
        byte
    }

    fn peek_byte(&mut self) -> u8 {
        match self.block.get(self.position) {
            Some(&byte) => byte,
            None => self.refill(),
        }
    }

    #[cold]
    fn refill(&mut self) -> u8 {
        self.block.clear();
        self.position = 0;
        if let Err(error) = stdin().take(BLOCK_SIZE).read_to_end(&mut self.block) {
            fail(&format!("!the input cannot be read: {error}"));
        }
        self.block.first().copied().unwrap_or(0)
    }
}

fn quote(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub(crate) fn reject(found: &str, type_name: &str) -> ! {
    fail(&format!(
        "!the input has {found}, which the solver's {type_name} cannot hold"
    ))
}
