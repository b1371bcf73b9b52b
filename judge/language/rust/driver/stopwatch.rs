//! Times the solver's calls, where judge asks for that.

use std::env;
use std::os::raw::{c_int, c_long};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

const PROCESS_CPU_CLOCK: c_int = 2;

/// 0 while no call is being timed.
static STARTED_NS: AtomicI64 = AtomicI64::new(0);

extern "C" {
    fn clock_gettime(clock: c_int, time: *mut [c_long; 2]) -> c_int;
}

// A long is narrower on some machines.
#[allow(clippy::useless_conversion)]
fn now_ns() -> i64 {
    let mut time = [0; 2];
    // SAFETY: the array has the layout of a timespec.
    unsafe { clock_gettime(PROCESS_CPU_CLOCK, &mut time) };
    i64::from(time[0]) * 1_000_000_000 + i64::from(time[1])
}

pub fn start_call() {
    if env::var_os("JUDGE_TIME_CALLS").is_some() {
        STARTED_NS.store(now_ns(), Relaxed);
    }
}

pub fn end_call() -> Option<i64> {
    match STARTED_NS.swap(0, Relaxed) {
        0 => None,
        started_ns => Some(now_ns() - started_ns),
    }
}
