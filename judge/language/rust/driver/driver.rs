//! The Rust driver, which speaks the protocol of docs/drivers.md. The glue reads each argument as
//! whatever type the solver's function takes, so traits do all the decoding.
//!
//! A panic is left to print as usual: judge reads it off standard error, as it does for a program.
//! Whatever need not be generic is not, as generic code is compiled again for every solver.

mod decode;
mod encode;
mod nodes;
mod reader;
mod stopwatch;

pub use decode::Decode;
pub use encode::{Encode, Writer};
pub use nodes::{build_nodes, Link, Narrow, Node, TableWriter};
pub use reader::Reader;
pub use stopwatch::start_call;

use std::fs::File;
use std::io::{stdout, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;
use std::{panic, process};

const REPLY_DESCRIPTOR: i32 = 3;
const PANIC_STATUS: i32 = 101;

/// What a `u8` in an answer stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bytes {
    Numbers,
    Characters,
}

/// Makes `$serve` the start of the process. The linker sends `main` here, so the solver may have a
/// `main` of its own, which never runs.
#[macro_export]
macro_rules! start {
    ($serve:path) => {
        #[no_mangle]
        extern "C" fn __wrap_main() {
            $crate::run($serve)
        }
    };
}

pub fn run(serve: fn(&mut Reader)) -> ! {
    match panic::catch_unwind(|| serve(&mut Reader::from_standard_input())) {
        Ok(()) => finish(),
        Err(_) => exit(PANIC_STATUS),
    }
}

/// Ends the process without dropping the answer, which would recurse as deep as a list is long.
pub fn finish() -> ! {
    exit(0)
}

/// Each reply is sent at once, so that a crash is blamed on the right call of a design class.
pub fn reply(value: &dyn Encode, bytes: Bytes) {
    if let Some(spent_ns) = stopwatch::end_call() {
        send(format!("t{spent_ns}\n").as_bytes());
    }
    let mut writer = Writer::new("=", bytes);
    value.encode(&mut writer);
    writer.add("\n");
    send(writer.contents());
}

/// Replies with an argument, given what `Decode::watch` made of it before the call.
pub fn reply_watched(argument: Option<&dyn Encode>, bytes: Bytes) {
    match argument {
        Some(value) => reply(value, bytes),
        None => fail(
            "?the answer is to be left in an argument, but the function takes it by value: \
             take it as &mut",
        ),
    }
}

fn fail(failure: &str) -> ! {
    send(failure.as_bytes());
    finish()
}

fn send(bytes: &[u8]) {
    // SAFETY: the launcher opened the descriptor, and it is never closed here.
    let mut file = ManuallyDrop::new(unsafe { File::from_raw_fd(REPLY_DESCRIPTOR) });
    if file.write_all(bytes).is_err() {
        exit(1);
    }
}

fn exit(status: i32) -> ! {
    // The log is no part of the answer, so losing it changes nothing.
    let _ = stdout().flush();
    process::exit(status)
}
