//! What LeetCode supplies. It is part of the solver's crate, as solvers add methods and traits to
//! these types, and is imported with a glob, so the solver's own names come first. Each part is
//! switched on only for a solver that needs it.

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

#[cfg(judge_list)]
#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}

#[cfg(judge_list)]
impl ListNode {
    pub fn new(val: i32) -> Self {
        ListNode { val, next: None }
    }
}

#[cfg(judge_tree)]
#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
    pub right: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>,
}

#[cfg(judge_tree)]
impl TreeNode {
    pub fn new(val: i32) -> Self {
        TreeNode {
            val,
            left: None,
            right: None,
        }
    }
}
