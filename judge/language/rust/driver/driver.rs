//! The Rust driver, which speaks the protocol of docs/drivers.md. The glue reads each argument as
//! whatever type the solver's function takes, so traits do all the decoding.
//!
//! A panic is left to print as usual: judge reads it off standard error, as it does for a program.
//! Whatever need not be generic is not, as generic code is compiled again for every solver.

mod decode;
mod encode;
mod nodes;
mod reader;

pub use decode::Decode;
pub use encode::{Encode, Writer};
pub use nodes::{build_nodes, track_nodes, Link, Narrow, Node, TableWriter};
pub use reader::Reader;

use std::fs::File;
use std::io::{stdout, Write};
use std::mem::ManuallyDrop;
use std::os::raw::{c_int, c_long};
use std::os::unix::io::FromRawFd;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::{env, panic, process};

const REPLY_DESCRIPTOR: i32 = 3;
const PANIC_STATUS: i32 = 101;
const PROCESS_CPU_CLOCK: c_int = 2;

/// When the call that is being timed started, or 0 if there is none.
static STARTED_NS: AtomicI64 = AtomicI64::new(0);

extern "C" {
    fn clock_gettime(clock: c_int, time: *mut [c_long; 2]) -> c_int;
}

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
    match panic::catch_unwind(|| serve(&mut Reader::default())) {
        Ok(()) => finish(),
        Err(_) => exit(PANIC_STATUS),
    }
}

/// Ends the process without dropping the answer, which would recurse as deep as a list is long.
pub fn finish() -> ! {
    exit(0)
}

// A long is narrower on some machines.
#[allow(clippy::useless_conversion)]
fn now_ns() -> i64 {
    let mut time = [0; 2];
    // SAFETY: the array has the layout of a timespec.
    unsafe { clock_gettime(PROCESS_CPU_CLOCK, &mut time) };
    i64::from(time[0]) * 1_000_000_000 + i64::from(time[1])
}

/// Starts to time a call, if judge asks for that. The reply to the call stops the clock.
pub fn start_call() {
    if env::var_os("JUDGE_TIME_CALLS").is_some() {
        STARTED_NS.store(now_ns(), Relaxed);
    }
}

/// Each reply is sent at once, so that a crash is blamed on the right call of a design class.
pub fn reply(value: &dyn Encode, bytes: Bytes) {
    let started_ns = STARTED_NS.swap(0, Relaxed);
    if started_ns != 0 {
        send(format!("t{}\n", now_ns() - started_ns).as_bytes());
    }
    let mut writer = Writer::new("=", bytes);
    value.encode(&mut writer);
    writer.add("\n");
    send(writer.line.as_bytes());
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
