//! Tests of the real binary.

mod commands;
mod support;
