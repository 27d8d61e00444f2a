//! The search, through the library and through UCI.

#[path = "../common/mod.rs"]
mod common;
mod contempt;
mod endings;
mod library;
mod mates;
mod tables;
mod tuning;
