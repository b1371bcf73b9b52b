//! What LeetCode supplies. It is part of the solver's crate, as solvers add methods and traits to
//! these types, and is imported with a glob, so the solver's own names come first. Each part is
//! switched on only for a solver that needs it. The nodes are added from their templates.

#[cfg(judge_library)]
pub use std::{
    cell::{Cell, RefCell},
    cmp::{self, max, min, Ordering, Reverse},
    collections::*,
    mem,
    rc::Rc,
};

#[cfg(judge_solution)]
pub struct Solution;
